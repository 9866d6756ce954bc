"""What the search gains at each trick for its time, under several budgets.

    python benchmarks/search_gain.py 24,48,4 72,360,4 144,1440,4 --hands 100

A budget is the least deals, the most, and the tricks before the critic judges. Two `strong`s play single
hands against players by habit, who change every ten. Wherever a budget would overrule `strong`, an
independent search that plays every line to its end says what that gained.
"""

import argparse
import time
from collections import defaultdict
from collections.abc import Iterator
from random import Random

import numpy as np

from cardhall.spades.bots import choose, master
from cardhall.spades.bots.searcher import warm_up
from cardhall.spades.engine.network import shipped
from cardhall.spades.engine.search import Budget, Trial
from cardhall.spades.rules import Game, View
from cardhall.spades.rules.earlier import EarlierHand
from cardhall.spades.training.family import player_by_habit

REFERENCE_DEALS = 288


def decisions(hands: int, rng: Random) -> Iterator[View]:
    for hand in range(hands):
        if hand % 10 == 0:
            rivals, earlier = [player_by_habit(rng) for _ in range(4)], list[EarlierHand]()
        game = Game().deal_shuffled(rng)
        while (seat := game.turn) is not None:
            view = game.hand.view(seat, tuple(earlier))
            if seat % 2 == 0 and len(view.legal) > 1:
                yield view
            game = game.move(seat, rivals[seat].choose(view) if seat % 2 else choose("strong", view))
        earlier += game.earlier(1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("budgets", nargs="+", type=lambda text: Budget(*map(int, text.split(","))))
    parser.add_argument("--hands", type=int, default=100)
    parser.add_argument("--seed", default="0")
    given = parser.parse_args()
    totals = defaultdict[str, np.ndarray](lambda: np.zeros((len(given.budgets), 2)))
    warm_up()
    for view in decisions(given.hands, Random(given.seed)):
        usual, reference = choose("strong", view), Trial(view, shipped(), seed=1)
        first = 2 * ((len(view.tricks) + 1) // 2) - 1
        for total, budget in zip(
            totals[f"{first}, {first + 1}" if view.tricks else "Bid"], given.budgets, strict=True
        ):
            started = time.process_time()
            move = master.choose(view, 0, budget)
            total[1] += time.process_time() - started
            if move != usual:
                reference.play([usual, move], REFERENCE_DEALS)
                total[0] += reference.gain(move, usual).mean
    print(
        "Points and ms a hand".ljust(20), *(",".join(map(str, budget)).rjust(12) for budget in given.budgets)
    )
    for tricks, rows in [*totals.items(), ("All", np.sum(list(totals.values()), axis=0))]:
        print(tricks.ljust(20), *(f"{gain:7.2f} {1000 * spent:4.0f}" for gain, spent in rows / given.hands))


if __name__ == "__main__":
    main()
