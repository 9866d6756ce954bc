"""Each player's results in the lessons."""

from typing import cast

from sqlalchemy import Connection, delete, or_, select

from cardhall.spades.coach.lessons.progress import Result
from cardhall.spades.coach.study.schema import lesson_results
from cardhall.spades.coach.study.storage import lock_player
from cardhall.store.database import Database


class LessonStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def results(self, player_id: str) -> list[Result]:
        """In the order first tried."""
        query = select(*lesson_results.c[tuple(Result.__annotations__)]).where(
            lesson_results.c.player_id == player_id
        )
        return cast(
            list[Result], await self._database.rows(query.order_by(*lesson_results.c["first_at", "lesson"]))
        )

    async def put(self, player_id: str, result: Result) -> None:
        """Of two first answers that race, the one stored first is rated."""
        add = self._database.insert(lesson_results).values({"player_id": player_id, **result})
        again = {"solved": or_(lesson_results.c.solved, add.excluded.solved), "last_at": result["last_at"]}

        def write(connection: Connection) -> None:
            if lock_player(connection, player_id):
                connection.execute(
                    add.on_conflict_do_update(index_elements=["player_id", "lesson"], set_=again)
                )

        await self._database.write(write)

    async def clear(self, player_id: str) -> None:
        statement = delete(lesson_results).where(lesson_results.c.player_id == player_id)
        await self._database.write(lambda connection: connection.execute(statement))
