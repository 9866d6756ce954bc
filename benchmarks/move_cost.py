"""What a move costs the server in processor time, beside a baseline in the same run.

    python benchmarks/move_cost.py floor
    python benchmarks/move_cost.py nodes --database postgresql://localhost/empty

`floor` sets 2,000 tables beside a server that only stores and relays each move. `nodes` sets four nodes
beside one, with 100 tables each.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from statistics import median
from typing import Any

FLOOR = Path(__file__).with_name("yardstick") / "relay_floor.py"


def run(*arguments: object) -> Any:
    return json.loads(subprocess.check_output([sys.executable, *map(str, arguments)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=["floor", "nodes"])
    parser.add_argument("--database")
    parser.add_argument("--seconds", type=int, default=12)
    parser.add_argument("--runs", type=int, default=5)
    given = parser.parse_args()

    def hall(tables: int, *more: object) -> Any:
        timing = "--seconds", given.seconds, "--runs", given.runs
        report = run("-m", "cardhall", "loadtest", "--json", "--tables", tables, *timing, *more)
        assert report["errors"] == 0
        return report["runs"]

    if given.part == "floor":
        rows = {
            "The floor": [run(FLOOR, 2000, given.seconds) for _ in range(given.runs)],
            "The hall": hall(2000),
        }
    else:
        rows = {
            f"{nodes} nodes": hall(100 * nodes, "--database", given.database, "--workers", nodes)
            for nodes in (1, 4)
        }
    for title, runs in rows.items():
        costs, p99 = [each["server_ms_per_move"] for each in runs], median(each["p99_ms"] for each in runs)
        print(
            f"{title}: {median(costs):.3f} ms a move ({min(costs):.3f} to {max(costs):.3f}), p99 {p99:.0f} ms"
        )


if __name__ == "__main__":
    main()
