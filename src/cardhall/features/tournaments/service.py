"""Carries out every change to a tournament, in one transaction with all that it does to the hall's tables.

A change first takes in the tables' news, so a result is stored with the round that follows from it.
Whichever node stores a version first wins, and any other starts again from that.
"""

import asyncio
import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from sqlalchemy import Connection

from cardhall.features.tournaments import storage
from cardhall.features.tournaments.rules import directing, progress, tables
from cardhall.features.tournaments.rules.model import Tournament
from cardhall.features.tournaments.storage import Outdated, TournamentStore
from cardhall.hall import commands, events, roll_call
from cardhall.hall.adapter import Setup
from cardhall.hall.errors import Missing, Unavailable
from cardhall.hall.hall import MOST_TRIES, new_id
from cardhall.hall.organiser import Organiser
from cardhall.hall.room import Decide
from cardhall.hall.slow import Urgency
from cardhall.hall.table import Seat, Table
from cardhall.i18n import Refusal
from cardhall.server.feature import Services

Command = Callable[[Tournament], Tournament]


def new_secret() -> str:
    return secrets.token_hex(16)


class Keeper:
    def __init__(self, services: Services) -> None:
        self.store = TournamentStore(services.database)
        self._services, self._hall, self._node = services, services.hall, services.hall.node
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def change(self, tournament_id: str, command: Command, early: Collection[str] = ()) -> Tournament:
        """`early` names a league's matches that are to have their tables before their date."""
        async with self._locks.setdefault(tournament_id, asyncio.Lock()):
            for _ in range(MOST_TRIES):
                with suppress(Outdated):
                    return await self._try(tournament_id, command, early)
        raise Unavailable("busy")

    async def attend(self) -> None:
        """Every node does this each tick."""
        for tournament_id in await self.store.due(self._node.clock()):
            if tournament_id not in self._locks:
                self._node.spawn(self._attend(tournament_id))

    async def _attend(self, tournament_id: str) -> None:
        def start_on_time(tournament: Tournament) -> Tournament:
            at = tables.due_at(tournament)
            if tournament.state != "open" or at is None or at > self._node.clock():
                return tournament
            with suppress(Refusal):
                return directing.start(tournament, self._services.settings.time_zone)
            return replace(tournament, start_tried=True)

        await self.change(tournament_id, start_on_time)

    async def _try(self, tournament_id: str, command: Command, early: Collection[str]) -> Tournament:
        stored, node, now = await self.store.get(tournament_id), self._node, self._node.clock()
        before, was_followed = stored.tournament, await self.store.followed(tournament_id)
        seen = await self._look(before, now)
        reviewed, steps = self._review(before, seen, now)
        after = await node.think(Urgency.TABLE, lambda: progress.settled(command(reviewed), now))
        after = tables.called(after, now, new_id, early)

        live = {match.table for match in after.matches if match.is_live and after.state == "running"}
        for table_id in was_followed - live:
            if table := seen.get(table_id) or await self._table(table_id):
                # A forfeit must not fall on someone who has arrived since the table was looked at.
                steps[table_id] = (
                    _if_unchanged(table, roll_call.close) if table_id in seen else roll_call.close
                )
        steps |= self._reseatings(before, after)
        openings = await node.think(Urgency.TABLE, self._openings, after, was_followed)

        def save(connection: Connection) -> None:
            progress_seen = {
                table_id: table.seq if table else storage.GONE for table_id, table in seen.items()
            }
            storage.save(connection, stored, after, progress_seen)
            if before.plan.weekly and before.state == "open" and after.state in ("running", "over"):
                zone = self._services.settings.time_zone
                storage.add(connection, directing.next_week(before, new_id(), new_secret(), now, zone), now)

        await self._hall.together(save, steps, openings)
        return after

    async def _look(self, tournament: Tournament, now: float) -> dict[str, Table | None]:
        """At the tables that have news, or a deadline that has come."""
        late = {
            m.table for m in tournament.matches if m.table and any(at <= now for at in tables.times_due(m))
        }
        return {id: await self._table(id) for id in late | await self.store.tables_with_news(tournament.id)}

    async def _table(self, table_id: str) -> Table | None:
        with suppress(Missing):
            await self._hall.follow([table_id])
            return (await self._hall.room(table_id, fresh=False)).table
        return None

    def _review(
        self, tournament: Tournament, seen: Mapping[str, Table | None], now: float
    ) -> tuple[Tournament, dict[str, Decide]]:
        changed, steps = [], dict[str, Decide]()
        for match in tournament.matches if tournament.state == "running" else ():
            if match.is_live and (table_id := str(match.table)) in seen:
                table = seen[table_id]
                reviewed, step = tables.reviewed(
                    tournament, match, table, now, self._node.presence.steady_since
                )
                changed.append(reviewed)
                if table and step:
                    steps[table_id] = _if_unchanged(table, step)
        return tournament.with_matches(*changed), steps

    def _seatings(self, tournament: Tournament) -> dict[str, list[Seat]]:
        """Of the tables that have yet to start."""
        entries, bot = {e.id: e for e in tournament.entries}, self._node.games[tournament.game].default_level
        waiting = (match for match in tournament.matches if match.is_live and not match.started)
        return {
            str(match.table): tables.seating(tournament, match, entries, bot)
            for match in waiting
            if tournament.state == "running" and tables.is_online(tournament, match, entries)
        }

    def _reseatings(self, before: Tournament, after: Tournament) -> dict[str, Decide]:
        def reseat(table: Table, seats: Sequence[Seat]) -> list[events.Event]:
            return commands.reseat(table, dict(enumerate(seats)), None) if table.status == "waiting" else []

        old, new = self._seatings(before), self._seatings(after)
        return {id: partial(reseat, seats=seats) for id, seats in new.items() if old.get(id, seats) != seats}

    def _openings(self, tournament: Tournament, are_open: Collection[str]) -> dict[str, events.Opened]:
        """*Slow.* A duplicate round's tables all open at once, on one shuffle."""
        seatings, game = self._seatings(tournament), self._node.games[tournament.game]
        new = [
            match for match in tournament.matches if match.table in seatings and match.table not in are_open
        ]
        setup: Setup = tournament.setup
        if new and tournament.plan.format == "duplicate" and game.duplicate:
            setup, _ = game.duplicate.fix_chance(setup, tournament.plan.parts, self._node.random)
        return {
            str(match.table): commands.opening(
                tournament.game, setup, tables.terms_of(tournament, match), seatings[str(match.table)], None
            )
            for match in new
        }


def _if_unchanged(seen: Table, step: tables.Step) -> Decide:
    def decide(table: Table) -> Sequence[events.Event]:
        if (table.status, table.people, table.arrived.keys()) != (
            seen.status,
            seen.people,
            seen.arrived.keys(),
        ):
            raise Outdated
        return step(table)

    return decide


class MatchTables(Organiser):
    def __init__(self, store: TournamentStore) -> None:
        self._store = store

    async def may_review(self, table: Table, player_id: str) -> bool:
        """Anyone who is in the tournament, or directs it."""
        tournament = (await self._store.get(str(table.terms.contest))).tournament
        is_in = player_id == tournament.director or tournament.entry_of(player_id) is not None
        return is_in and not await self.sealed([table.id])

    async def sealed(self, table_ids: Collection[str]) -> Collection[str]:
        return await self._store.sealed(table_ids)
