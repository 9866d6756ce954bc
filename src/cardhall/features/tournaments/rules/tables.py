"""Between a tournament's matches and the hall's tables: which are to open, and what has come of each."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import partial

from cardhall.features.tournaments.rules import progress
from cardhall.features.tournaments.rules.model import Entry, Match, Result, Tournament
from cardhall.hall import roll_call
from cardhall.hall.events import Event
from cardhall.hall.table import Seat, Table, Terms

KINDS = ("match", "duplicate_match")
AFTER_OUTAGE_S = 120
"""Nobody forfeits this soon after the hall has come back."""

Step = Callable[[Table], Sequence[Event]]


def terms_of(tournament: Tournament, match: Match) -> Terms:
    plan = tournament.plan
    shared = Terms(clock=plan.clock, club=tournament.club, contest=tournament.id, maker=tournament.director)
    if plan.format == "duplicate":
        return replace(shared, kind="duplicate_match", deal_set=f"{tournament.id}-{match.round}")
    return replace(shared, kind="match", watchers=True)


def seating(tournament: Tournament, match: Match, entries: dict[str, Entry], bot: str) -> list[Seat]:
    """A bot has the seat of anyone who has withdrawn from a mixer."""
    if tournament.plan.format == "mixer":
        return [Seat(bot=bot) if e in match.absent else Seat(entries[e].people[0].id) for e in match.entries]
    sitting = {
        seat: person.id
        for side, entry in zip(tournament.plan.sides, match.entries, strict=True)
        for seat, person in zip(side, entries[entry].people, strict=True)
    }
    return [Seat(sitting[seat]) for seat in sorted(sitting)]


def is_online(tournament: Tournament, match: Match, entries: dict[str, Entry]) -> bool:
    playing = (entries[entry] for entry in match.entries if entry not in match.absent)
    return (match.cards or tournament.plan.cards) == "online" and all(entry.is_online for entry in playing)


def called(
    tournament: Tournament, now: float, new_id: Callable[[], str], early: Collection[str] = ()
) -> Tournament:
    """With a table for each online match that is due, or `early`, and with each due match's times set."""
    plan, entries = tournament.plan, {entry.id: entry for entry in tournament.entries}
    busy = {entry for match in tournament.matches if match.is_live for entry in match.entries}
    changed = []
    for match in tournament.matches if tournament.state == "running" else ():
        is_due = match.round <= tournament.round or match.id in early
        if match.result or match.started or not (is_due or match.table):
            continue
        limit = now + 60 * plan.round_minutes if plan.round_minutes and not tournament.dates else None
        if not is_online(tournament, match, entries):
            changed.append(replace(match, table=None, wait_until=None, ends_at=match.ends_at or limit))
        # A league's matches may be days apart. Elsewhere nobody is called to two tables at once.
        elif match.table is None and (tournament.dates or busy.isdisjoint(match.entries)):
            date = tournament.dates[match.round - 1] if tournament.dates else now
            until = max(date, now) + 60 * plan.wait_minutes
            changed.append(replace(match, table=new_id(), wait_until=until, ends_at=limit))
            busy.update(match.entries)
    return tournament.with_matches(*changed)


def followed(tournament: Tournament) -> set[str]:
    """The tables that are still to give a result. In a duplicate, all of a round's until the last has."""
    live = [match for match in tournament.matches if match.is_live and tournament.state == "running"]
    sealed = {match.round for match in live if tournament.plan.format == "duplicate"}
    return {
        match.table for match in (*live, *(m for m in tournament.matches if m.round in sealed)) if match.table
    }


def times_due(match: Match) -> Iterator[float]:
    if match.is_live and not match.started and match.wait_until:
        yield match.wait_until
    if match.is_live and match.started and match.ends_at and not match.time_called:
        yield match.ends_at


