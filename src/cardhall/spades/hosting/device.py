"""Spades with no server: every level that needs no search, a hint, the lessons and the scorepad."""

from cardhall.hall.adapter import Json
from cardhall.offline.hall import DeviceGame, DeviceHall, at_once
from cardhall.offline.storage import DeviceStorage
from cardhall.spades.coach.analysis.quick_hint import quick_hint
from cardhall.spades.coach.analysis.routes import TrackerRoutes
from cardhall.spades.coach.lessons.progress import Result
from cardhall.spades.coach.lessons.routes import LessonRoutes
from cardhall.spades.hosting.adapter import Spades
from cardhall.spades.hosting.position import Position
from cardhall.spades.hosting.routes import RulesRoutes
from cardhall.spades.hosting.scorepad import ScorepadRoutes


class DeviceSpades(Spades):
    levels = tuple(level for level in Spades.levels if level != "master")

    def hint(self, state: Position, seat: int) -> Json:
        return dict(quick_hint(state.game.view(seat)))


class _KeptResults:
    def __init__(self, storage: DeviceStorage) -> None:
        self._storage = storage

    async def results(self, player_id: str) -> list[Result]:
        return await self._storage.recall("lessons") or []

    async def put(self, player_id: str, result: Result) -> None:
        by_lesson = {one["lesson"]: one for one in (*await self.results(player_id), result)}
        await self._storage.remember("lessons", list(by_lesson.values()))

    async def clear(self, player_id: str) -> None:
        await self._storage.remember("lessons", [])


def _routes(hall: DeviceHall) -> list[object]:
    return [
        RulesRoutes(),
        ScorepadRoutes(at_once),
        TrackerRoutes(hall, at_once),
        LessonRoutes(_KeptResults(hall.storage), at_once),
    ]


GAME = DeviceGame(DeviceSpades(), _routes)
