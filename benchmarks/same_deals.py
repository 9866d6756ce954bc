"""Several bots against one rival on the same deals: what each gains on the first, and its processor time.

    python benchmarks/same_deals.py baseline "cardhall spades bot strong" "cardhall spades bot master"

The rival is the yardstick's `baseline`, or players by habit who keep their habits for ten hands (`steady`)
or for one (`fickle`). A bot is told of the earlier hands unless its command begins with `forgetful `.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from typing import Any

import psutil

from cardhall.spades.rules import move_json
from cardhall.spades.rules.request import read_request
from cardhall.spades.training.family import player_by_habit

YARDSTICK = Path(__file__).with_name("yardstick")
sys.path.insert(0, str(YARDSTICK))
from referee import RULES, Bot, Request, play_game  # noqa: E402

RUN = 10


class ByHabit:
    def __init__(self, seed: str) -> None:
        self.tally: Counter[str] = Counter()
        self._players = [player_by_habit(Random(f"{seed}/{seat}")) for seat in range(4)]

    def ask(self, request: Request) -> Any:
        view = read_request(request | {"earlier": []})
        assert view.ask is not None
        return move_json(view.ask, self._players[view.seat].choose(view))


def margins(bot: Bot, remembers: bool, rival: str, baseline: Bot, seed: str) -> list[float]:
    """A run of deals, each played from both sides."""
    found = []
    pasts: list[list[Request] | None] = [[], []] if remembers else [None, None]
    for number in range(RUN):
        deal, habits = f"{seed}/{number}", f"{seed}/{number * (rival == 'fickle')}"
        other = baseline if rival == "baseline" else ByHabit(habits)
        ours = play_game((bot, other), deal, RULES, True, pasts[0])
        found.append((ours - play_game((other, bot), deal, RULES, True, pasts[1])) / 2)
    return found


def with_interval(samples: list[float]) -> str:
    return f"{fmean(samples):+.1f} ± {1.96 * stdev(samples) / len(samples) ** 0.5:.1f}"


def report(commands: list[str], results: list[list[float]], spent: list[list[float]]) -> None:
    print(f"After {2 * len(results[0])} hands")
    for command, own, seconds in zip(commands, results, spent, strict=True):
        gains = [mine - first for mine, first in zip(own, results[0], strict=True)]
        # The first run includes loading the search.
        cost = f"{fmean(seconds[1:]):.3f} s a hand"
        print(f"{command}: {with_interval(own)}, {with_interval(gains)} on the first, {cost}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("rival", choices=["baseline", "steady", "fickle"])
    parser.add_argument("commands", nargs="+")
    parser.add_argument("--hands", type=int, default=400)
    parser.add_argument("--seed", default="0")
    given = parser.parse_args()
    baseline = Bot(f"{sys.executable} {YARDSTICK / 'baseline.py'}")
    bots = [Bot(command.removeprefix("forgetful ")) for command in given.commands]
    results: list[list[float]] = [[] for _ in bots]
    spent: list[list[float]] = [[] for _ in bots]
    for run in range(given.hands // (2 * RUN)):
        for bot, command, own, seconds in zip(bots, given.commands, results, spent, strict=True):
            process = psutil.Process(bot.process.pid)
            before = sum(process.cpu_times()[:2])
            own += margins(
                bot, not command.startswith("forgetful "), given.rival, baseline, f"{given.seed}/{run}"
            )
            seconds.append((sum(process.cpu_times()[:2]) - before) / (2 * RUN))
        if run % 25 == 24 or 2 * RUN * (run + 2) > given.hands:
            report(given.commands, results, spent)


if __name__ == "__main__":
    main()
