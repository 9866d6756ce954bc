"""The coach's routes for one game: its replay and its review."""

from collections.abc import Mapping

from fastapi import APIRouter, Response

from cardhall.hall.adapter import Json
from cardhall.server.context import Context, Me, Services
from cardhall.spades.coach.analysis import replay
from cardhall.spades.coach.analysis.routes import TwoMoves, example_for
from cardhall.spades.coach.routes.common import built_aside, coach_of, reviews_of, run_search
from cardhall.spades.coach.study.puzzles import puzzles_from
from cardhall.spades.coach.study.review import Decision, checked_seat, decisions_of, summarise
from cardhall.spades.coach.study.routes.imports import SeatQuery
from cardhall.spades.coach.study.routes.studies import Study, open_study
from cardhall.spades.coach.study.statistics import tally
from cardhall.spades.coach.study.storage import LOSSES, read_verdicts
from cardhall.spades.coach.wire import Review, Studied, Verdict
from cardhall.spades.rules import Hand, write_record
from cardhall.spades.screen import score_sheets

router = APIRouter(prefix="/api/coach/games/{game_id}")


@router.get("")
async def game(game_id: str, context: Context, me: Me) -> Response:
    return await built_aside(context, _describe, await open_study(context, me, game_id))


def _describe(study: Study) -> Studied:
    game = study.game
    return {
        "id": study.key.game_id,
        "at": study.at,
        "players": study.players,
        "seat": study.seat,
        "first_seat": study.first_seat,
        "first_number": game.start.hand_number,
        "winner": game.winner,
        "practice": study.practice,
        "running": study.table is not None and study.table.status == "playing",
        "sheets": score_sheets(game),
        "record": write_record(game),
    }


@router.get("/hands/{number}")
async def hand(game_id: str, number: int, context: Context, me: Me) -> Response:
    shown = (await open_study(context, me, game_id)).hand(number)
    return await built_aside(context, lambda: {"frames": replay.frames(shown)})


@router.get("/review")
async def review(game_id: str, context: Context, me: Me, seat: SeatQuery = None) -> Response:
    """As far as it has been made."""
    study = await open_study(context, me, game_id)
    seat = _reviewed_seat(study, seat)
    return await built_aside(
        context, _review, study, seat, await reviews_of(context).verdicts(study.key, seat)
    )


def _review(study: Study, seat: int, judged: Mapping[int, str]) -> Review:
    verdicts = [verdict for hand in judged.values() for verdict in read_verdicts(hand)]
    pending = [number for number in range(1, len(study.game.hands) + 1) if number not in judged]
    return {**summarise(study.game, verdicts), "seat": seat, "pending": pending}


@router.post("/hands/{number}/review")
async def review_hand(
    game_id: str, number: int, context: Context, me: Me, seat: SeatQuery = None
) -> Response:
    """A review is asked for hand by hand, so it stops when nobody waits, and resumes on any node."""
    study = await open_study(context, me, game_id)
    hand, seat = study.hand(number), _reviewed_seat(study, seat)
    if judged := await reviews_of(context).verdicts(study.key, seat, number):
        return await built_aside(context, lambda: {"decisions": read_verdicts(judged[number])})
    decisions = await context.background.thread(_decisions, hand, number, seat)
    verdicts = await run_search(coach_of(context).review, decisions, me.id)
    await _store_verdicts(context, study, seat, number, verdicts)
    return await built_aside(context, lambda: {"decisions": verdicts})


@router.post("/hands/{number}/steps/{step}/example")
async def example(game_id: str, number: int, step: int, body: TwoMoves, context: Context, me: Me) -> Json:
    context.rates.hints.charge(me.id)
    study = await open_study(context, me, game_id)
    return await example_for(context, me, await context.background.thread(study.view, number, step), body)


def _reviewed_seat(study: Study, asked: int | None) -> int:
    return study.first_seat if asked is None else checked_seat(study.game.rules, asked)


def _decisions(hand: Hand, number: int, seat: int) -> tuple[Decision, ...]:
    return tuple(
        decision._replace(hand=number) for decision in decisions_of(replay.single_hand_game(hand), seat)
    )


async def _store_verdicts(
    services: Services, study: Study, seat: int, number: int, verdicts: list[Verdict]
) -> None:
    counts = tally(replay.single_hand_game(study.hand(number)), seat, verdicts)
    puzzles = puzzles_from(verdicts)
    row = {"seat": seat, "hand": number, "mistakes": len(puzzles)} | {
        name: counts.get(name, 0.0) for name in LOSSES
    }
    own = puzzles if seat == study.counted_seat else []
    await reviews_of(services).add_verdicts(study.key, row, verdicts, own, imported=study.table is None)
