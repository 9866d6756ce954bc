"""Compiles with numba, and keeps its cache honest."""

import hashlib
import os
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any, cast

import numba
from llvmlite import binding
from numba.extending import intrinsic, overload, register_jitable
from platformdirs import user_cache_path

from cardhall.spades import engine
from cardhall.spades.engine import JITTABLE, Function

# Without reference counting, passing an array to a helper costs nothing.
_OPTIONS = {"fastmath": True, "error_model": "numpy"}
_HELPER_OPTIONS = _OPTIONS | {"_nrt": False}


UNKNOWN_TO_LLVM = ("oryon-1",)
"""Processors for which LLVM aborts. Code for no processor in particular runs on them."""

if numba.config.CPU_NAME is None and binding.get_host_cpu_name() in UNKNOWN_TO_LLVM:
    # Through the environment, since numba reads its settings from there again whenever that changes.
    os.environ["NUMBA_CPU_NAME"] = "generic"
    numba.config.reload_config()


def _popcount(_: Any, bits: Any) -> Any:
    return numba.int64(numba.int64), lambda _, builder, __, arguments: builder.ctpop(arguments[0])


def _leading_zeros(_: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return builder.ctlz(arguments[0], context.get_constant(numba.boolean, False))

    return numba.int64(numba.int64), build


_ctpop, _ctlz = intrinsic(_popcount), intrinsic(_leading_zeros)
overload(engine.count)(lambda bits: lambda bits: _ctpop(bits))
overload(engine.highest)(lambda bits: lambda bits: 63 - _ctlz(bits))


@cache
def _cache_folder(package: Path) -> Path | None:
    """numba notices a change only in a function's own file, so the folder is named for all it may call."""
    sources = sorted({*Path(__file__).parent.rglob("*.py"), *package.glob("*.py")})
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    folder = Path(numba.config.CACHE_DIR or user_cache_path("cardhall")) / f"engine-{digest[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    return folder if os.access(folder, os.W_OK) else None


def compiled(function: Function) -> Function:
    """Compiles on first call. It may call only the engine's functions and those of its own package."""
    while JITTABLE:
        register_jitable(**_HELPER_OPTIONS)(JITTABLE.pop())
    folder, usual = _cache_folder(Path(function.__code__.co_filename).parent), numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(folder)
    try:
        dispatcher = numba.njit(cache=folder is not None, nogil=True, **_OPTIONS)(function)
    finally:
        numba.config.CACHE_DIR = usual

    @wraps(function)
    def call(*arguments: Any) -> Any:
        if folder and not dispatcher.overloads:
            _load_or_clear(dispatcher, arguments, folder)
        return dispatcher(*arguments)

    return cast(Function, call)


def _load_or_clear(dispatcher: Any, arguments: tuple[Any, ...], folder: Path) -> None:
    """A crash or a full disk can spoil the cache, and numba would then fail on every start."""
    try:
        dispatcher.compile(tuple(map(numba.typeof, arguments)))
    except numba.errors.NumbaError:
        raise
    except Exception:
        for spoilt in folder.rglob(f"*.{dispatcher.__name__}-*"):
            with suppress(OSError):
                spoilt.unlink()
