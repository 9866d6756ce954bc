"""Each player's results in the lessons."""

from sqlalchemy import Boolean, Column, Connection, Double, Integer, Table, Text, delete, or_, select, update

from cardhall.spades.coach.lessons.progress import Result
from cardhall.store.database import Database
from cardhall.store.players import lock_player
from cardhall.store.schema import metadata, player_column

lesson_results = Table(
    "lesson_results",
    metadata,
    player_column(primary_key=True),
    Column("lesson", Text, primary_key=True),
    Column("course", Text, nullable=False),
    # As it was at the first answer, so that a new edition of the lessons leaves ratings alone.
    Column("difficulty", Integer, nullable=False),
    Column("solved_first", Boolean, nullable=False),
    Column("solved", Boolean, nullable=False),
    Column("first_at", Double, nullable=False),
    Column("last_at", Double, nullable=False),
)


class LessonStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def results(self, player_id: str) -> list[Result]:
        query = select(*lesson_results.c[tuple(Result.__annotations__)]).filter_by(player_id=player_id)
        return await self._database.rows(query.order_by("first_at", "lesson"))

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
        await self._database.execute(delete(lesson_results).filter_by(player_id=player_id))


def keep_solved(connection: Connection, guest_id: str, account_id: str) -> None:
    """Where both have tried a lesson the account's result stands, but what the guest solved stays solved."""
    solved = select(lesson_results.c.lesson).filter_by(player_id=guest_id, solved=True).correlate(None)
    own = update(lesson_results).filter_by(player_id=account_id)
    connection.execute(own.where(lesson_results.c.lesson.in_(solved)).values(solved=True))
