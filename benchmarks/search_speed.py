"""`bench`'s search playouts a second, taking turns with those of another checkout.

python benchmarks/search_speed.py CHECKOUT
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

RUNS = 5
MEASURE = "from cardhall.spades.bots.bench import search_rate; print(search_rate(1.0))"


def rate_of(checkout: Path) -> int:
    environment = os.environ | {"PYTHONPATH": str(checkout / "src")}
    return int(subprocess.check_output([sys.executable, "-c", MEASURE], env=environment))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkout", type=Path)
    checkouts = Path(__file__).parents[1], parser.parse_args().checkout
    runs = [[rate_of(checkout) for checkout in checkouts] for _ in range(RUNS)]
    for checkout, rates in zip(checkouts, zip(*runs, strict=True), strict=True):
        print(f"{checkout}: {median(rates):,} playouts a second ({min(rates):,} to {max(rates):,})")


if __name__ == "__main__":
    main()
