"""Two bots' card play at four ordinary tasks, on the same deals and with the same bids.

    python benchmarks/technique.py "cardhall spades bot strong" "OTHER BOT" --each 2000 --seed 0

The yardstick's baseline makes every bid, and plays every seat that is not under test.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

sys.path.insert(0, str(Path(__file__).with_name("yardstick")))

import baseline
from referee import DECK, RULES, Bot, Deal, Request, score

Numbers = Sequence[int]


class Task(NamedTuple):
    seats: tuple[int, ...]
    """Those that the bot plays."""
    arises: Callable[[Numbers], bool]
    """Given the bids."""
    result: Callable[[Numbers, Numbers], float]
    """Given the bids and the tricks taken."""


def _over(team: int, bids: Numbers, taken: Numbers) -> int:
    return sum(taken[team::2]) - sum(bids[team::2])


TASKS = {
    "playing nil: share made": Task((0,), lambda bids: bids[0] == 0, lambda _, taken: taken[0] == 0),
    "covering nil: share made": Task((2,), lambda bids: bids[0] == 0, lambda _, taken: taken[0] == 0),
    "ducking bags: bags a hand": Task(
        (0, 2), lambda bids: all(bids) and sum(bids) <= 10, lambda *hand: max(_over(0, *hand), 0)
    ),
    "going for the set: share set": Task(
        (0, 2), lambda bids: all(bids) and sum(bids) >= 12, lambda *hand: _over(1, *hand) < 0
    ),
}


class Seats:
    """The whole table, as one of the referee's players."""

    def __init__(self, bot: Bot, seats: tuple[int, ...]) -> None:
        self.bot, self.seats = bot, seats
        self.tally: Counter[str] = Counter()

    def ask(self, request: Request) -> object:
        tested = request["ask"] == "play" and request["seat"] in self.seats
        return self.bot.ask(request) if tested else baseline.answer(request)


def played(bot: Bot, task: Task, seed: str) -> Iterator[tuple[float, float]]:
    """For each deal on which the task arises, its result and the lead in points, a bag priced at -9."""
    rng, seats = Random(seed), Seats(bot, task.seats)
    while True:
        table = {"dealer": rng.randrange(4), "rules": RULES, "scores": [0, 0], "bags": [0, 0]}
        deal = Deal([seats, seats], rng.sample(DECK, len(DECK)), table)
        deal.bid()
        if task.arises(deal.bids):
            deal.play()
            scores = (score(deal.bids[team::2], deal.taken[team::2], 0, RULES) for team in range(2))
            ours, theirs = (points - 10 * bags for points, bags in scores)
            yield task.result(deal.bids, deal.taken), ours - theirs


def _gap(first: Sequence[float], second: Sequence[float], digits: int) -> str:
    gaps = [one - other for one, other in zip(first, second, strict=True)]
    return f"{fmean(gaps):+.{digits}f} ± {1.96 * stdev(gaps) / len(gaps) ** 0.5:.{digits}f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("commands", nargs=2)
    parser.add_argument("--each", type=int, default=2000)
    parser.add_argument("--seed", default="0")
    given = parser.parse_args()
    bots = [Bot(command) for command in given.commands]
    for name, task in TASKS.items():
        (first, first_points), (second, second_points) = (
            zip(*islice(played(bot, task, given.seed), given.each), strict=True) for bot in bots
        )
        print(
            f"{name} {fmean(first):.3f} against {fmean(second):.3f} ({_gap(first, second, 3)}),",
            f"points a hand {_gap(first_points, second_points, 1)}",
            flush=True,
        )
    for bot in bots:
        bot.close()


if __name__ == "__main__":
    main()
