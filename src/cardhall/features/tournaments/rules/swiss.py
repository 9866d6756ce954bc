"""A Swiss round: entries meet those nearest in points whom they have not met.

Once there are more rounds than half the entries, a careless pairing can leave a later round impossible. So a
pairing is taken only with a way to finish in hand, and that way is kept in reserve.
"""

from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import groupby, zip_longest
from random import Random

from cardhall.features.tournaments.rules import round_robin
from cardhall.features.tournaments.rules.matching import Pair, cheapest

BYE = "bye"
"""Sitting out is meeting this, which nobody does twice either."""
TRIES = 6

Met = Set[frozenset[str]]
Rounds = tuple[tuple[Pair, ...], ...]


def draw(
    best_first: Sequence[str], points: Mapping[str, float], met: Met, rounds_left: int, reserve: Rounds
) -> tuple[Sequence[Pair], Rounds]:
    """This round's pairs, of which one may hold `BYE`, and the reserve for the rounds after it."""
    field = [*best_first, *[BYE] * (len(best_first) % 2)]
    if not met:
        reserve = tuple(map(tuple, round_robin.schedule(field)[:rounds_left]))
    choices = _choices(best_first, points, met)
    for _, pairs in zip(range(TRIES), choices, strict=False):
        rest = _finish(field, met | set(map(frozenset, pairs)), rounds_left - 1)
        if rest is not None:
            return pairs, rest
    if reserve and {entry for pair in reserve[0] for entry in pair} == set(field):
        return reserve[0], reserve[1:]
    # Withdrawals have left no way to finish, so as many play as can.
    return next(_choices(best_first, points, met), None) or _nearest(best_first, points, met), ()


def _choices(best_first: Sequence[str], points: Mapping[str, float], met: Met) -> Iterator[list[Pair]]:
    """Whole pairings: with an odd number, one for each entry that could have the bye, the lowest first."""
    byes = [[(entry, BYE)] for entry in reversed(best_first) if frozenset((entry, BYE)) not in met]
    for bye in byes if len(best_first) % 2 else [[]]:
        playing = [entry for entry in best_first if (entry, BYE) not in bye]
        if len(pairs := _nearest(playing, points, met)) == len(playing) // 2:
            yield pairs + bye


def _nearest(best_first: Sequence[str], points: Mapping[str, float], met: Met) -> list[Pair]:
    """Among those level on points, the top half meets the bottom half where it can."""
    order: list[str] = []
    for _, level in groupby(best_first, points.get):
        group = list(level)
        half = (len(group) + 1) // 2
        order += filter(None, (entry for pair in zip_longest(group[:half], group[half:]) for entry in pair))

    def cost(one: int, other: int) -> int | None:
        if frozenset((order[one], order[other])) in met:
            return None
        return round(2 * (points[order[one]] - points[order[other]])) ** 2 * len(order) ** 2 + other - one

    return cheapest(order, cost)


def _finish(field: Sequence[str], met: Met, rounds: int) -> Rounds | None:
    """A way to pair that many more rounds. It is empty where any pairing will leave one."""
    most_met = max(sum(frozenset((entry, other)) in met for other in field) for entry in field)
    # Dirac's theorem: while everyone may still meet half the field, all can be paired.
    if not rounds or most_met + rounds <= len(field) // 2:
        return ()
    for attempt in range(TRIES):
        random, used, found = Random(attempt), set(met), list[tuple[Pair, ...]]()
        for _ in range(rounds):
            pairs = _nearest(random.sample(field, len(field)), dict.fromkeys(field, 0), used)
            if len(pairs) < len(field) // 2:
                break
            used.update(map(frozenset, pairs))
            found.append(tuple(pairs))
        else:
            return tuple(found)
    return None
