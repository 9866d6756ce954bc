"""Spades with no server: every level that needs no search, a hint, the lessons and the scorepad."""

import time
from typing import Any

from cardhall.hall.adapter import Json
from cardhall.offline.routes import Call, DeviceGame, Routes
from cardhall.spades.coach.analysis import replay
from cardhall.spades.coach.analysis.quick_hint import quick_hint
from cardhall.spades.coach.lessons import progress
from cardhall.spades.hosting import answers
from cardhall.spades.hosting.adapter import Position, Spades

route = Routes()


class DeviceSpades(Spades):
    levels = tuple(level for level in Spades.levels if level != "master")

    def hint(self, state: Position, seat: int) -> Json:
        return dict(quick_hint(state.game.view(seat)))


@route("GET /api/spades/presets")
async def presets(_call: Call) -> object:
    return answers.presets()


@route("GET /api/spades/options")
async def options(_call: Call) -> object:
    return answers.options()


@route("POST /api/spades/score")
async def score(call: Call) -> object:
    return answers.score(call.body, call.language)


@route("POST /api/coach/tables/*/tracker")
async def tracker(call: Call, table_id: str) -> object:
    table = await call.hall.ask_help(table_id, call.me)
    return replay.tracker(table.state.game, call.body.get("hand"), call.body.get("played"))


@route("GET /api/coach/lessons")
async def courses(call: Call) -> object:
    return progress.all_courses(await _results(call))


@route("DELETE /api/coach/lessons")
async def start_again(call: Call) -> object:
    await call.storage.remember("lessons", [])
    return {}


@route(r"GET /api/coach/lessons/*/(\d+)")
async def lesson(call: Call, course: str, number: str) -> object:
    return progress.pose(course, int(number), await _results(call))


@route(r"POST /api/coach/lessons/*/(\d+)")
async def answer(call: Call, course: str, number: str) -> object:
    results = await _results(call)
    attempt, result = progress.answer(course, int(number), call.body["move"], results, time.time())
    by_lesson = {one["lesson"]: one for one in (*results, result)}
    await call.storage.remember("lessons", list(by_lesson.values()))
    return attempt


async def _results(call: Call) -> list[Any]:
    return await call.storage.recall("lessons") or []


GAME = DeviceGame(DeviceSpades, route)
