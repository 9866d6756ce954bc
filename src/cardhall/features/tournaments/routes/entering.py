"""The routes by which people are entered, replaced and withdrawn."""

from collections.abc import Sequence
from typing import Annotated, NotRequired

from annotated_types import Len, MaxLen
from typing_extensions import TypedDict

from cardhall.api.routes import Short, route
from cardhall.features.tournaments.routes.desk import Desk
from cardhall.features.tournaments.rules import entries, pasted
from cardhall.features.tournaments.rules.model import Entry, Person, Tournament
from cardhall.hall.errors import Forbidden
from cardhall.hall.players import Player
from cardhall.i18n import Refusal
from cardhall.store.players import MEMBERS


class Entered(TypedDict):
    id: NotRequired[str]
    """Of the entry, once it is made. For several, the last."""


class EnteringRoutes(Desk):
    @route("POST /api/tournaments/{tournament_id}/entries", public=True, needs="account")
    async def enter(
        self,
        me: Player,
        tournament_id: str,
        *,
        partner: Short | None = None,
        name: Short | None = None,
        names: str | None = None,
        players: Annotated[list[Short], Len(1, 2)] | None = None,
    ) -> Entered:
        """A player enters alone, or with a `partner`. The director enters a `name`, `names` or `players`."""
        if sum(given is not None for given in (partner, name, names, players)) > 1:
            raise Refusal("one_way_to_enter")
        if name is None and names is None and players is None:
            return await self._enter_own(me, tournament_id, partner)
        tournament = await self._to_direct(tournament_id, me)
        accounts, size = await self._accounts(tournament, me, players or ()), tournament.plan.entry_size
        if names is not None:
            new = pasted.read(names, size)
        else:
            new = [
                Entry("", tuple(Person(each.id) for each in accounts))
                if name is None
                else pasted.typed(name, size)
            ]
        known = await self._names([tournament], *accounts)
        after = await self._keeper.change(
            tournament_id, lambda now: entries.add(now, self._by(me), new, known)
        )
        return {"id": after.entries[-1].id}

    @route("DELETE /api/tournaments/{tournament_id}/asks", needs="account")
    async def take_back(self, me: Player, tournament_id: str) -> None:
        await self._to_see(tournament_id, me)
        await self._keeper.change(tournament_id, lambda now: entries.take_back_ask(now, me.id))

    @route("DELETE /api/tournaments/{tournament_id}/entries/{entry_id}", needs="account")
    async def withdraw(self, me: Player, tournament_id: str, entry_id: str) -> None:
        own = (await self._to_see(tournament_id, me)).entry_of(me.id)
        if own is None or own.id != entry_id:
            await self._to_direct(tournament_id, me)
        await self._keeper.change(tournament_id, lambda now: entries.withdraw(now, self._by(me), entry_id))

    @route("POST /api/tournaments/{tournament_id}/entries/{entry_id}/people", needs="account")
    async def substitute(
        self, me: Player, tournament_id: str, entry_id: str, *, place: int, name: Short, account: bool
    ) -> None:
        tournament = await self._to_direct(tournament_id, me)
        accounts = await self._accounts(tournament, me, [name] * account)
        new = Person(accounts[0].id) if account else Person(name=pasted.checked(name))
        known = await self._names([tournament], *accounts)
        await self._keeper.change(
            tournament_id, lambda now: entries.substitute(now, self._by(me), entry_id, place, new, known)
        )

    @route("POST /api/tournaments/{tournament_id}/order", needs="account")
    async def reorder(
        self, me: Player, tournament_id: str, *, order: Annotated[list[Short], MaxLen(256)]
    ) -> None:
        await self._direct(tournament_id, me, lambda now: entries.reorder(now, order))

    async def _enter_own(self, me: Player, tournament_id: str, partner: str | None) -> Entered:
        tournament = await self._to_see(tournament_id, me)
        if (await self._players.ties(me.id, [tournament.director or ""])).blocked_by:
            raise Forbidden("cannot_enter", name=me.name)
        others = [await self._players.by_name(partner)] if partner else []
        for other in others:
            await self._require_eligible(tournament, other)
        known, partner_id = await self._names([tournament], me, *others), others[0].id if others else None
        after = await self._keeper.change(
            tournament_id, lambda now: entries.enter(now, self._by(me), partner_id, known)
        )
        return {"id": own.id} if (own := after.entry_of(me.id)) else {}

    async def _accounts(self, tournament: Tournament, director: Player, names: Sequence[str]) -> list[Player]:
        accounts = [await self._players.by_name(name) for name in names]
        for account in accounts:
            await self._require_eligible(tournament, account)
            if (await self._players.ties(director.id, [account.id])).blocked_by:
                raise Forbidden("cannot_enter", name=account.name)
        return accounts

    async def _require_eligible(self, tournament: Tournament, player: Player) -> None:
        if (
            tournament.plan.members_only
            and await self._players.role_in(tournament.club, player) not in MEMBERS
        ):
            raise Forbidden("not_a_member", name=player.name)
