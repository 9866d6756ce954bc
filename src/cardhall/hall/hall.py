"""The hall: finds or opens a table's room, and carries out what people ask of it."""

import asyncio
import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any, TypeVar, cast

from typing_extensions import TypedDict

from cardhall.hall import admission, chat, commands, credits, events, records, roll_call
from cardhall.hall.adapter import Adapter
from cardhall.hall.errors import Conflict, Forbidden, LostRace, Missing, Unavailable
from cardhall.hall.events import Entry, Event
from cardhall.hall.node import Node
from cardhall.hall.players import Player
from cardhall.hall.room import Decide, Room
from cardhall.hall.slow import Urgency
from cardhall.hall.storage import Change
from cardhall.hall.table import Table, Terms, replay
from cardhall.hall.table_message import TableMessage
from cardhall.hall.viewers import Viewer
from cardhall.i18n import Refusal

T = TypeVar("T")
Command = Callable[..., Sequence[Event]]

ID_BYTES = 12
MOST_TRIES = 8


class Advice(TypedDict):
    """A hint. The other keys are the game's own."""

    turn: str
    ask: str
    best: Any


def new_id() -> str:
    return secrets.token_hex(ID_BYTES)


class Hall:
    def __init__(self, node: Node) -> None:
        self.node = node
        self.rooms: dict[str, Room] = {}
        self._loading: dict[str, asyncio.Future[Room]] = {}

    async def room(self, table_id: str, *, fresh: bool = True) -> Room:
        """Without `fresh` the room may lag behind another node, which its `commit` finds out by itself."""
        room = self.rooms.get(table_id)
        if room is None:
            if table_id not in self._loading:
                self._loading[table_id] = asyncio.ensure_future(self._load(table_id))
            room = await asyncio.shield(self._loading[table_id])
        room.used_at = self.node.clock()
        if room.in_doubt or (fresh and self.node.shared):
            await room.refresh()
        return room

    async def _replay(self, table_id: str) -> tuple[Table, list[Entry]]:
        well_formed = len(table_id) == 2 * ID_BYTES and table_id.isalnum()
        entries = await self.node.storage.tables.entries(table_id, 0) if well_formed else []
        if not entries:
            raise Missing("no_such_table")
        return await self.node.think(Urgency.TABLE, replay, table_id, entries, self.node.games), entries

    async def _load(self, table_id: str) -> Room:
        try:
            table, entries = await self._replay(table_id)
        finally:
            del self._loading[table_id]
        room = self.rooms.setdefault(table_id, Room(self.node, table, entries))
        if peers := self.node.storage.peers:
            peers.ask_who_watches(table_id)
        else:
            room.take_lease()
        return room

    def forget_rooms(self, reason: Refusal) -> None:
        """For when the log has been replaced, so that nothing in memory can be trusted."""
        for room in self.rooms.values():
            room.abandon(reason)
        self.rooms.clear()
        self.node.presence.note_outage()

    async def create(
        self, player: Player, game_name: str, seats: Sequence[str], terms: Terms, asked: Mapping[str, Any]
    ) -> str:
        table_id = new_id()
        await self.open(table_id, await self.opening(player, game_name, seats, terms, asked))
        return table_id

    def game_named(self, name: str) -> Adapter[Any]:
        if name not in self.node.games:
            raise Refusal("no_such_game", game=name, games=", ".join(self.node.games))
        return self.node.games[name]

    async def opening(
        self, player: Player, game_name: str, seats: Sequence[str], terms: Terms, asked: Mapping[str, Any]
    ) -> events.Opened:
        game = self.game_named(game_name)
        seating = commands.seating(game, seats, player.id)
        setup = await self.node.think(Urgency.HINT, game.setup, {**asked, "seats": seats}, len(seats))
        commands.require_seat_count(game.seat_counts_for(setup), len(seats))
        return commands.opening(game_name, setup, terms, seating, player.id)

    async def open(self, table_id: str, opened: events.Opened) -> bool:
        """False if the table exists, or if a feature finds that it must not open."""
        change = self.node.opening(table_id, opened)
        if is_open := await self.node.storage.tables.open(change):
            self._adopt(change)
        return is_open

    def _adopt(self, opening: Change) -> None:
        self.rooms.setdefault(opening.after.id, Room(self.node, opening.after, opening.entries)).take_lease()

    async def together(
        self,
        also: Callable[[Any], T],
        changing: Mapping[str, Decide],
        opening: Mapping[str, events.Opened] | None = None,
    ) -> T:
        """Changes and opens these tables in one transaction with `also`, so that no crash can part them."""
        for _ in range(MOST_TRIES):
            opened = [self.node.opening(table_id, first) for table_id, first in (opening or {}).items()]
            with suppress(LostRace):
                async with AsyncExitStack() as held:
                    # Always in order of id, so that two of these cannot wait for each other.
                    staged = [
                        await held.enter_async_context((await self.room(table_id)).staged(changing[table_id]))
                        for table_id in sorted(changing)
                    ]
                    result = await self.node.storage.tables.store([*filter(None, staged), *opened], also)
                for change in opened:
                    self._adopt(change)
                return result
        raise Unavailable("busy")

    async def follow(self, table_ids: Collection[str]) -> list[str]:
        """Brings those of these tables that are in memory up to date, and says which were behind."""
        await asyncio.gather(
            *(self._loading[id] for id in table_ids if id in self._loading), return_exceptions=True
        )
        rooms = {table_id: self.rooms[table_id] for table_id in table_ids if table_id in self.rooms}
        heads = await self.node.storage.tables.heads(rooms) if rooms else {}
        updates, behind = [], []
        for table_id, room in rooms.items():
            if (head := heads.get(table_id)) is None:
                self.rooms.pop(table_id, room).abandon(Missing("no_such_table"))
                continue
            if head.seq > room.table.seq:
                updates.append(room.refresh())
                behind.append(table_id)
            if head.chat_lines > room.chat_lines:
                updates.append(room.refresh_chat(head.chat_lines))
        await asyncio.gather(*updates)
        return behind

    async def act(self, table_id: str, player: Player, command: Command, *arguments: Any) -> Table:
        """Carries out one of `cardhall.hall.commands`."""
        room = await self.room(table_id)
        was_waiting = room.table.status == "waiting"
        table = await room.commit(lambda table: command(table, player.id, *arguments))
        if was_waiting and table.terms.rematch_of:
            await self._end_rematch(table.terms.rematch_of, table)
        return table

    async def join(self, table_id: str, player: Player, command: Command, *arguments: Any) -> Table:
        """As `act`, for a command that takes a seat."""
        seen = (await self.room(table_id)).table
        ties = await self.node.storage.players.ties(player.id, seen.people)

        def if_welcome(table: Table, player_id: str) -> Sequence[Event]:
            admission.require_welcome(table, player, ties)
            return command(table, player_id, *arguments)

        return await self.act(table_id, player, if_welcome)

    async def look(self, table_id: str, player: Player) -> TableMessage[Any]:
        return await (await self._room_to_show(table_id, player.id)).look(player.id)

    async def _room_to_show(self, table_id: str, player_id: str) -> Room:
        room = await self.room(table_id)
        if roll_call.is_waiting(room.table):
            await room.commit(lambda table: roll_call.arrive(table, player_id, self.node.clock()))
        if await self._is_let_in(room.table, player_id):
            room.let_in.add(player_id)
        # An offer outlives its table if a node stopped between the two writes.
        if room.table.rematch_open and (offered := await self._offered(room.table)):
            await self._end_rematch(table_id, offered)
        return room

    async def watch(self, table_id: str, viewer: Viewer) -> Room:
        room = await self._room_to_show(table_id, viewer.player_id)
        await room.look(viewer.player_id, viewer)
        if (peers := self.node.storage.peers) and len(room.viewers) == 1:
            peers.say_watching(table_id)
        return room

    def stop_watching(self, room: Room, viewer: Viewer) -> None:
        room.viewers.discard(viewer)
        room.used_at = self.node.clock()

    async def move(self, table_id: str, player: Player, turn: str, command: str, choice: Any) -> Table:
        return await (await self.room(table_id, fresh=False)).move(player.id, turn, command, choice)

    async def table_of(self, table_id: str, player: Player) -> Table:
        """The whole table, hidden cards and all, for the server's own use on behalf of one who sat there."""
        table = (await self.room(table_id)).table
        commands.require_sat(table, player.id)
        return table

    async def table_to_review(self, table_id: str, player: Player) -> Table:
        """As `table_of`, but a finished table is also open to anyone whom its organiser lets in."""
        table = (await self.room(table_id)).table
        if not await self._is_let_in(table, player.id):
            commands.require_sat(table, player.id)
        if await self.node.organiser_of(table).sealed([table.id]):
            raise Forbidden("sealed")
        return table

    async def _is_let_in(self, table: Table, player_id: str) -> bool:
        if table.status != "over" or table.seats_of(player_id):
            return False
        return await self.node.organiser_of(table).may_review(table, player_id)

    async def ask_help(self, table_id: str, player: Player) -> Table:
        """As `table_of`, but refused where help is off. The game then earns no achievements."""
        return await self.act(table_id, player, commands.ask_help)

    async def hint(self, table_id: str, player: Player) -> Advice:
        def ask(table: Table, player_id: str) -> list[Event]:
            marked = commands.ask_help(table, player_id)
            if not commands.own_turns(table, player_id):
                raise Conflict("hint_out_of_turn")
            return marked

        table = await self.act(table_id, player, ask)
        seat = commands.own_turns(table, player.id)[0]
        hint = await self.node.think(Urgency.HINT, table.game.hint, table.state, seat)
        return cast(Advice, hint | {"turn": table.turns[seat].name})

    async def record(self, table_id: str, player: Player) -> credits.Record:
        table = await self.table_to_review(table_id, player)
        if table.state is None:
            raise Conflict("table_waiting")
        known = await self.node.storage.players.by_id({s.player for s in table.seats if s.player})
        names = [
            known[seat.player].name
            if seat.player in known
            else credits.NAMELESS
            if seat.player
            else str(seat.bot)
            for seat in table.seats
        ]
        return credits.named(await self.node.think(Urgency.HINT, records.unnamed, table), names)

    async def say(self, table_id: str, player: Player, text: str | None, phrase: str | None) -> None:
        room = await self.room(table_id)
        commands.require_not_removed(room.table, player.id)
        if not room.table.admits(player.id):
            raise Forbidden("private_table")
        remark = chat.remark(room.table, player.id, text, phrase)
        await self.node.storage.tables.say(table_id, remark, self.node.clock())
        await room.refresh_chat()

    async def rematch(self, table_id: str, player: Player) -> str:
        """The table on offer if the player can still sit there, and otherwise a new one."""
        old = await self.table_of(table_id, player)
        offered = await self._offered(old)
        if offered and (
            offered.status == "waiting" or (offered.status == "playing" and player.id in offered.people)
        ):
            joined = await self.join(offered.id, player, commands.join_rematch, old.seats_of(player.id))
            return joined.id
        next_id = new_id()
        offer = partial(commands.offer_rematch, player_id=player.id, next_id=next_id, stale=old.rematch)
        opening = commands.rematch_opening(old, player.id)
        try:
            await self.together(lambda _: None, {table_id: offer}, {next_id: opening})
        except Conflict as refusal:
            # People who ask at once get the same table.
            if refusal.code != "rematch_offered":
                raise
            return await self.rematch(table_id, player)
        await self._end_rematch(table_id, (await self.room(next_id)).table)
        return next_id

    async def _offered(self, table: Table) -> Table | None:
        """None also for one that has been deleted."""
        with suppress(Missing):
            return (await self.room(table.rematch)).table if table.rematch else None
        return None

    async def _end_rematch(self, old_id: str, offered: Table) -> None:
        if offered.status != "waiting":
            # The operator may have purged the old table.
            with suppress(Missing):
                await (await self.room(old_id)).commit(lambda old: commands.end_rematch(old, offered.id))
