"""The routes for challenges: a private set of deals, under any rules, for whoever has its link."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

from annotated_types import Interval
from sqlalchemy import Connection
from typing_extensions import TypedDict

from cardhall.api.company import qr_code
from cardhall.api.routes import Created, File, Short, route
from cardhall.api.spreadsheets import spreadsheet
from cardhall.features.duplicate.routes.results import Results, Top
from cardhall.features.duplicate.rules import comparison
from cardhall.features.duplicate.rules.deals import Deals
from cardhall.features.duplicate.service import DealSets
from cardhall.features.duplicate.storage import standings
from cardhall.features.duplicate.storage.deal_sets import ChallengeListing
from cardhall.hall.errors import Forbidden, Missing
from cardhall.hall.hall import new_id
from cardhall.hall.players import Player
from cardhall.hall.text import required_line
from cardhall.hall.timing import Pace
from cardhall.server.feature import Services

TITLE_LENGTH = 60
HOUR_S = 60 * 60


class Challenges(TypedDict):
    challenges: list[ChallengeListing]


class ChallengeRoutes:
    def __init__(self, services: Services, sets: DealSets, results: Results) -> None:
        self._services, self._clock = services, services.clock
        self._sets, self._store, self._results = sets, sets.store, results

    @route("POST /api/challenges", rate="tables")
    async def create(
        self,
        me: Player,
        *,
        game: Short,
        title: str,
        rules: Any = None,
        parts: Annotated[int, Interval(ge=1, le=24)] | None = None,
        hours: Annotated[float, Interval(ge=1, le=720)] | None = None,
        club: Short | None = None,
    ) -> Created:
        """With a `club`, it is for that club's members."""
        if club is not None:
            await self._services.store.players.require_member(club, me)
        self._services.hall.game_named(game)
        line = required_line(title, TITLE_LENGTH, "title")
        setup, parts = await self._sets.shuffle(game, {} if rules is None else rules, parts)
        self._services.rates.challenges.charge(me.id)
        now = self._clock()
        deals = Deals(new_id(), game, setup, parts, None, now + hours * HOUR_S if hours else None, club)
        await self._store.add_challenge(deals, me.id, line, now)
        return {"id": deals.id}

    @route("GET /api/challenges")
    async def own(self, me: Player) -> Challenges:
        return {"challenges": await self._store.challenges_of(me.id, self._clock())}

    @route("GET /api/challenges/{set_id}", polled=True, large=True)
    async def results(
        self, me: Player | None, language: str, set_id: str, top: Top | None = None
    ) -> comparison.DealSet:
        return await self._results.of(await self._challenge(set_id, me), me, language, top)

    @route("POST /api/challenges/{set_id}/tables", rate="tables")
    async def play(self, me: Player, set_id: str, *, pace: Pace = "normal") -> Created:
        return {"id": await self._sets.table_for(await self._challenge(set_id, me), me.id, pace)}

    @route("POST /api/challenges/{set_id}/close")
    async def close(self, me: Player, set_id: str) -> None:
        made = await self._store.challenge((await self._challenge(set_id, me)).id)
        if made is None or made.owner_id != me.id:
            raise Forbidden("owner_only")
        await self._store.close(set_id, self._clock())

    @route("GET /api/challenges/{set_id}/qr.svg")
    async def link(self, me: Player | None, set_id: str) -> File[bytes]:
        return await self._services.scheduler.think(
            qr_code, self._results.share_url(await self._challenge(set_id, me))
        )

    @route("GET /api/challenges/{set_id}/results.csv")
    async def as_spreadsheet(self, me: Player | None, set_id: str) -> File[bytes]:
        """Each hand has a column once the reader has played them all, or the challenge has closed."""
        deals = await self._challenge(set_id, me)
        by_part = not deals.is_open(self._clock()) or bool(
            me and await self._store.has_finished(set_id, me.id)
        )
        name = f"cardhall-challenge-{set_id[:8]}.csv"
        return await self._services.read_at_length(lambda c: spreadsheet(name, _rows(c, deals, by_part)))

    async def _challenge(self, set_id: str, reader: Player | None) -> Deals:
        deals = await self._results.stored(set_id, reader)
        if deals.day:
            raise Missing("no_such_deals")
        return deals


def _rows(connection: Connection, deals: Deals, by_part: bool) -> Iterator[Sequence[object]]:
    finishers = standings.finishers(connection, deals)
    parts = standings.parts_of_set(connection, deals) if by_part else {}
    yield ["name", "rank", "guest", "score", *(range(1, deals.parts + 1) if by_part else ())]
    for (name, guest, score, table), row in zip(
        finishers, comparison.standings(finishers, None), strict=True
    ):
        yield [name, row["rank"], int(guest), score, *parts.get(table, ())]
