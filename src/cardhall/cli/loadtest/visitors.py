"""A simulated visitor: a ten-hand game against bots, a hint a hand, and then its review."""

import asyncio
import time
from random import Random

from cardhall.cli.loadtest.api import Api
from cardhall.cli.loadtest.link import Link
from cardhall.cli.loadtest.players import Party
from cardhall.cli.loadtest.tally import Plan, Run, Tally
from cardhall.hall.adapter import Json
from cardhall.spades import Rules, bots

HANDS, MOVES_A_HAND, VISIT_S = 10, 14, 900
VISIT_INTERVAL_S = VISIT_S / (HANDS * MOVES_A_HAND)
VISIT_RULES = Rules(target=10_000, max_hands=HANDS)
ONE_MASTER_IN = 10
ASK_AGAIN_S = 0.05


class Visitor(Party):
    def __init__(self, api: Api, plan: Plan, tally: Tally, number: int) -> None:
        super().__init__(api, plan, tally, Random(number))
        self._level = bots.DEFAULT_LEVEL if number % ONE_MASTER_IN else "master"
        self._moves = self._random.randrange(MOVES_A_HAND)
        self._shown_at, self._seq = 0.0, 0

    async def warm_up(self) -> None:
        """Returns once the search has been compiled, so that a hall's first minute is not what is timed."""
        await self._hint()

    def _terms(self, start: Json | None) -> Json:
        # Real visitors wait for the bots' pauses, which would not fit in a quickened visit.
        pace = "normal" if self._plan.interval >= VISIT_INTERVAL_S else "instant"
        return {"seats": ["me", *[self._level] * 3], "pace": pace} | (
            {} if start else {"rules": VISIT_RULES.to_json()}
        )

    def _link(self, url: str, token: str) -> Link:
        self._seq = 0
        return Link(url, token, self._check, self._note)

    def _note(self, shown: Json) -> None:
        cause, is_new, self._seq = shown["cause"], shown["seq"] > self._seq, shown["seq"]
        if is_new and cause.get("by") == "person":
            self._shown_at = time.perf_counter()
        elif is_new and cause.get("by") == "bot" and self._level == "master":
            run = self._run()
            run.masters_moves += 1
            run.weakened += bool(cause.get("level"))

    def _answered_at(self) -> float:
        return self._shown_at

    def _run(self) -> Run:
        """What happens outside the timed runs is counted nowhere."""
        now, tally = time.perf_counter(), self._tally
        return tally.run_at(now) if tally.begins_at <= now < tally.ends_at else Run()

    async def _move(self, due: float) -> None:
        self._moves += 1
        if self._moves % MOVES_A_HAND == 0:
            run, asked = self._run(), time.perf_counter()
            await self._hint()
            run.hints.append(time.perf_counter() - asked)
            due += run.hints[-1]
        await super()._move(due)

    async def _hint(self) -> None:
        """Asks until it has its figures."""
        path = f"/api/tables/{self._links[0].table['id']}/hint"
        while not (await self._api.post(path, self._tokens[0]))["ready"]:
            await asyncio.sleep(ASK_AGAIN_S)

    async def _after_game(self, due: float) -> float:
        shown = self._links[0].table
        for hand in range(1, len(shown["view"]["sheets"]) + 1):
            run, asked = self._run(), time.perf_counter()
            if asked >= self._tally.ends_at:
                break
            await self._api.post(f"/api/coach/games/{shown['id']}/hands/{hand}/review", self._tokens[0])
            run.hands_reviewed += 1
            run.first_hands += [time.perf_counter() - asked] * (hand == 1)
        await self._new_table(None)
        return time.perf_counter()
