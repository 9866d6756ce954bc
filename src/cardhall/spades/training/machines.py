"""Where training runs, and how the engine's own source is run there on many hands at once."""

import warnings
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import torch
from torch import Tensor

from cardhall.i18n import Refusal
from cardhall.spades.engine import jittable
from cardhall.spades.engine.jit import compiled

THREADS_A_BLOCK = 128


class Machine(NamedTuple):
    device: torch.device
    precision: torch.dtype
    tables: int
    """Hands played at once."""
    rows: int
    """In every batch: a fixed shape lets PyTorch reuse its compiled products."""


def cpu(cores: int = 1) -> Machine:
    torch.set_num_threads(cores)
    # bfloat16 doubles the speed where the processor has it, and crawls where it has not.
    precision = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
    return Machine(torch.device("cpu"), precision, tables=2048, rows=4096)


def gpu() -> Machine:
    if not torch.cuda.is_available():
        raise Refusal("no_gpu")
    # The last few lines of a hand can never fill it.
    warnings.filterwarnings("ignore", "(?s).*GPU under-utilization")
    return Machine(torch.device("cuda"), torch.bfloat16, tables=1 << 17, rows=1 << 15)


def kernel(step: Callable[..., None]) -> Callable[..., None]:
    """Turns `step(place, *arrays)` into a function of tensors, run for each place in the first of them.

    The tensors must be contiguous. A state is a column, so that a GPU's threads read side by side.
    """
    jittable(step)

    def loop(total: int, arrays: tuple[Any, ...]) -> None:
        for place in range(total):
            step(place, *arrays)

    # numba names its cache files after the function.
    loop.__name__ = loop.__qualname__ = step.__name__
    on_cpu = compiled(loop)

    def run(*tensors: Tensor) -> None:
        if total := len(tensors[0]):
            if tensors[0].is_cuda:
                _on_gpu(step)(total, tensors)
            else:
                on_cpu(total, tuple(tensor.numpy() for tensor in tensors))

    return run


@cache
def _on_gpu(step: Callable[..., None]) -> Callable[[int, tuple[Tensor, ...]], None]:
    from numba import cuda

    def thread(total: int, arrays: tuple[Any, ...]) -> None:
        place = cuda.grid(1)
        if place < total:
            step(place, *arrays)

    grid = cuda.jit(thread, fastmath=True)

    def launch(total: int, tensors: tuple[Tensor, ...]) -> None:
        arrays = tuple(cuda.as_cuda_array(tensor, sync=False) for tensor in tensors)
        grid[-(-total // THREADS_A_BLOCK), THREADS_A_BLOCK](total, arrays)

    return launch