def due_at(tournament: Tournament) -> float | None:
    """When it next has something to do by the clock."""
    if tournament.state == "open":
        starts_itself = tournament.plan.cards == "online" and not tournament.start_tried
        return tournament.starts_at if starts_itself else None
    dates = () if tournament.held and tournament.round else tournament.dates[tournament.round :][:1]
    times = [*dates, *(at for match in tournament.matches for at in times_due(match))]
    return min(times, default=None) if tournament.state == "running" else None


def reviewed(
    tournament: Tournament, match: Match, table: Table | None, now: float, steady_since: float
) -> tuple[Match, Step | None]:
    """The match in the light of its table, and what is to be done at that table. None is one that is gone."""
    if table is None or table.status == "closed":
        return _forfeited(tournament, match, table.people if table else (), table), None
    if table.status == "waiting":
        return _at_roll_call(tournament, match, table, now, steady_since)

    plan = tournament.plan
    if not match.started:
        limit = now + 60 * plan.round_minutes if plan.round_minutes else None
        match = replace(match, started=True, ends_at=match.ends_at or limit)
    if table.status == "over":
        return _finished(tournament, match, table), None
    if plan.absent == "forfeit" and plan.format != "mixer" and len(_sides_with(table, table.people, any)) < 2:
        return _forfeited(tournament, match, table.people, table), None
    if match.ends_at and match.ends_at <= now and not match.time_called:
        return replace(match, time_called=True), roll_call.call_time
    return match, None


def _at_roll_call(
    tournament: Tournament, match: Match, table: Table, now: float, steady_since: float
) -> tuple[Match, Step | None]:
    plan, until = tournament.plan, match.wait_until
    if until is None or until > now:
        return match, None
    if (later := steady_since + min(AFTER_OUTAGE_S, 60 * plan.wait_minutes)) > now:
        return replace(match, wait_until=later), None
    came = table.people.intersection(table.arrived)
    if tournament.dates and came == table.people:
        # They all came, but never at once, so the match waits for them or for the director.
        return replace(match, wait_until=None), None
    whole_sides = _sides_with(table, came, all)
    if not came or (plan.absent == "forfeit" and plan.format != "mixer" and len(whole_sides) < 2):
        return replace(match, result=_forfeit(tournament, match, whole_sides)), None
    return match, partial(roll_call.start_without, absent=table.people - came)


def _finished(tournament: Tournament, match: Match, table: Table) -> Match:
    assert table.result is not None
    scores = tuple(table.result.scores[side[0]] for side in table.sides)
    result = Result(tuple(table.game.ranks(table.state)), scores)
    if result.winner is None and match.stage != "round":
        # A knockout needs a winner, so they play again at a new table.
        return Match(match.round, match.entries, match.stage, match.number, cards=match.cards)
    if table.terms.deal_set and table.game.duplicate:
        result = replace(
            result, parts=tuple(table.part_scores), digests=tuple(table.game.duplicate.digest(table.state))
        )
    if tournament.plan.format == "mixer" and tournament.plan.absent == "forfeit":
        gone = (entry for entry, seat in zip(match.entries, table.seats, strict=True) if seat.bot)
        match = replace(match, absent=tuple(dict.fromkeys([*match.absent, *gone])))
    return replace(match, result=result)


def _forfeited(tournament: Tournament, match: Match, staying: Collection[str], table: Table | None) -> Match:
    return replace(
        match, result=_forfeit(tournament, match, _sides_with(table, staying, any) if table else [])
    )


def _forfeit(tournament: Tournament, match: Match, sides_left: Sequence[int]) -> Result:
    if tournament.plan.format == "mixer":
        return Result.forfeit(len(tournament.seats_by_side(match)), None)
    seeds = [entry.id for entry in tournament.entries]
    return progress.forfeited(match, sides_left[0] if len(sides_left) == 1 else None, seeds)


def _sides_with(
    table: Table, people: Collection[str], how_many: Callable[[Iterator[bool]], bool]
) -> list[int]:
    return [
        n
        for n, side in enumerate(table.sides)
        if how_many(table.seats[seat].player in people for seat in side)
    ]
