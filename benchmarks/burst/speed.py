"""The solver against the plain recursion, and the balance report's time. It takes under a minute.

python benchmarks/burst/speed.py
"""

import json
import subprocess
import sys
from importlib import resources
from math import isclose
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

HERE = Path(__file__).parent
BURST = ["-m", "cardhall", "burst"]


def timed(arguments: list[str], runs: int) -> tuple[float, list[dict[str, Any]]]:
    """The median time of a whole process, and what each run printed."""
    seconds, printed = [], []
    for _ in range(runs):
        started = perf_counter()
        printed.append(json.loads(subprocess.check_output([sys.executable, *arguments])))
        seconds.append(perf_counter() - started)
    return median(seconds), printed


def compare(rules: str) -> None:
    plain_s, (plain,) = timed([str(HERE / "recursion.py"), rules], 1)
    solver_s, solved = timed([*BURST, "solve", rules, "--json"], 5)
    if not isclose(plain["expected_score"], solved[0]["expected_score"], abs_tol=1e-9, rel_tol=0):
        sys.exit(f"The recursion gives {plain}, and the solver {solved[0]}")
    print(f"{solved[0]['name']}: expected score {solved[0]['expected_score']}")
    print(f"  plain recursion, whole process  {plain_s:7.3f} s")
    print(f"  solver, whole process           {solver_s:7.3f} s  ({plain_s / solver_s:.1f} times the speed)")
    print(f"  solver, after start-up          {median(run['seconds'] for run in solved):7.3f} s")


if __name__ == "__main__":
    compare(str(resources.files("cardhall.burst") / "standard.toml"))
    compare(str(HERE / "large.toml"))
    print(f"balance of standard, whole process {timed([*BURST, 'balance', '--json'], 3)[0]:6.3f} s")
