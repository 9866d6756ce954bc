"""Duplicate pairs: who meets whom and sits which way, and matchpoints."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import groupby

from cardhall.features.tournaments.rules import round_robin
from cardhall.features.tournaments.rules.matching import Pair, cheapest
from cardhall.features.tournaments.rules.model import Match

FEWEST = 4


def draw(entries: Sequence[str], earlier: Sequence[Match], byes: Sequence[str], number: int) -> list[Pair]:
    """The circle method, unless entries have come or gone. Anyone left over sits out."""
    way = Counter(match.entries[0] for match in earlier)
    way.subtract(match.entries[1] for match in earlier)
    meetings = Counter(frozenset(match.entries) for match in earlier)
    circle = round_robin.schedule(entries)
    if {*way, *byes} <= set(entries) and all(
        {match.entries for match in matches} == set(_round_of(circle, round))
        for round, matches in groupby(earlier, lambda match: match.round)
    ):
        return _round_of(circle, number)

    playing = sorted(entries, key=byes.count)[len(entries) % 2 :]
    last = {frozenset(match.entries) for match in earlier if match.round == number - 1}

    def cost(one: int, other: int) -> int:
        pair = frozenset((playing[one], playing[other]))
        return 10_000 * (pair in last) + 1000 * meetings[pair] + abs(way[playing[one]] + way[playing[other]])

    return [
        (min(pair, key=way.__getitem__), max(pair[::-1], key=way.__getitem__))
        for pair in cheapest(playing, cost, len(playing))
    ]


def _round_of(circle: Sequence[list[Pair]], number: int) -> list[Pair]:
    """Each time round the circle, everyone sits the other way."""
    lap, place = divmod(number - 1, len(circle))
    return [(other, one) for one, other in circle[place]] if lap % 2 else circle[place]


def matchpoints(scores: Sequence[int]) -> list[float]:
    """For one hand: 1 for each score beaten and a half for each tied, as a share of the most there is."""
    earned = (sum((own > other) + (own == other) / 2 for other in scores) - 0.5 for own in scores)
    return [points / (len(scores) - 1) for points in earned]


def shares(tables: Sequence[Match]) -> dict[str, list[float | None]]:
    """By match of one round, the first side's share on each hand. None where no other table played it."""
    played = {match.id: match.result.parts for match in tables if match.result}
    found = defaultdict[str, list[float | None]](list)
    for hand in range(max(map(len, played.values()), default=0)):
        scores = {match_id: parts[hand] for match_id, parts in played.items() if hand < len(parts)}
        compared = matchpoints(list(scores.values())) if len(scores) > 1 else [None]
        for match_id, share in zip(scores, compared, strict=True):
            found[match_id].append(share)
    return found


def percentages(rounds: Iterable[Sequence[Match]], hands: int) -> dict[str, float]:
    """Over whole rounds. A pair that forfeits gets nothing on those hands, and its opponents skip them."""
    earned = defaultdict[str, list[float]](list)
    for tables in rounds:
        by_match = shares(tables)
        for match in tables:
            for side, entry in enumerate(match.entries):
                own = [abs(side - share) for share in by_match[match.id] if share is not None]
                has_forfeited = match.result and match.result.scores is None and match.result.ranks[side]
                earned[entry] += [0.0] * hands if has_forfeited else own
    return {entry: round(100 * sum(own) / len(own), 2) for entry, own in earned.items() if own}
