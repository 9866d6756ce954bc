"""Who stands where, from the entries and the results alone."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby, permutations
from math import inf
from typing import Any, NamedTuple

from cardhall.features.tournaments.rules import brackets, duplicate
from cardhall.features.tournaments.rules.model import KNOCKOUTS, Match, Result, Tournament

BYE_POINTS = {"swiss": 1.0, "mixer": 0.5}


class Standing(NamedTuple):
    entry: str
    rank: int
    points: float
    played: int
    margin: int
    """Points scored, less points conceded."""
    out_in: int | None
    """The round in which it was knocked out."""


def standings(tournament: Tournament) -> list[Standing]:
    """Best first. Those whom nothing parts share a rank, and stand in the order of seeding."""
    plan, matches = tournament.plan, tournament.matches
    counted = [
        match for match in matches if match.result and (match.stage == "round") != (plan.format in KNOCKOUTS)
    ]
    out = brackets.knocked_out(matches, 2 if plan.format == "double_knockout" else 1)
    points, margins = _points(tournament, counted, out), _margins(tournament, counted)
    keys = _keys(tournament, counted, points, margins, out)
    played = Counter(entry for match in counted for entry in match.entries)
    rows: list[Standing] = []
    for entry in sorted(keys, key=keys.__getitem__, reverse=True):
        rank = rows[-1].rank if rows and keys[rows[-1].entry] == keys[entry] else len(rows) + 1
        rows.append(Standing(entry, rank, points[entry], played[entry], margins[entry], out.get(entry)))
    return rows


def share_of(result: Result, side: int) -> float:
    """1 for beating every other side and 0 for beating none, with a half for each tie."""
    own, others = result.ranks[side], len(result.ranks) - 1
    if result.scores is None:
        return float(own == 0)
    return (sum((own < rank) + (own == rank) / 2 for rank in result.ranks) - 0.5) / others


def finished_rounds(tournament: Tournament) -> dict[int, list[Match]]:
    by_round = {
        number: list(matches) for number, matches in groupby(tournament.matches, lambda match: match.round)
    }
    return {number: matches for number, matches in by_round.items() if all(match.result for match in matches)}


def _points(tournament: Tournament, counted: Sequence[Match], out: Mapping[str, int]) -> Mapping[str, float]:
    plan, points = tournament.plan, defaultdict[str, float](float)
    if plan.format == "duplicate":
        return points | duplicate.percentages(finished_rounds(tournament).values(), plan.parts)
    if plan.format in KNOCKOUTS:
        # The rounds that it has come through.
        return defaultdict(
            lambda: max(out.values(), default=0), {entry: last - 1 for entry, last in out.items()}
        )
    for match in counted:
        for side, entries in enumerate(tournament.entries_by_side(match)):
            for entry in entries:
                if match.result and entry not in match.absent:
                    points[entry] += share_of(match.result, side)
    for _, entry in tournament.byes:
        points[entry] += BYE_POINTS[plan.format]
    return defaultdict(float, {entry: round(total, 6) for entry, total in points.items()})


def _margins(tournament: Tournament, counted: Sequence[Match]) -> Counter[str]:
    """Against the best of the other sides."""
    margins = Counter[str]()
    for match in counted:
        if match.result and (scores := match.result.scores):
            for side, entries in enumerate(tournament.entries_by_side(match)):
                margin = scores[side] - max(scores[:side] + scores[side + 1 :])
                margins.update({entry: margin for entry in entries if entry not in match.absent})
    return margins


def _keys(
    tournament: Tournament,
    counted: Sequence[Match],
    points: Mapping[str, float],
    margins: Mapping[str, int],
    out: Mapping[str, int],
) -> dict[str, tuple[Any, ...]]:
    """What each entry is ranked by, the weightiest first."""
    entries, kind = [entry.id for entry in tournament.entries], tournament.plan.format
    if kind in KNOCKOUTS:
        return {entry: (points[entry],) for entry in entries}
    level = Counter(points[entry] for entry in entries)
    between, opposition = defaultdict[str, float](float), defaultdict[str, float](float)
    for match in counted:
        sides = tournament.entries_by_side(match)
        ranks = {
            entry: rank
            for side, rank in zip(sides, match.result.ranks if match.result else (), strict=True)
            for entry in side
        }
        for entry, other in permutations(ranks, 2):
            opposition[entry] += points[other] * (kind == "swiss")
            if points[entry] == points[other] and level[points[entry]] == 2:
                between[entry] += ranks[entry] < ranks[other]
    in_playoff = {entry for match in tournament.matches if match.stage != "round" for entry in match.entries}
    reached = {entry: out.get(entry, inf) for entry in in_playoff}
    return {e: (reached.get(e, 0), points[e], between[e], opposition[e], margins[e]) for e in entries}
