"""Shuffles a set of deals, opens each player's table at it, and has the bots play it too."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from itertools import accumulate, groupby, pairwise
from typing import Any

from cardhall.features.duplicate.rules.comparison import Part
from cardhall.features.duplicate.rules.deals import Deals
from cardhall.features.duplicate.storage.deal_sets import DealSetStore
from cardhall.hall import bot_moves, commands, events
from cardhall.hall.adapter import Duplicate, Setup
from cardhall.hall.errors import Missing, TooMany, Unavailable
from cardhall.hall.hall import Hall, new_id
from cardhall.hall.organiser import Organiser
from cardhall.hall.slow import Urgency
from cardhall.hall.table import Seat, Table, Terms, replay
from cardhall.hall.timing import Pace

BOT_SEAT = "bot"
"""Stands for the player while a bot plays the deals in seat 0."""
WANTED_S = 30
"""The bots leave a set of deals this long after anyone has asked for its results, unless it is in play."""


class SamePlay(Organiser):
    """Runs a table so that the same play gets the same result at every other."""

    def __init__(self, store: DealSetStore) -> None:
        self._store = store

    async def may_review(self, table: Table, player_id: str) -> bool:
        return await self._store.has_finished(str(table.terms.deal_set), player_id)

    async def bot_move(
        self, table: Table, seat: int, think: Callable[[int], Awaitable[Any]], seed: int
    ) -> Any:
        """The move that was first made in this position is made for everyone.

        A fixed seed would not be enough: a new release may bring new bots, and processors round differently.
        """
        if table.game.duplicate and (position := table.game.duplicate.position(table.state, seat)):
            return await self._store.agreed_move(str(table.terms.deal_set), position, partial(think, 0))
        return await think(0)


class DealSets:
    def __init__(self, hall: Hall, store: DealSetStore) -> None:
        self.store = store
        self._hall, self._node = hall, hall.node
        self._wanted_at: dict[str, float] = {}
        """The sets that the bots are playing, and when each was last asked for."""
        self._valuing: set[str] = set()

    def duplicate_of(self, game: str) -> Duplicate[Any]:
        offered = {name: adapter.duplicate for name, adapter in self._node.games.items() if adapter.duplicate}
        if game not in offered:
            raise Missing("no_such_game", game=game, games=", ".join(offered))
        return offered[game]

    async def shuffle(self, game_name: str, rules: Any, parts: int | None = None) -> tuple[Setup, int]:
        """The setup of a new set, and its number of parts."""
        node, duplicate = self._node, self.duplicate_of(game_name)
        game, asked = node.games[game_name], {"rules": rules, "seats": ["me"]}
        setup = await node.think(Urgency.HINT, game.setup, asked, game.seat_counts[0])
        return duplicate.fix_chance(setup, parts, node.random)

    async def table_for(self, deals: Deals, player_id: str, pace: Pace) -> str:
        """The player's one attempt."""
        made = None if deals.day else await self.store.challenge(deals.id)
        while not (table_id := await self.store.table_of(deals.id, player_id)):
            await self._hall.open(
                new_id(), self._opening(deals, player_id, pace, made.owner_id if made else None)
            )
        self.start_bots(deals)
        return table_id

    def _opening(
        self, deals: Deals, player_id: str, pace: Pace = "normal", maker: str | None = None
    ) -> events.Opened:
        game = self._node.games[deals.game]
        bots = [Seat(bot=game.default_level)] * (game.seat_counts_for(deals.setup)[0] - 1)
        terms = Terms(pace, kind=deals.kind, deal_set=deals.id, maker=maker)
        return commands.opening(deals.game, deals.setup, terms, [Seat(player_id), *bots], player_id)

    async def work_out_gains(self, deals: Deals, own_table: str) -> None:
        """The reader's own at once, and everyone else's in the background."""
        due = await self.store.without_gains(deals) if self.duplicate_of(deals.game).outlook else []
        if own_table in due:
            await self._keep_gains(own_table)
        if (
            others := [table_id for table_id in due if table_id != own_table]
        ) and deals.id not in self._valuing:
            self._valuing.add(deals.id)
            self._node.spawn(self._keep_all_gains(deals.id, others))

    async def _keep_all_gains(self, set_id: str, table_ids: Sequence[str]) -> None:
        try:
            for table_id in table_ids:
                await self._keep_gains(table_id)
        finally:
            self._valuing.remove(set_id)

    async def _keep_gains(self, table_id: str) -> None:
        def replayed() -> list[Table]:
            tables = accumulate(
                entries[1:], Table.after, initial=replay(table_id, entries[:1], self._node.games)
            )
            # The first position of each part in which there is something to decide, and the last of all.
            settled = (table for table in tables if table.turns or table.result)
            return [next(same) for _, same in groupby(settled, lambda table: len(table.part_totals))]

        if entries := await self._node.storage.tables.entries(table_id, 0):
            await self.store.keep_gains(
                table_id, await self._gains(await self._node.think(Urgency.REST, replayed))
            )

    def start_bots(self, deals: Deals) -> None:
        """Has each level play the deals, unless it has. Several nodes may do so at once, and will agree."""
        if deals.id not in self._wanted_at:
            self._node.spawn(self._play_levels(deals))
        self._wanted_at[deals.id] = self._node.clock()

    async def _play_levels(self, deals: Deals) -> None:
        try:
            known = await self.store.bot_parts(deals.id)
            for level in self.duplicate_of(deals.game).levels:
                if len(known.get(level, ())) < deals.parts:
                    await self._play(deals, level)
        except (TooMany, Unavailable):
            # The next look at the results starts them again.
            pass
        finally:
            del self._wanted_at[deals.id]

    def _is_wanted(self, deals: Deals) -> bool:
        now = self._node.clock()
        if now < self._wanted_at[deals.id] + WANTED_S or (deals.day and deals.is_open(now)):
            return True
        if any(room.viewers and room.table.terms.deal_set == deals.id for room in self._hall.rooms.values()):
            self._wanted_at[deals.id] = now
            return True
        return False

    async def _play(self, deals: Deals, level: str) -> None:
        """At a table that is never stored. Its moves are agreed, so after a restart it goes the same way."""
        node = self._node
        table = node.opening(deals.id, self._opening(deals, BOT_SEAT)).after
        between_parts = [table]
        while table.turns and self._is_wanted(deals):
            seat, scored = next(iter(table.turns)), len(table.part_totals)
            move = await (
                bot_moves.choose(node, table, seat, Urgency.REST) if seat else self._own_move(table, level)
            )
            _, table = node.steps(table, [events.Move(seat, move, "bot")])[-1]
            if len(table.part_totals) > scored:
                between_parts.append(table)
                (gain,) = await self._gains(between_parts[-2:])
                await self.store.add_bot_part(deals.id, level, scored, Part(table.part_scores[scored], gain))

    async def _own_move(self, table: Table, level: str) -> Any:
        node, duplicate = self._node, self.duplicate_of(table.game_name)
        think = partial(node.think, Urgency.REST, duplicate.best_effort, table.state, level)
        return await self.store.agreed_move(table.id, f"{level} {table.moves_made[0]}", think)

    async def _gains(self, between_parts: Sequence[Table]) -> list[int]:
        """What each part did to the outlook, or where the game has none, its score."""
        first, last = between_parts[0], between_parts[-1]
        if not (last.game.duplicate and (outlook := last.game.duplicate.outlook)):
            return last.part_scores[len(first.part_totals) :]
        outlooks = [await self._node.think(Urgency.REST, outlook, table.state) for table in between_parts]
        return [after - before for before, after in pairwise(map(round, outlooks))]
