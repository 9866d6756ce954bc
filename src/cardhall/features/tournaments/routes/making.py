"""The routes for planning a tournament, and for making it."""

from typing import Annotated, Any, Literal, TypeAlias

from annotated_types import Interval
from typing_extensions import TypedDict

from cardhall.api.routes import Created, Short, route
from cardhall.features.tournaments import storage
from cardhall.features.tournaments.routes.desk import Desk
from cardhall.features.tournaments.rules import advice, plans
from cardhall.features.tournaments.rules.model import Cards, Format, Plan, Tournament
from cardhall.features.tournaments.service import new_secret
from cardhall.hall.adapter import Setup
from cardhall.hall.errors import Forbidden
from cardhall.hall.hall import new_id
from cardhall.hall.players import Player
from cardhall.hall.slow import Urgency
from cardhall.hall.text import required_line
from cardhall.i18n import Phrase, Refusal

TITLE_LENGTH = 60

Moment: TypeAlias = Annotated[float, Interval(ge=10**9, le=4 * 10**9)]
Rounds: TypeAlias = Annotated[int, Interval(ge=1, le=plans.MOST_ROUNDS)]


class Advice(TypedDict):
    suggestions: list[advice.Suggestion]


class MakingRoutes(Desk):
    @route("POST /api/tournament-advice")
    async def advise(
        self,
        *,
        game: Short,
        people: Annotated[int, Interval(ge=2, le=512)],
        minutes: Annotated[float, Interval(ge=10, le=1440)],
        cards: Cards = "online",
        rules: Any = None,
    ) -> Advice:
        adapter, setup = self._services.hall.game_named(game), await self._setup(game, rules)
        shapes = plans.shapes(adapter, setup)
        lengths = dict.fromkeys(shapes, adapter.minutes(setup))
        if "duplicate" in shapes and adapter.duplicate:
            dealt, _ = adapter.duplicate.fix_chance(
                setup, advice.HANDS_A_ROUND, self._services.settings.random
            )
            lengths["duplicate"] = adapter.minutes(dealt)
        found = advice.suggestions(shapes, cards, people, minutes, lengths)
        return {"suggestions": found}

    @route("POST /api/tournaments", public=True, needs="account")
    async def create(
        self,
        me: Player,
        *,
        game: Short,
        title: str,
        format: Format,
        rules: Any = None,
        cards: Cards = "online",
        rounds: Rounds | None = None,
        playoff: Literal[0, 2, 4, 8] = 0,
        parts: Annotated[int, Interval(ge=1, le=12)] = advice.HANDS_A_ROUND,
        round_minutes: Annotated[float, Interval(gt=0, le=600)] | None = None,
        wait_minutes: Annotated[float, Interval(gt=0, le=14 * 1440)] = 5,
        absent: Literal["forfeit", "bot"] = "forfeit",
        clock: Annotated[float, Interval(ge=5, le=600)] = 60,
        starts_at: Moment | None = None,
        every_days: Annotated[int, Interval(ge=1, le=31)] | None = None,
        weekly: bool = False,
        club: Short | None = None,
        members_only: bool = False,
    ) -> Created:
        """Whoever makes it directs it."""
        title = required_line(title, TITLE_LENGTH, "title")
        if club is not None and await self._players.role_in(club, me) != "organiser":
            raise Forbidden("organiser_only")
        setup = await self._setup(game, rules)
        shape = plans.shapes(self._services.games[game], setup).get(format)
        if shape is None:
            raise Refusal("format_unfit", format=Phrase(f"format.{format}"))
        plan = Plan(
            format, *shape, cards=cards, rounds=rounds, playoff=playoff, parts=parts,
            round_minutes=round_minutes, wait_minutes=wait_minutes, absent=absent, clock=clock,
            every_days=every_days, weekly=weekly, members_only=members_only,
        )  # fmt: skip
        plans.check(plan, starts_at, club)
        self._services.rates.tournaments.charge(me.id)
        made = Tournament(
            new_id(),
            game,
            title,
            me.id,
            setup,
            plan,
            new_secret(),
            club,
            new_id() if weekly else None,
            starts_at,
        )
        await self._services.database.write(lambda connection: storage.add(connection, made, self._clock()))
        return {"id": made.id}

    async def _setup(self, game: str, rules: Any) -> Setup:
        hall = self._services.hall
        adapter, asked = hall.game_named(game), {"rules": {} if rules is None else rules}
        return await hall.node.think(Urgency.HINT, adapter.setup, asked, adapter.seat_counts[-1])
