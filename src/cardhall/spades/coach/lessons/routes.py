"""The courses, a player's progress through them, and their lessons."""

import time
from typing import Any, Protocol

from cardhall.api.routes import Aside, route
from cardhall.hall.players import Player
from cardhall.spades.coach.lessons import progress


class Results(Protocol):
    async def results(self, player_id: str) -> list[progress.Result]:
        """In the order first tried."""

    async def put(self, player_id: str, result: progress.Result) -> None: ...

    async def clear(self, player_id: str) -> None: ...


class LessonRoutes:
    def __init__(self, store: Results, aside: Aside) -> None:
        self._store, self._aside = store, aside

    @route("GET /api/coach/lessons")
    async def courses(self, me: Player) -> progress.Courses:
        return await self._aside(progress.all_courses, await self._store.results(me.id))

    @route("DELETE /api/coach/lessons")
    async def start_again(self, me: Player) -> None:
        await self._store.clear(me.id)

    @route("GET /api/coach/lessons/{course}/{number}")
    async def lesson(self, me: Player, course: str, number: int) -> progress.PosedLesson:
        return await self._aside(progress.pose, course, number, await self._store.results(me.id))

    @route("POST /api/coach/lessons/{course}/{number}")
    async def answer(self, me: Player, course: str, number: int, *, move: Any) -> progress.LessonAttempt:
        """A null move gives up."""
        results = await self._store.results(me.id)
        attempt, result = await self._aside(progress.answer, course, number, move, results, time.time())
        await self._store.put(me.id, result)
        return attempt
