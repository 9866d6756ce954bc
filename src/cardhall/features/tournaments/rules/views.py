"""What is shown of a tournament, built from a list of what its reader may know."""

import hmac
from collections.abc import Mapping
from typing import Any, Literal, cast

from typing_extensions import TypedDict

from cardhall.features.tournaments.rules import brackets, duplicate, tables
from cardhall.features.tournaments.rules.entries import Names, name_of, title_of
from cardhall.features.tournaments.rules.model import Cards, Deed, Entry, Match, Result, Stage, Tournament
from cardhall.features.tournaments.rules.standings import finished_rounds, standings
from cardhall.hall.listing import Listing


class EntryView(TypedDict):
    id: str
    name: str
    people: list[str]
    online: bool
    withdrawn: bool


class Claim(TypedDict):
    scores: list[int] | None
    winner: int | None


class MatchView(Claim):
    id: str
    round: int
    entries: list[str]
    """By side, or in a mixer by seat."""
    sides: list[list[str]]
    decided: bool
    table: str | None
    number: int
    stage: Stage
    cards: Cards
    started: bool
    live: list[int] | None
    """The scores so far, by side."""
    absent: list[str]
    claims: list[Claim]
    wait_until: float | None
    ends_at: float | None
    key: str
    """For the link on its table, by which those with real cards send in their result."""


class StandingView(TypedDict):
    entry: str
    name: str
    rank: int
    points: float
    played: int
    margin: int
    out_in: int | None


class ActView(TypedDict):
    at: float
    by: str | None
    deed: Deed
    entries: list[str]
    round: int | None
    people: list[str]
    scores: list[list[int] | None]


class NextSeat(TypedDict):
    """Where someone sits next, with whom, and when."""

    state: Literal["called", "playing", "later", "bye", "waiting", "out", "done"]
    """`later` is a match whose round has not been called, and `waiting` is for one to be paired."""
    match: str | None
    round: int
    number: int | None
    table: str | None
    partners: list[str]
    opponents: list[str]
    date: float | None
    wait_until: float | None
    ends_at: float | None


class TableOfRound(TypedDict):
    match: str
    scores: list[int]
    """What the first side gained on each hand."""
    shares: list[float | None]
    digests: list[Any]


def key_of(tournament: Tournament, match: Match) -> str:
    return hmac.digest(tournament.secret.encode(), match.id.encode(), "sha256").hex()[:12]


def entry_view(entry: Entry, names: Names) -> EntryView:
    people = [name_of(person, names) for person in entry.people]
    return EntryView(
        id=entry.id,
        name=title_of(entry, names),
        people=people,
        online=entry.is_online,
        withdrawn=entry.withdrawn,
    )


def _claim(result: Result | None) -> Claim:
    return {
        "scores": list(result.scores) if result and result.scores else None,
        "winner": result.winner if result else None,
    }


def match_view(
    tournament: Tournament, match: Match, entries: dict[str, Entry], listing: Listing | None
) -> MatchView:
    # A running score would tell the other tables of a duplicate what its hands hold.
    scores = listing["scores"] if listing and tournament.plan.format != "duplicate" else None
    return MatchView(
        **_claim(match.result),
        id=match.id,
        round=match.round,
        entries=list(match.entries),
        sides=[list(side) for side in tournament.entries_by_side(match)],
        decided=match.result is not None,
        table=match.table,
        number=match.number,
        stage=match.stage,
        cards="online" if match.table or tables.is_online(tournament, match, entries) else "real",
        started=match.started,
        live=[scores[side[0]] for side in tournament.seats_by_side(match)] if scores else None,
        absent=list(match.absent),
        claims=[_claim(claim) for claim in match.claims],
        wait_until=match.wait_until,
        ends_at=match.ends_at,
        key=key_of(tournament, match),
    )


def standing_views(tournament: Tournament, titles: Mapping[str, str]) -> list[StandingView]:
    return [
        StandingView(
            entry=entry,
            name=titles[entry],
            rank=rank,
            points=points,
            played=played,
            margin=margin,
            out_in=out_in,
        )
        for entry, rank, points, played, margin, out_in in standings(tournament)
    ]


def act_views(tournament: Tournament, names: Names) -> list[ActView]:
    return [
        ActView(
            at=act.at,
            by=names.get(act.by or ""),
            deed=act.deed,
            entries=list(act.entries),
            round=act.round,
            people=[name_of(person, names) for person in act.people],
            scores=[list(scores) if scores else None for scores in act.scores],
        )
        for act in tournament.acts
    ]


def next_match(tournament: Tournament, entry_id: str) -> Match | None:
    """One that is being played comes before any other."""
    own = [match for match in tournament.matches if entry_id in match.entries and match.result is None]
    return min(own, key=lambda match: (not match.started, match.table is None, match.round), default=None)


def next_seat(tournament: Tournament, entry: Entry, player_id: str | None, names: Names) -> NextSeat:
    own = [name_of(person, names) for person in entry.people if player_id and person.id != player_id]
    unseated = dict.fromkeys(["match", "number", "table", "wait_until", "ends_at"])
    date = tournament.starts_at if tournament.state == "open" else None
    seat = cast(
        NextSeat, unseated | {"round": tournament.round, "partners": own, "opponents": [], "date": date}
    )
    if tournament.state in ("over", "cancelled"):
        return {**seat, "state": "done"}
    if entry.withdrawn or _is_out(tournament, entry.id):
        return {**seat, "state": "out"}
    if (match := next_match(tournament, entry.id)) is None:
        return {**seat, "state": "bye" if (tournament.round, entry.id) in tournament.byes else "waiting"}
    sides = tournament.entries_by_side(match)
    titled = [
        [title_of(tournament.entry(each), names) for each in side if each != entry.id] for side in sides
    ]
    ours = next(number for number, side in enumerate(sides) if entry.id in side)
    is_called = match.round <= tournament.round or match.table
    return NextSeat(
        state="playing" if match.started else "called" if is_called else "later",
        match=match.id,
        round=match.round,
        number=match.number,
        table=match.table,
        partners=own + titled[ours],
        opponents=[" & ".join(side) for number, side in enumerate(titled) if number != ours],
        date=tournament.dates[match.round - 1] if tournament.dates else None,
        wait_until=match.wait_until,
        ends_at=match.ends_at,
    )


def _is_out(tournament: Tournament, entry_id: str) -> bool:
    in_bracket = {entry for match in tournament.matches if match.stage != "round" for entry in match.entries}
    if tournament.plan.playoff and in_bracket and entry_id not in in_bracket:
        return True
    return entry_id in brackets.knocked_out(
        tournament.matches, 2 if tournament.plan.format == "double_knockout" else 1
    )


def tables_of_round(tournament: Tournament, number: int) -> list[TableOfRound] | None:
    """Of a duplicate. None until every table has finished."""
    if (matches := finished_rounds(tournament).get(number)) is None:
        return None
    shares = duplicate.shares(matches)
    return [
        TableOfRound(
            match=match.id,
            scores=list(match.result.parts),
            shares=shares[match.id],
            digests=list(match.result.digests),
        )
        for match in matches
        if match.result and match.result.parts
    ]
