"""Duplicate matches: A plays the same deals from each side of the table in turn, so luck mostly cancels.

Those games are one rotation. Each rotation has a seed of its own, so the result does not depend on how the
rotations are shared out among processes.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from math import ceil
from random import Random
from statistics import fmean, stdev
from typing import TYPE_CHECKING, Any, NamedTuple

from cardhall.i18n import Refusal
from cardhall.spades.bots import LEVELS, choose
from cardhall.spades.bots.outside import OutsideBot
from cardhall.spades.rules import Game, IllegalMove, Move, Rules, View, write_record

if TYPE_CHECKING:
    from cardhall.spades.engine.network import Network

LONGEST_GAME = 100
"""Hands after which a game that drifts on is given to the leader."""
JOBS, MOST_ROTATIONS_A_JOB = 40, 500

Json = dict[str, Any]


@dataclass(frozen=True)
class Match:
    """`sides` are A and B. Each is a bot, or two as `X+Y`, and a bot is a level or a command.

    A plays one side of the table, with `network` if one is given. B plays all the others.
    """

    sides: tuple[str, str]
    rules: Rules
    single_hands: bool
    seed: int = 0
    timeout: float = 60
    network: "Network | None" = None


class Contestant(NamedTuple):
    name: str
    move: Callable[[View], Move]


class Rotation(NamedTuple):
    result: float
    """A's share of the games, or its margin a hand."""
    tallies: tuple[Counter[str], Counter[str]]
    records: list[Json]


def play_game(
    players: Sequence[Contestant], rules: Rules, rng: Random, most_hands: int = LONGEST_GAME
) -> Game:
    game = Game(rules)
    while not game.over and len(game.hands) < most_hands:
        game = game.deal_shuffled(rng)
        while (seat := game.turn) is not None:
            view = game.view(seat)
            move = view.legal[0] if len(view.legal) == 1 else players[seat].move(view)
            try:
                game = game.move(seat, move)
            except IllegalMove as reason:
                raise Refusal("bot_illegal", bot=players[seat].name, reason=reason) from reason
    return game


def level_player(level: str, seed: int = 0, network: "Network | None" = None) -> Contestant:
    return Contestant(level, partial(choose, level, seed=seed, network=network))


def bots_of(side: str) -> list[str]:
    """A `+` parts two bots only where a level stands beside it, since a command may hold one too."""
    for first, plus, second in (side.partition("+"), side.rpartition("+")):
        if plus and (first.strip() in LEVELS or second.strip() in LEVELS):
            return [first.strip(), second.strip()]
    return [side]


@contextmanager
def _contestants(side: str, match: Match, network: "Network | None") -> Iterator[list[Contestant]]:
    with ExitStack() as stack:
        yield [
            level_player(bot, match.seed, network)
            if bot in LEVELS
            else Contestant(bot, stack.enter_context(closing(OutsideBot(bot, match.timeout))))
            for bot in bots_of(side)
        ]


def _result(game: Game, side: int, single_hands: bool) -> float:
    """In a single hand a bag counts as its share of the penalty, and the margin is over the others' mean."""
    scores, bags, rules = game.standing.scores, game.standing.bags, game.rules
    if single_hands:
        worth = [
            score - held * rules.bag_penalty / rules.bag_limit
            for score, held in zip(scores, bags, strict=True)
        ]
        return worth.pop(side) - fmean(worth)
    if game.winner is not None:
        return game.winner == side
    return (scores[side] == max(scores)) / scores.count(max(scores))


def _tally(game: Game, side: int) -> Counter[str]:
    tally: Counter[str] = Counter()
    for sheet in (sheet.sides[side] for sheet in game.sheets):
        tally.update(hands=1, bid=sheet.contract, sets=not sheet.made, bags=sheet.new_bags)
        tally.update(nils=len(sheet.nils), nils_made=sum(nil.made for nil in sheet.nils))
    return tally


def play_rotations(match: Match, numbers: range, recorded: bool = False) -> list[Rotation]:
    (a, b), rules, rotations = match.sides, match.rules, []
    seating, most_hands = rules.seating, 1 if match.single_hands else LONGEST_GAME
    sides = range(len(seating.sides))
    with _contestants(a, match, match.network) as ours, _contestants(b, match, None) as theirs:
        for number in numbers:
            results, tallies, records = [], (Counter[str](), Counter[str]()), []
            for side in sides:
                benches = cycle(theirs), cycle(ours)
                players = [next(benches[seating.side_of(seat) == side]) for seat in seating.seats]
                game = play_game(players, rules, Random(f"{match.seed}/{number}"), most_hands)
                results.append(_result(game, side, match.single_hands))
                for other in sides:
                    tallies[other != side].update(_tally(game, other))
                if recorded:
                    records.append(write_record(game, [player.name for player in players]))
            rotations.append(Rotation(fmean(results), tallies, records))
    return rotations


def run_match(
    match: Match,
    count: int,
    executor: Executor,
    progress: Callable[[float, float], None],
    save: Callable[[int, Json], None] | None = None,
) -> Json:
    """Plays `count` games or hands, rounded up to whole rotations. `save` gets each numbered record."""
    sides = len(match.rules.seating.sides)
    if len(bots_of(match.sides[0])) > 1 and not match.rules.partners:
        raise Refusal("match_no_partner", side=match.sides[0])
    numbers = range(ceil(count / sides))
    size = min(max(len(numbers) // JOBS, 2), MOST_ROTATIONS_A_JOB)
    jobs = {
        executor.submit(play_rotations, match, numbers[start : start + size], save is not None): start
        for start in numbers[::size]
    }
    try:
        for done, job in enumerate(as_completed(jobs), 1):
            for number, rotation in enumerate(job.result(), jobs[job]):
                while save and rotation.records:
                    save(number * sides + len(rotation.records), rotation.records.pop())
            progress(done, len(jobs))
    finally:
        for job in jobs:
            job.cancel()
    return _summary(match, [rotation for job in jobs for rotation in job.result()])


def _summary(match: Match, rotations: list[Rotation]) -> Json:
    results, sides = [rotation.result for rotation in rotations], match.rules.seating.sides
    summary: Json = {
        "played": len(sides) * len(rotations),
        "margin" if match.single_hands else "win_rate": round(fmean(results), 4),
        "ci95": round(1.96 * stdev(results) / len(results) ** 0.5, 4) if len(results) > 1 else None,
    }
    for side, name in enumerate("ab"):
        tally = sum((rotation.tallies[side] for rotation in rotations), Counter[str]())
        summary[name] = {
            "team_bid": round(tally["bid"] / tally["hands"], 2),
            "set_rate": round(tally["sets"] / tally["hands"], 3),
            "bags_per_hand": round(tally["bags"] / tally["hands"], 2),
            "nil_rate": round(tally["nils"] / tally["hands"] / len(sides[0]), 3),
            "nil_made": round(tally["nils_made"] / max(tally["nils"], 1), 3),
        }
    return summary
