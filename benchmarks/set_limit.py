"""What `strong` gains under `tournament` from knowing of the set limit, against a `strong` that is not told.

python benchmarks/set_limit.py --games 1000
"""

import argparse
from dataclasses import replace
from random import Random
from statistics import fmean, stdev

from cardhall.spades.bots import choose
from cardhall.spades.bots.match import Contestant, level_player, play_game
from cardhall.spades.rules import PRESETS, Move, View

RULES = PRESETS["tournament"]
WITHOUT_LIMIT = replace(RULES, set_limit=None, sets_running_limit=None)


def untold(view: View) -> Move:
    standing = replace(view.standing, sets=(), sets_running=())
    return choose("strong", replace(view, rules=WITHOUT_LIMIT, standing=standing))


def share_won(seed: str) -> float:
    """Of the same deals, played from each side."""
    pair = [level_player("strong"), Contestant("untold", untold)]
    games = (play_game(seats * 2, RULES, Random(seed)) for seats in (pair, pair[::-1]))
    return fmean(game.winner == side for side, game in enumerate(games))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", default="0")
    given = parser.parse_args()
    shares = [share_won(f"{given.seed}/{number}") for number in range(given.games // 2)]
    print(f"{fmean(shares):.1%} ± {196 * stdev(shares) / len(shares) ** 0.5:.1f}")


if __name__ == "__main__":
    main()
