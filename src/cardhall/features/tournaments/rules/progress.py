"""What follows by itself from the entries and the results: pairings, walkovers, rounds and the end."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import count, filterfalse

from cardhall.features.tournaments.rules import brackets, duplicate, mixer, round_robin, swiss
from cardhall.features.tournaments.rules.model import DRAWN_EACH_ROUND, KNOCKOUTS, Match, Result, Tournament
from cardhall.features.tournaments.rules.standings import standings


def settled(tournament: Tournament, now: float) -> Tournament:
    """*Slow* where a round has to be drawn."""
    if tournament.state in ("open", "cancelled"):
        return tournament
    if tournament.plan.format in DRAWN_EACH_ROUND:
        return _drawn_on(tournament)
    tournament = replace(tournament, matches=_numbered(fixtures(tournament)))
    due = [match.round for match in tournament.matches if match.result is None]
    if not due:
        return replace(tournament, state="over", round=max(match.round for match in tournament.matches))
    reached = sum(date <= now for date in tournament.dates) if tournament.dates else min(due)
    called = tournament.round if tournament.held and tournament.round else max(tournament.round, reached)
    return replace(tournament, state="running", round=called)


def round_count(tournament: Tournament) -> int:
    """As planned for the entries so far."""
    plan, entries = tournament.plan, max(2, len(tournament.entries))
    if plan.format in KNOCKOUTS:
        return brackets.round_count(entries, plan.format == "double_knockout")
    if plan.format == "round_robin":
        return round_robin.round_count(entries) + brackets.depth(plan.playoff or 1)
    return plan.rounds or (brackets.depth(entries) if plan.format == "swiss" else 3)


def fixtures(tournament: Tournament) -> list[Match]:
    """In the formats whose every pairing follows from the seeds and the results: each match that is known."""
    plan, seeds = tournament.plan, [entry.id for entry in tournament.entries]
    known, active = {match.id: match for match in tournament.matches}, set(tournament.active)

    def find(pairing: Match) -> Match:
        return _with_walkover(known.get(pairing.id, pairing), active, seeds)

    if plan.format in KNOCKOUTS:
        return brackets.bracket(seeds, find, plan.format == "double_knockout")
    rounds = round_robin.schedule(seeds)
    group = [find(Match(number, pair)) for number, pairs in enumerate(rounds, 1) for pair in pairs]
    if not plan.playoff or not all(match.result for match in group):
        return group
    # Withdrawing from the playoff is a walkover, and lets nobody else in.
    eligible = active.union(*(match.entries for match in known.values() if match.stage != "round"))
    table = standings(replace(tournament, matches=tuple(group)))
    best = [row.entry for row in table if row.entry in eligible][: plan.playoff]
    return group + (brackets.bracket(best, find, after_round=len(rounds)) if len(best) > 1 else [])


def _with_walkover(match: Match, active: set[str], seeds: Sequence[str]) -> Match:
    staying = [side for side, entry in enumerate(match.entries) if entry in active]
    if match.result or len(staying) == len(match.entries):
        return match
    return replace(match, result=forfeited(match, staying[0] if staying else None, seeds, walkover=True))


def forfeited(match: Match, winner: int | None, seeds: Sequence[str], walkover: bool = False) -> Result:
    """If neither side of a knockout match is there, the higher seed goes through."""
    if winner is None and match.stage != "round":
        winner = match.entries.index(min(match.entries, key=seeds.index))
    return Result.forfeit(2, winner, walkover)


def _drawn_on(tournament: Tournament) -> Tournament:
    active = set(tournament.active)
    if tournament.plan.format == "mixer":
        matches = tuple(_without_leavers(tournament, match, active) for match in tournament.matches)
    else:
        matches = tuple(_with_walkover(match, active, ()) for match in tournament.matches)
    tournament = replace(tournament, matches=matches)
    if tournament.state == "over" or not all(match.result for match in matches):
        return tournament
    if tournament.round >= round_count(tournament):
        return replace(tournament, state="over")
    return tournament if tournament.held and tournament.round else _next_round(tournament)


def _without_leavers(tournament: Tournament, match: Match, active: set[str]) -> Match:
    """The others at a mixer's table play on, if any are left."""
    gone = [entry for entry in match.entries if entry not in active]
    if match.result or not gone:
        return match
    is_empty = len(gone) == len(match.entries)
    void = Result.forfeit(len(tournament.seats_by_side(match)), None, walkover=True) if is_empty else None
    return replace(match, absent=tuple(dict.fromkeys([*match.absent, *gone])), result=void)


def _next_round(tournament: Tournament) -> Tournament:
    """If too few are left to make one, the tournament is over."""
    plan, active, number = tournament.plan, tournament.active, tournament.round + 1
    byes, reserve = [entry for _, entry in tournament.byes], tournament.reserve
    tables: Sequence[Sequence[str]] = []
    if plan.format == "mixer" and len(active) >= mixer.fewest(plan):
        tables = mixer.draw(plan, active, [match.entries for match in tournament.matches], byes)
    elif plan.format == "duplicate" and len(active) >= duplicate.FEWEST:
        tables = duplicate.draw(active, tournament.matches, byes, number)
    elif plan.format == "swiss" and len(active) > 1:
        points = {row.entry: row.points for row in standings(tournament) if row.entry in active}
        met = {frozenset(match.entries) for match in tournament.matches}
        met |= {frozenset((entry, swiss.BYE)) for entry in byes}
        pairs, reserve = swiss.draw(
            list(points), points, met, round_count(tournament) - tournament.round, reserve
        )
        tables = [pair for pair in pairs if swiss.BYE not in pair]
    if not tables:
        return replace(tournament, state="over")
    seated = {entry for table in tables for entry in table}
    return replace(
        tournament,
        round=number,
        matches=_numbered([*tournament.matches, *(Match(number, tuple(table)) for table in tables)]),
        byes=(*tournament.byes, *((number, entry) for entry in active if entry not in seated)),
        reserve=reserve,
    )


def _numbered(matches: Sequence[Match]) -> tuple[Match, ...]:
    """A new match takes the first table that is free in its round, so that nobody has to move."""
    taken = defaultdict(set)
    for match in matches:
        taken[match.round].add(match.number)
    free = {number: filterfalse(used.__contains__, count(1)) for number, used in taken.items()}
    return tuple(
        match if match.number else replace(match, number=next(free[match.round])) for match in matches
    )
