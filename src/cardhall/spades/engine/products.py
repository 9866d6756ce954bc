"""The network's layers for one position, as fast as the processor's cache allows.

Most inputs and over half the hidden units are zero, so only the other rows of a matrix are added up. The
time goes on reading weights, so they are rounded to bytes and summed as 16-bit integers. The loops are
written in portable LLVM vectors, because numba's own would store the sums to memory after every row.
"""

from typing import Any, NamedTuple

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from cardhall.spades.engine import Array, jittable

WORDS = 64
COLUMNS = 2 * WORDS
"""A block of columns, whose sums fit in the vector registers. A word holds a byte of each half of it."""

LANES, SUMMED = 8, 8
"""Units that are read at once, and how many such vectors are summed at once."""

SET_LANES = [sorted(range(LANES), key=lambda lane: ~mask >> lane & 1) for mask in range(1 << LANES)]
"""By mask, the lanes that it has a bit for and then the rest. Few processors can work that out."""

# Units are scaled to the first length, and a column of weights to at most the second. Their product over
# 2 ** 16 then fits 16 bits, by the Cauchy-Schwarz inequality.
UNITS_NORM, COLUMN_NORM = 8192, 250_000
LARGEST_WEIGHT = 32_000


class Layers(NamedTuple):
    """A network of any depth and width, block after block and layer after layer."""

    words: Array
    """A row for each unit that feeds a block."""
    columns: Array
    """By block: what one step of each column's sum is worth, and each column's bias."""
    widths: Array
    """The inputs and then each layer's units, padded to whole vectors and blocks."""


def aligned_zeros(shape: tuple[int, ...], dtype: type) -> Array:
    """An array that starts on a cache line, so that its rows are read in whole lines."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    room = np.zeros(size + 64, np.uint8)
    return room[-room.ctypes.data % 64 :][:size].view(dtype).reshape(shape)


def pack_layers(matrices: tuple[Array, ...]) -> Layers:
    widths = [-(-(len(matrices[0]) - 1) // (SUMMED * LANES)) * SUMMED * LANES]
    words, columns = [], []
    for matrix in matrices:
        rows, width = widths[-1], -(-matrix.shape[1] // COLUMNS) * COLUMNS
        weights, biases = np.zeros((rows, width), np.float32), np.zeros(width, np.float32)
        weights[: len(matrix) - 1, : matrix.shape[1]], biases[: matrix.shape[1]] = matrix[:-1], matrix[-1]
        steps = np.maximum(
            abs(weights).max(0) / LARGEST_WEIGHT, np.linalg.norm(weights, axis=0) / COLUMN_NORM
        )
        scaled = (weights / (256 * steps + 1e-30)).reshape(rows, -1, 2, WORDS).swapaxes(0, 1)
        # The high byte is read with the low one still below it, so it is rounded to allow for that.
        low = np.rint(scaled[:, :, 0]).astype(np.int16) & 255
        high = np.rint(scaled[:, :, 1] - low * np.float32(1 / 256)).astype(np.int16)
        words.append((high << 8 | low).reshape(-1, WORDS))
        columns.append(np.stack([65536 * steps.reshape(-1, COLUMNS), biases.reshape(-1, COLUMNS)], axis=1))
        widths.append(width)
    aligned = aligned_zeros((sum(map(len, words)), WORDS), np.int16)
    return Layers(np.concatenate(words, out=aligned), np.concatenate(columns), np.array(widths))


_SHORT, _INT, _FLOAT = ir.IntType(16), ir.IntType(32), ir.FloatType()


class _Vectors:
    """The few vector operations that the two loops below are made of."""

    def __init__(self, context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        self.builder = builder
        self.arguments = [
            context.make_array(kind)(context, builder, value).data
            if isinstance(kind, numba.types.Array)
            else value
            for kind, value in zip(signature.args, arguments, strict=True)
        ]

    def splat(self, value: Any, lanes: int) -> Any:
        first = self.builder.insert_element(ir.VectorType(value.type, lanes)(None), value, _INT(0))
        return self.builder.shuffle_vector(first, first, ir.VectorType(_INT, lanes)(None))

    def at(self, pointer: Any, index: Any, kind: Any) -> Any:
        return self.builder.gep(self.builder.bitcast(pointer, kind.as_pointer()), [index])

    def call(self, name: str, result: Any, *values: Any, **options: Any) -> Any:
        kind = ir.FunctionType(result, [value.type for value in values])
        return self.builder.call(
            cgutils.get_or_insert_function(self.builder.module, kind, name), values, **options
        )

    def norm(self, units: Any, vectors: Any) -> Any:
        """Several vectors are summed side by side, so that no addition waits for the last."""
        builder, floats = self.builder, ir.VectorType(_FLOAT, SUMMED * LANES)
        squares = cgutils.alloca_once_value(builder, floats(None))
        with cgutils.for_range(builder, builder.udiv(vectors, vectors.type(SUMMED))) as loop:
            values = builder.load(self.at(units, loop.index, floats), align=4)
            builder.store(builder.fadd(builder.load(squares), builder.fmul(values, values)), squares)
        add_up = f"llvm.vector.reduce.fadd.v{floats.count}f32"
        total = self.call(add_up, _FLOAT, _FLOAT(1e-12), builder.load(squares), fastmath=["fast"])
        return self.call("llvm.sqrt.f32", _FLOAT, total)


def _list_active_typed(_: Any, units: Any, vectors: Any, levels: Any, active: Any) -> Any:
    """Rounds the units to `levels`, and lists all but the zeros. Returns how many, and a level's worth."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        tools = _Vectors(context, builder, signature, arguments)
        units, vectors, levels, active = tools.arguments
        shorts, ints, floats = (ir.VectorType(kind, LANES) for kind in (_SHORT, _INT, _FLOAT))
        step = builder.fmul(tools.norm(units, vectors), _FLOAT(1 / UNITS_NORM))
        scale = tools.splat(builder.fdiv(_FLOAT(1), step), LANES)

        table = ir.ArrayType(shorts, len(SET_LANES))([shorts(lanes) for lanes in SET_LANES])
        set_lanes = context.insert_unique_const(builder.module, ".set_lanes", table)
        used = cgutils.alloca_once_value(builder, vectors.type(0))
        first = cgutils.alloca_once_value(builder, shorts(None))
        with cgutils.for_range(builder, vectors) as loop:
            values = builder.load(tools.at(units, loop.index, floats), align=4)
            rounded = builder.fptosi(builder.fmul(values, scale), ints)
            builder.store(builder.trunc(rounded, shorts), tools.at(levels, loop.index, shorts), align=2)
            kept = builder.bitcast(builder.icmp_signed("!=", rounded, ints(None)), ir.IntType(LANES))
            mask, end = builder.zext(kept, vectors.type), builder.gep(active, [builder.load(used)])
            rows = builder.add(builder.load(tools.at(set_lanes, mask, shorts)), builder.load(first))
            builder.store(rows, builder.bitcast(end, shorts.as_pointer()), align=2)
            builder.store(builder.add(builder.load(used), builder.ctpop(mask)), used)
            builder.store(builder.add(builder.load(first), shorts([LANES] * LANES)), first)
        return context.make_tuple(builder, signature.return_type, [builder.load(used), step])

    return numba.types.Tuple([numba.int64, numba.float32])(units, numba.int64, levels, active), build


