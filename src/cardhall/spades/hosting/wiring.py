"""What Spades adds to a server: its own routes, and the coach with what it stores."""

from sqlalchemy import Connection
from typing_extensions import TypedDict

from cardhall.api.home import Lines
from cardhall.hall.players import Player
from cardhall.server.feature import Feature, Services
from cardhall.spades.coach.analysis.routes import ExampleRoutes, TrackerRoutes
from cardhall.spades.coach.lessons.progress import rating_of
from cardhall.spades.coach.lessons.routes import LessonRoutes
from cardhall.spades.coach.lessons.storage import LessonStore, keep_solved, lesson_results
from cardhall.spades.coach.study import schema
from cardhall.spades.coach.study.routes.games import GameRoutes
from cardhall.spades.coach.study.routes.imports import ImportRoutes
from cardhall.spades.coach.study.routes.progress import ProgressRoutes
from cardhall.spades.coach.study.routes.puzzles import PuzzleRoutes
from cardhall.spades.coach.study.storage import CoachStore
from cardhall.spades.coach.study.studies import Studies
from cardhall.spades.hosting.routes import RulesRoutes
from cardhall.spades.hosting.scorepad import ScorepadRoutes


class Front(TypedDict):
    puzzles_due: int


class SpadesFeature(Feature):
    tables = (schema.studies, schema.verdicts, schema.puzzles, lesson_results)

    def routes(self, services: Services) -> list[object]:
        hall, aside, studies = services.hall, services.scheduler.think, Studies(services)
        return [
            RulesRoutes(),
            ScorepadRoutes(aside),
            TrackerRoutes(hall, aside),
            ExampleRoutes(hall),
            GameRoutes(studies),
            PuzzleRoutes(studies),
            ImportRoutes(studies),
            ProgressRoutes(studies),
            LessonRoutes(LessonStore(services.database), aside),
        ]

    async def front(self, services: Services, player: Player) -> Front:
        counts = await CoachStore(services.database).puzzle_counts(player.id, services.clock())
        return {"puzzles_due": counts["due"]}

    def guest_merged(self, connection: Connection, guest_id: str, account_id: str) -> None:
        keep_solved(connection, guest_id, account_id)
        super().guest_merged(connection, guest_id, account_id)

    async def export(self, services: Services, player: Player) -> Lines:
        results = await LessonStore(services.database).results(player.id)
        learnt = {"lessons": results, "puzzle_rating": rating_of(results)} if results else {}
        return {"coach": await CoachStore(services.database).export(player.id) | learnt}
