"""A player's own mistakes, posed again."""

import time
from typing import Annotated

from fastapi import APIRouter, Path

from cardhall.hall.adapter import Json
from cardhall.hall.errors import Missing
from cardhall.server.context import Context, Me, Services
from cardhall.spades.coach.analysis import replay
from cardhall.spades.coach.analysis.answers import legal_move, option_for
from cardhall.spades.coach.routes.common import Answer, coach_of, reviews_of, run_search
from cardhall.spades.coach.study.puzzles import rebased, reschedule, solves
from cardhall.spades.coach.study.review import Decision
from cardhall.spades.coach.study.routes.studies import Study, open_study
from cardhall.spades.coach.study.storage import read_verdicts
from cardhall.spades.coach.wire import Attempt, Option, Puzzle, Verdict
from cardhall.spades.rules import move_json

router = APIRouter(prefix="/api/coach/puzzles")

Small = Annotated[int, Path(ge=0, lt=2**31)]


@router.get("")
async def next_puzzle(context: Context, me: Me, early: bool = False) -> Json:
    now, reviews = time.time(), reviews_of(context)
    row = await reviews.next_puzzle(me.id, now, early)
    puzzle = None
    if row is not None:
        puzzle = await context.background.thread(_puzzle, await open_study(context, me, row["game_id"]), row)
    return await reviews.puzzle_counts(me.id, now) | {"puzzle": puzzle}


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


@router.post("/{game_id}/{number}/{step}", response_model=None)
async def answer(game_id: str, number: Small, step: Small, body: Answer, context: Context, me: Me) -> Attempt:
    """Solving a puzzle before it is due does not advance it."""
    study, reviews, now = await open_study(context, me, game_id), reviews_of(context), time.time()
    row = await reviews.puzzle(study.key, number, step)
    if row is None:
        raise Missing("no_such_puzzle")
    judged = await reviews.verdicts(study.key, row["seat"], number)
    mistake = next(verdict for verdict in read_verdicts(judged[number]) if verdict["step"] == step)
    option = None if body.move is None else await _option_for_answer(context, study, mistake, body.move)
    solved = option is not None and solves(mistake, option)
    streak, due_at = row["streak"], row["due_at"]
    if not solved or (due_at is not None and due_at <= now):
        streak, due_at = reschedule(streak, solved, now)
    await reviews.update_puzzle(
        study.key, number, step, {"streak": streak, "due_at": due_at, "tried_at": now}
    )
    return Attempt(solved=solved, answer=option, verdict=mistake, streak=streak, due_at=due_at)


async def _option_for_answer(services: Services, study: Study, mistake: Verdict, answer: object) -> Option:
    view = await services.background.thread(study.view, mistake["hand"], mistake["step"])
    assert view.ask is not None
    move = legal_move(view, answer)
    written = move_json(view.ask, move)
    if known := option_for(mistake["options"], written):
        return known
    decision = Decision(mistake["hand"], mistake["step"], view, move)
    [fresh] = await run_search(coach_of(services).try_answer, decision, study.key.player_id)
    option = option_for(fresh["options"], written)
    assert option is not None
    return rebased(option, fresh, mistake)
