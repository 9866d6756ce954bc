"""`bench`'s search playouts a second, taking turns with the same playouts by the first release.

    python benchmarks/search_speed.py CHECKOUT

CHECKOUT is of the first release, whose own `bench` did not time its search.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from cardhall.spades.bots.bench import search_rate

RUNS, SECONDS = 5, 1.0

FIRST_RELEASE = f"""
from random import Random
import numpy as np
from cardhall.bots.kernel.chance import new_generator
from cardhall.bots.kernel.engine import state_of
from cardhall.bots.kernel.policy import new_desk, pack_layers
from cardhall.bots.network import shipped
from cardhall.bots.search import evidence, playouts, sampling
from cardhall.lab.bench import _rate
from cardhall.spades import Game

game = Game().deal_shuffled(Random(0))
for _ in range(4):
    game = game.move(game.turn, 3)
view, layers, desk = game.view(game.turn), pack_layers(shipped().matrices), new_desk()
seen, memory = evidence.gather(view), sampling.new_memory()
deals = sampling.sample_deals(seen, 96, layers, desk, memory, new_generator(0))
arguments = np.array(state_of(view)), int(view.legal[0]), deals, layers, shipped().odds, desk
print(_rate(lambda: playouts.play_out(*arguments), len(deals), {SECONDS}))
"""


def first_release_rate(checkout: Path) -> int:
    environment = os.environ | {"PYTHONPATH": str(checkout / "src")}
    return int(subprocess.check_output([sys.executable, "-c", FIRST_RELEASE], env=environment))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("checkout", type=Path)
    checkout = parser.parse_args().checkout
    runs = [(search_rate(SECONDS), first_release_rate(checkout)) for _ in range(RUNS)]
    for name, rates in zip(("Today", "The first release"), zip(*runs, strict=True), strict=True):
        print(f"{name}: {median(rates):,} playouts a second ({min(rates):,} to {max(rates):,})")


if __name__ == "__main__":
    main()