def _add_rows_typed(
    _: Any, words: Any, columns: Any, levels: Any, active: Any, used: Any, step: Any, least: Any, results: Any
) -> Any:
    """Fills one block of `results` from the active rows of `words`, with nothing under `least`."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        tools = _Vectors(context, builder, signature, arguments)
        words, columns, levels, active, used, step, least, results = tools.arguments
        shorts, ints, floats = (ir.VectorType(kind, WORDS) for kind in (_SHORT, _INT, _FLOAT))
        # Each product is rounded down, so the sums start at half a step for each.
        start = tools.splat(builder.trunc(builder.lshr(used, used.type(1)), _SHORT), WORDS)
        sums = [cgutils.alloca_once_value(builder, start) for _ in range(2)]
        with cgutils.for_range(builder, used) as loop:
            row = builder.zext(builder.load(builder.gep(active, [loop.index])), used.type)
            level = builder.sext(tools.splat(builder.load(builder.gep(levels, [row])), WORDS), ints)
            pairs = builder.load(tools.at(words, row, shorts), align=2)
            for total, half in zip(sums, (builder.shl(pairs, shorts([8] * WORDS)), pairs), strict=True):
                product = builder.lshr(builder.mul(builder.sext(half, ints), level), ints([16] * WORDS))
                builder.store(builder.add(builder.load(total), builder.trunc(product, shorts)), total)
        step, least = tools.splat(step, WORDS), tools.splat(least, WORDS)
        for half, total in enumerate(sums):
            worth, bias = (
                builder.load(tools.at(columns, _INT(half + part), floats), align=4) for part in (0, 2)
            )
            values = builder.fmul(builder.fmul(builder.sitofp(builder.load(total), floats), step), worth)
            values = builder.fadd(values, bias)
            values = builder.select(builder.fcmp_ordered(">", values, least), values, least)
            builder.store(values, tools.at(results, _INT(half), floats), align=4)

    return numba.void(
        words, columns, levels, active, numba.int64, numba.float32, numba.float32, results
    ), build


_list_active, _add_rows = intrinsic(_list_active_typed), intrinsic(_add_rows_typed)


@jittable
def _layer(
    layers: Layers, row: int, block: int, units: Array, active: Array, depth: int, wanted: int
) -> None:
    rows, least = layers.widths[depth - 1], np.float32(-1e30 if depth == len(layers.widths) - 1 else 0)
    used, step = _list_active(units, rows // LANES, active[0], active[1])
    for column in range(0, wanted, COLUMNS):
        _add_rows(
            layers.words[row], layers.columns[block], active[0], active[1], used, step, least, units[column:]
        )
        row, block = row + rows, block + 1


@jittable
def hidden_layers(layers: Layers, units: Array, active: Array) -> None:
    """Replaces the inputs in `units` with the last hidden layer."""
    row = block = 0
    for depth in range(1, len(layers.widths) - 1):
        _layer(layers, row, block, units, active, depth, layers.widths[depth])
        blocks = layers.widths[depth] // COLUMNS
        row, block = row + blocks * layers.widths[depth - 1], block + blocks


@jittable
def last_layer(layers: Layers, units: Array, active: Array, wanted: int) -> None:
    """Replaces the last hidden layer in `units` with the first `wanted` outputs."""
    depth, blocks = len(layers.widths) - 1, layers.widths[-1] // COLUMNS
    row, block = len(layers.words) - blocks * layers.widths[depth - 1], len(layers.columns) - blocks
    _layer(layers, row, block, units, active, depth, wanted)


@jittable
def forward(layers: Layers, units: Array, active: Array, wanted: int) -> None:
    """Replaces the inputs in `units` with the first `wanted` outputs."""
    hidden_layers(layers, units, active)
    last_layer(layers, units, active, wanted)
