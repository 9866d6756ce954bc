"""The routes that playing needs, on a server or a device: checking a ruleset, and reviewing a game."""

from typing import Any, cast

from cardhall.api.routes import Aside, route
from cardhall.burst.hosting import wire
from cardhall.burst.hosting.adapter import Burst
from cardhall.burst.rules.example import example
from cardhall.burst.rules.places import place_name
from cardhall.burst.rules.ruleset_file import read_ruleset
from cardhall.hall.hall import Hall
from cardhall.hall.players import Player
from cardhall.i18n import Refusal


class PlayRoutes:
    def __init__(self, hall: Hall, burst: Burst, aside: Aside) -> None:
        self._hall, self._burst, self._aside = hall, burst, aside

    @route("POST /api/burst/check")
    async def check(self, language: str, *, rules: Any = "standard") -> wire.Checked:
        return await self._aside(check_draft, rules, language)

    @route("GET /api/burst/tables/{table_id}/review")
    async def review(self, me: Player, table_id: str) -> wire.Review:
        table = await self._hall.table_to_review(table_id, me)
        if table.game is not self._burst:
            raise Refusal("burst_other_game")
        if table.state is None:
            raise Refusal("burst_not_over")
        return await self._aside(self._burst.review, table.state)


def check_draft(draft: object, language: str) -> wire.Checked:
    """`draft` may also be the name of a preset."""
    try:
        rules = read_ruleset(draft)
    except Refusal as refusal:
        # The place is named by its track anyway, so the wrapper that adds the track's id is dropped.
        fault = cast(Refusal, refusal.values.get("fault", refusal))
        place = str(fault.values.get("place", ""))
        fault.values["place"] = place_name(place, draft, language)
        return {
            "fault": {"place": place, "message": fault.message(language).encode(errors="replace").decode()}
        }
    moments = [cast(wire.Moment, moment._asdict()) for moment in example(rules, language)]
    return {"rules": cast(wire.Rules, rules.to_json()), "example": moments}
