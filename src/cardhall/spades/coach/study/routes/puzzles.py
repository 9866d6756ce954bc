"""A player's own mistakes, posed again."""

import time
from typing import Annotated, Any, TypeAlias

from annotated_types import Interval

from cardhall.api.routes import route
from cardhall.hall.adapter import Json
from cardhall.hall.errors import Missing
from cardhall.hall.players import Player
from cardhall.hall.slow import Urgency
from cardhall.spades.coach.analysis import jobs, replay
from cardhall.spades.coach.analysis.answers import legal_move, option_for
from cardhall.spades.coach.analysis.decisions import Decision
from cardhall.spades.coach.analysis.wire import Option, Verdict
from cardhall.spades.coach.study.puzzles import rebased, reschedule, solves
from cardhall.spades.coach.study.storage import read_verdicts
from cardhall.spades.coach.study.studies import Studies, Study
from cardhall.spades.coach.study.wire import Attempt, NextPuzzle, Puzzle
from cardhall.spades.rules import move_json

Small: TypeAlias = Annotated[int, Interval(ge=0, lt=2**31)]


class PuzzleRoutes:
    def __init__(self, studies: Studies) -> None:
        self._open, self._store, self._aside = studies.open, studies.store, studies.aside

    @route("GET /api/coach/puzzles")
    async def next_puzzle(self, me: Player, early: bool = False) -> NextPuzzle:
        now, puzzle = time.time(), None
        if row := await self._store.next_puzzle(me.id, now, early):
            puzzle = await self._aside(_puzzle, await self._open(me, row["game_id"]), row)
        return NextPuzzle(**await self._store.puzzle_counts(me.id, now), puzzle=puzzle)

    @route("POST /api/coach/puzzles/{game_id}/{number}/{step}")
    async def answer(self, me: Player, game_id: str, number: Small, step: Small, *, move: Any) -> Attempt:
        """A null move gives up. Solving a puzzle before it is due does not advance it."""
        study, now = await self._open(me, game_id), time.time()
        row = await self._store.puzzle(study.key, number, step)
        if row is None:
            raise Missing("no_such_puzzle")
        judged = await self._store.verdicts(study.key, row["seat"], number)
        mistake = next(verdict for verdict in read_verdicts(judged[number]) if verdict["step"] == step)
        option = None if move is None else await self._option_for(study, mistake, move)
        solved = option is not None and solves(mistake, option)
        streak, due_at = row["streak"], row["due_at"]
        if not solved or (due_at is not None and due_at <= now):
            streak, due_at = reschedule(streak, solved, now)
        await self._store.update_puzzle(
            study.key, number, step, {"streak": streak, "due_at": due_at, "tried_at": now}
        )
        return Attempt(solved=solved, answer=option, verdict=mistake, streak=streak, due_at=due_at)

    async def _option_for(self, study: Study, mistake: Verdict, answer: object) -> Option:
        view = await self._aside(study.view, mistake["hand"], mistake["step"])
        assert view.ask is not None
        move = legal_move(view, answer)
        written = move_json(view.ask, move)
        if known := option_for(mistake["options"], written):
            return known
        decision = Decision(mistake["hand"], mistake["step"], view, move)
        fresh = await self._aside(jobs.verdict, decision, urgency=Urgency.HINT)
        option = option_for(fresh["options"], written)
        assert option is not None
        return rebased(option, fresh, mistake)


def _puzzle(study: Study, row: Json) -> Puzzle:
    number, step = row["hand"], row["step"]
    return {
        **replay.posed(replay.rewound(study.game, number, study.position(number, step))),
        "game": study.key.game_id,
        "hand": number,
        "step": step,
        "streak": row["streak"],
        "at": study.at,
        "players": study.players,
    }
