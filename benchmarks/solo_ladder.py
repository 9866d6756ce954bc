"""Places the solo ladder's anchors, and tests its rating on simulated players.

    python benchmarks/solo_ladder.py anchors spades beginner casual --games 400
    python benchmarks/solo_ladder.py simulate spades

`anchors` plays real ladder games with one level in the player's seat against a table of another, and gives
the gap in rating that the result implies. `simulate` gives the real rating to players of known strength.
"""

import argparse
import math
from collections.abc import Callable
from random import Random
from statistics import fmean, stdev
from typing import Any

from cardhall.app import GAMES
from cardhall.features.ladder import rules as solo
from cardhall.hall.adapter import Adapter, Strengths
from cardhall.hall.slow import finished


def points_of_one_game(game: Adapter[Any], seats: int, player: str, table: str, random: Random) -> float:
    assert game.duplicate
    state = game.start(
        finished(game.setup({"rules": {}, "seats": ["me", *[table] * (seats - 1)]}, seats)), seats
    )
    while game.result(state) is None:
        if owing := game.to_act(state):
            move = finished(
                game.bot_move(state, owing[0], table, 0)
                if owing[0]
                else game.duplicate.best_effort(state, player)
            )
            state = game.apply(state, owing[0], move)
        else:
            state = game.apply_chance(state, game.chance(state, random) or {})
    own, other = game.ranks(state)
    return (own < other) + (own == other) / 2


def gap(share: float) -> float:
    return 400 * math.log10(share / (1 - share)) if 0 < share < 1 else math.copysign(math.inf, share - 0.5)


def anchors(game: Adapter[Any], ladder: Strengths, options: argparse.Namespace) -> None:
    random = Random(options.seed)
    player, table = options.player, options.table
    points = [points_of_one_game(game, ladder.seats, player, table, random) for _ in range(options.games)]
    share, error = fmean(points), 1.96 * stdev(points) / math.sqrt(len(points))
    print(
        f"{player} at a table of {table}: {share:.1%} of {len(points)} games, a gap of {gap(share):+.0f} "
        f"({gap(share - error):+.0f} to {gap(share + error):+.0f}); "
        f"the anchors say {ladder.ratings[player] - ladder.ratings[table]:+.0f}"
    )


def career(
    ladder: Strengths,
    games: int,
    choose: Callable[[float], str],
    chance: Callable[[str], float],
    random: Random,
    capped: bool = True,
) -> float:
    """The rating after so many games. `choose` picks a level by the rating so far."""
    rating = solo.newcomer(ladder)
    for _ in range(games):
        level = choose(rating.rating)
        most = solo.ceiling(ladder, level) if capped else None
        rating = solo.rate(rating, ladder.ratings[level], random.random() < chance(level), most)
    return rating.rating


def simulate(ladder: Strengths, options: argparse.Namespace) -> None:
    random, levels = Random(options.seed), ladder.ratings
    weakest, low, high = min(levels, key=levels.__getitem__), min(levels.values()), max(levels.values())

    def nearest(rating: float) -> str:
        return min(levels, key=lambda level: abs(levels[level] - rating))

    def of_strength(strength: float) -> Callable[[str], float]:
        return lambda level: solo.win_chance(strength, levels[level])

    strengths = [random.uniform(low - 150, high + 150) for _ in range(options.players)]
    print(
        f"{options.players} players from {low - 150:.0f} to {high + 150:.0f}, each playing the nearest level"
    )
    print("games  mean error  mean bias")
    for games in (0, 10, 30, 100, 300):
        errors = [career(ladder, games, nearest, of_strength(each), random) - each for each in strengths]
        print(f"{games:5}  {fmean(map(abs, errors)):10.0f}  {fmean(errors):+9.0f}")

    def farmed(share: float, capped: bool) -> float:
        return fmean(
            career(ladder, 1000, lambda _: weakest, lambda _: share, random, capped) for _ in range(20)
        )

    print(f"\nMean rating after 1,000 games against {weakest} alone")
    print("wins  rating  with no ceiling")
    for share in (0.5, 0.9, 0.99, 1.0):
        print(f"{share:4.0%}  {farmed(share, True):6.0f}  {farmed(share, False):15.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    placing, simulating = commands.add_parser("anchors"), commands.add_parser("simulate")
    packages = {package.name: package for package in GAMES}
    for command in (placing, simulating):
        command.add_argument("game", choices=packages)
        command.add_argument("--seed", type=int, default=1)
    placing.add_argument("player")
    placing.add_argument("table")
    placing.add_argument("--games", type=int, default=400)
    simulating.add_argument("--players", type=int, default=1000)
    options = parser.parse_args()

    game = packages[options.game].adapter()
    assert game.strengths
    if options.command == "anchors":
        anchors(game, game.strengths, options)
    else:
        simulate(game.strengths, options)


if __name__ == "__main__":
    main()
