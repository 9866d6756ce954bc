"""The coach's routes for one game: its replay and its review."""

from collections.abc import Mapping
from typing import Any

from cardhall.api.routes import route
from cardhall.hall.players import Player
from cardhall.hall.slow import Urgency
from cardhall.spades.coach.analysis import jobs, replay
from cardhall.spades.coach.analysis.decisions import decisions_in
from cardhall.spades.coach.analysis.wire import Shown, Verdict
from cardhall.spades.coach.study.puzzles import puzzles_from
from cardhall.spades.coach.study.review import checked_seat, summarise
from cardhall.spades.coach.study.routes.imports import SeatNumber
from cardhall.spades.coach.study.split import split
from cardhall.spades.coach.study.statistics import tally
from cardhall.spades.coach.study.storage import SUMS, read_verdicts
from cardhall.spades.coach.study.studies import Studies, Study
from cardhall.spades.coach.study.wire import Frames, Judged, Review, Split, Studied
from cardhall.spades.rules import write_record
from cardhall.spades.screen import score_sheets


class GameRoutes:
    def __init__(self, studies: Studies) -> None:
        self._open, self._store, self._aside = studies.open, studies.store, studies.aside

    @route("GET /api/coach/games/{game_id}", large=True)
    async def game(self, me: Player, game_id: str) -> Studied:
        return await self._aside(_describe, await self._open(me, game_id))

    @route("GET /api/coach/games/{game_id}/hands/{number}", large=True)
    async def hand(self, me: Player, game_id: str, number: int) -> Frames:
        return {"frames": await self._aside(replay.frames, (await self._open(me, game_id)).hand(number))}

    @route("GET /api/coach/games/{game_id}/review", public=True, large=True)
    async def review(self, me: Player, game_id: str, seat: SeatNumber | None = None) -> Review:
        """As far as it has been made."""
        study = await self._open(me, game_id)
        seat = _reviewed_seat(study, seat)
        return await self._aside(_review, study, seat, await self._store.verdicts(study.key, seat))

    @route("POST /api/coach/games/{game_id}/hands/{number}/review", public=True)
    async def review_hand(
        self, me: Player, game_id: str, number: int, seat: SeatNumber | None = None
    ) -> Judged:
        """A review is asked for hand by hand, so it stops when nobody waits, and resumes on any node."""
        study = await self._open(me, game_id)
        study.hand(number)
        seat = _reviewed_seat(study, seat)
        if judged := await self._store.verdicts(study.key, seat, number):
            return {"decisions": await self._aside(read_verdicts, judged[number])}
        verdicts = await self._aside(lambda: jobs.review(tuple(decisions_in(study.game, number, seat))))
        await self._keep(study, seat, number, verdicts)
        return {"decisions": verdicts}

    @route("GET /api/coach/games/{game_id}/luck", public=True, rate="hints")
    async def luck(self, me: Player, game_id: str, seat: SeatNumber | None = None) -> Split:
        study = await self._open(me, game_id)
        game, seating = study.game, study.game.rules.seating
        side = seating.side_of(_reviewed_seat(study, seat))
        stored = {each: await self._store.verdicts(study.key, each) for each in seating.seats}
        whole = {each: hands for each, hands in stored.items() if len(hands) == len(game.hands)}
        deals = await self._aside(jobs.luck, game.hands, side)
        return await self._aside(
            lambda: split(game, side, deals, {each: _read(whole[each]) for each in whole})
        )

    @route("POST /api/coach/games/{game_id}/hands/{number}/steps/{step}/example", rate="hints")
    async def example(
        self, me: Player, game_id: str, number: int, step: int, *, move: Any, best: Any
    ) -> Shown:
        view = await self._aside((await self._open(me, game_id)).view, number, step)
        return await self._aside(jobs.example, view, move, best, urgency=Urgency.HINT)

    async def _keep(self, study: Study, seat: int, number: int, verdicts: list[Verdict]) -> None:
        counts = tally(replay.single_hand_game(study.hand(number)), seat, verdicts)
        puzzles, losses = puzzles_from(verdicts), {name: counts.get(name, 0) for name in SUMS}
        row = {"seat": seat, "hand": number, "mistakes": len(puzzles)} | losses
        own = puzzles if seat == study.counted_seat else []
        await self._store.add_verdicts(study.key, row, verdicts, own, imported=study.table is None)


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


def _review(study: Study, seat: int, judged: Mapping[int, str]) -> Review:
    pending = [number for number in range(1, len(study.game.hands) + 1) if number not in judged]
    return {**summarise(study.game, _read(judged)), "seat": seat, "pending": pending}


def _read(judged: Mapping[int, str]) -> list[Verdict]:
    return [verdict for hand in judged.values() for verdict in read_verdicts(hand)]


def _reviewed_seat(study: Study, asked: int | None) -> int:
    return study.first_seat if asked is None else checked_seat(study.game.rules, asked)
