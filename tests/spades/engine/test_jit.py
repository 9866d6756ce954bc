"""Compiling on machines that are not this one, and after a crash."""

import os
import subprocess
import sys

SCRIPT = """
import os, llvmlite.binding, numba
if os.environ.get("PRETEND"):
    llvmlite.binding.get_host_cpu_name = lambda: os.environ["PRETEND"]
from cardhall.spades.engine.jit import compiled
from cardhall.spades.engine.numbering import suit_at
print(compiled(suit_at)(40), numba.config.CPU_NAME)
"""


def run(folder, **more):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder), **more}
    return subprocess.run(
        [sys.executable, "-c", SCRIPT], env=environment, capture_output=True, text=True, check=True
    ).stdout.split()


def test_a_processor_that_llvm_aborts_on_gets_generic_code_and_a_spoilt_cache_is_mended(tmp_path):
    assert run(tmp_path, PRETEND="oryon-1") == ["3", "generic"]
    (index,) = tmp_path.rglob("*.nbi")
    index.write_bytes(b"")
    assert run(tmp_path) == ["3", "None"]
    assert index.stat().st_size > 0
