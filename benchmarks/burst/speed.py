"""The solver against the plain recursion, and the times of the report and the tuner. It takes five minutes.

python benchmarks/burst/speed.py
"""

import json
import os
import subprocess
import sys
from importlib import resources
from math import isclose
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any, NamedTuple

HERE = Path(__file__).parent
BURST = ["-m", "cardhall", "burst"]
PRESETS = ("standard", "contest")


class Timing(NamedTuple):
    """Each run's seconds for a whole process, and what it printed."""

    wall: list[float]
    cpu: list[float]
    printed: list[dict[str, Any]]

    def __str__(self) -> str:
        return f"{spread(self.wall)}, {median(self.cpu):.2f} s of CPU"


def spread(seconds: list[float]) -> str:
    return f"{median(seconds):7.2f} s ({min(seconds):.2f} to {max(seconds):.2f}, {len(seconds)} runs)"


def cpu_used() -> float:
    times = os.times()
    return times.children_user + times.children_system


def timed(arguments: list[str], runs: int) -> Timing:
    wall, cpu, printed = [], [], []
    for _ in range(runs):
        started, used = perf_counter(), cpu_used()
        printed.append(json.loads(subprocess.check_output([sys.executable, *arguments])))
        wall.append(perf_counter() - started)
        cpu.append(cpu_used() - used)
    return Timing(wall, cpu, printed)


def compare(rules: str) -> None:
    plain, solver = (
        timed([str(HERE / "recursion.py"), rules], 1),
        timed([*BURST, "solve", rules, "--json"], 5),
    )
    checked, solved = plain.printed[0], solver.printed[0]
    if not isclose(checked["expected_score"], solved["expected_score"], abs_tol=1e-9, rel_tol=0):
        sys.exit(f"The recursion gives {checked}, and the solver {solved}")
    print(f"{solved['name']}: expected score {solved['expected_score']}")
    print(f"  plain recursion, whole process {plain}")
    print(f"  solver, whole process          {solver}")
    print(f"  solver, after start-up         {spread([run['seconds'] for run in solver.printed])}")


if __name__ == "__main__":
    for preset in PRESETS:
        compare(str(resources.files("cardhall.burst.rules") / f"{preset}.toml"))
    compare(str(HERE / "large.toml"))
    for preset in (*PRESETS, "magic"):
        print(f"balance of {preset}, whole process {timed([*BURST, 'balance', preset, '--json'], 3)}")
    with TemporaryDirectory() as folder:
        tuning = timed([*BURST, "tune", "-o", str(Path(folder) / "tuned.toml"), "--json"], 1)
    print(f"tuning standard, whole process {tuning}: fixed {', '.join(tuning.printed[0]['fixed'])}")
