"""Entering, withdrawing and replacing people. Each gives the tournament after it, or refuses."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace

from cardhall.features.tournaments.rules import plans, progress
from cardhall.features.tournaments.rules.acts import Doer, noted, require_open, require_unfinished
from cardhall.features.tournaments.rules.model import KNOCKOUTS, Entry, Person, Tournament
from cardhall.hall.errors import Conflict
from cardhall.i18n import Phrase, Refusal

Names = Mapping[str, str]
"""Of accounts, by id."""

NAMELESS = "?"
MOST_ASKS = 1000


def name_of(person: Person, names: Names) -> str:
    return person.name or names.get(person.id or "", NAMELESS)


def title_of(entry: Entry, names: Names) -> str:
    return entry.team or " & ".join(name_of(person, names) for person in entry.people)


def enter(tournament: Tournament, by: Doer, partner_id: str | None, names: Names) -> Tournament:
    """A player's own entry. A pair is entered once each has named the other."""
    own = tournament.entry_of(by.id)
    if own and not own.withdrawn and set(own.accounts) == {by.id, partner_id or by.id}:
        return tournament
    require_open(tournament)
    if (partner_id is None) == (tournament.plan.entry_size == 2):
        raise Refusal("partner_needed" if partner_id is None else "enter_alone")
    if partner_id == by.id:
        raise Conflict("yourself")
    entry = Entry("", tuple(Person(player) for player in (partner_id, by.id) if player))
    entered = add(tournament, by, [entry], names)
    if partner_id is None or tournament.asks.get(partner_id) == by.id:
        return entered
    if len(tournament.asks) >= MOST_ASKS:
        raise Conflict("too_many_entries", most=plans.MOST_ENTRIES[tournament.plan.format])
    return replace(tournament, asks={**tournament.asks, by.id: partner_id})


def add(tournament: Tournament, by: Doer, new: Sequence[Entry], names: Names) -> Tournament:
    """All of them or none. Their ids are given here."""
    plan = tournament.plan
    require_unfinished(tournament)
    if len(tournament.entries) + len(new) > plans.MOST_ENTRIES[plan.format]:
        raise Conflict("too_many_entries", most=plans.MOST_ENTRIES[plan.format])
    if tournament.state == "running":
        _require_room_for_late(tournament, len(new))
    numbered = [replace(entry, id=f"e{number}") for number, entry in enumerate(new, tournament.entered + 1)]
    for entry in numbered:
        _require_fit(tournament, entry)
    _require_distinct([*tournament.entries, *numbered], names)
    players = {player for entry in numbered for player in entry.accounts}
    asks = {one: other for one, other in tournament.asks.items() if not players & {one, other}}
    entered = replace(
        tournament, entries=(*tournament.entries, *numbered), entered=tournament.entered + len(new), asks=asks
    )
    return noted(entered, by, "add", entries=tuple(entry.id for entry in numbered))


def take_back_ask(tournament: Tournament, player_id: str) -> Tournament:
    """Their own, and those made of them."""
    asks = {one: other for one, other in tournament.asks.items() if player_id not in (one, other)}
    return replace(tournament, asks=asks)


def withdraw(tournament: Tournament, by: Doer, entry_id: str) -> Tournament:
    """Before the start the entry goes. After it, its results stay and it forfeits what is left."""
    entry = tournament.entry(entry_id)
    if entry.withdrawn:
        return tournament
    require_unfinished(tournament)
    if tournament.state == "open":
        return replace(tournament, entries=tuple(other for other in tournament.entries if other != entry))
    return noted(tournament.with_entry(replace(entry, withdrawn=True)), by, "withdraw", entries=(entry_id,))


def substitute(
    tournament: Tournament, by: Doer, entry_id: str, place: int, new: Person, names: Names
) -> Tournament:
    """From the entry's next game on. One that is being played goes on as it is."""
    require_unfinished(tournament)
    entry = tournament.entry(entry_id)
    if not 0 <= place < len(entry.people):
        raise Refusal("no_such_place", last=len(entry.people) - 1)
    # A pair that was typed as "Ann & Bob" must not go on under a name that is no longer theirs.
    team = (
        None
        if all(person.name and person.name in (entry.team or "") for person in entry.people)
        else entry.team
    )
    changed = replace(entry, people=(*entry.people[:place], new, *entry.people[place + 1 :]), team=team)
    _require_fit(tournament, changed)
    after = take_back_ask(tournament.with_entry(changed), new.id or "")
    _require_distinct(after.entries, names)
    return noted(after, by, "replace", entries=(entry_id,), people=(entry.people[place], new))


def reorder(tournament: Tournament, order: Sequence[str]) -> Tournament:
    require_open(tournament)
    if sorted(order) != sorted(entry.id for entry in tournament.entries):
        raise Conflict("order_incomplete")
    return replace(tournament, entries=tuple(map(tournament.entry, order)))


def forget(tournament: Tournament, player_id: str, now: float) -> Tournament:
    """Without a deleted player. If they directed it and no club did, the names that they typed go too."""
    own, unfinished = tournament.entry_of(player_id), tournament.state in ("open", "running")
    if own and unfinished:
        tournament = withdraw(tournament, Doer(player_id, now), own.id)
    is_theirs = tournament.director == player_id and tournament.club is None

    def left(people: Sequence[Person]) -> tuple[Person, ...]:
        return tuple(
            Person() if each.id == player_id or (is_theirs and each.name) else each for each in people
        )

    entries = (
        replace(e, people=left(e.people), team=None if is_theirs else e.team) for e in tournament.entries
    )
    acts = (
        replace(a, by=None if a.by == player_id else a.by, people=left(a.people)) for a in tournament.acts
    )
    return replace(
        take_back_ask(tournament, player_id),
        entries=tuple(entries),
        acts=tuple(acts),
        director=None if tournament.director == player_id else tournament.director,
        title=None if is_theirs else tournament.title,
        state="cancelled" if is_theirs and unfinished else tournament.state,
    )


def _require_room_for_late(tournament: Tournament, count: int) -> None:
    kind = tournament.plan.format
    if kind in KNOCKOUTS:
        raise Conflict("no_late_entry", format=Phrase(f"format.{kind}"))
    if kind != "round_robin":
        if tournament.round >= progress.round_count(tournament):
            raise Conflict("last_round")
    elif count > len(tournament.entries) % 2 or any(match.stage != "round" for match in tournament.matches):
        raise Conflict("no_bye_to_fill")


def _require_fit(tournament: Tournament, entry: Entry) -> None:
    plan, is_typed = tournament.plan, any(person.name for person in entry.people)
    if is_typed and plan.format == "duplicate":
        raise Refusal("duplicate_online")
    if len(entry.people) > plan.entry_size:
        raise Refusal("enter_alone")
    if len(entry.people) < plan.entry_size and not is_typed:
        raise Refusal("partner_needed")


def _require_distinct(entries: Sequence[Entry], names: Names) -> None:
    seen: set[str] = set()
    for entry in entries:
        people = (name_of(person, names) for person in entry.people if person.name or person.id in names)
        for name in filter(None, (entry.team, *people)):
            if (key := _key(name)) in seen:
                raise Conflict("entered_twice", name=name)
            seen.add(key)


def _key(name: str) -> str:
    """Looser than an account's, which would take "Team 1" for "Team I" and cut a long name short."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
