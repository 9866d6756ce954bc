"""The coach's search, in two processes of its own: one for answers that someone waits on, one for reviews."""

import asyncio
import logging
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Future
from typing import Any, NamedTuple, TypeVar

from cardhall.hall.adapter import Json
from cardhall.hall.errors import TooMany, Unavailable
from cardhall.spades.bots.searcher import IDLE_S, warm_up
from cardhall.spades.coach.analysis import jobs
from cardhall.spades.coach.analysis.answers import legal_move
from cardhall.spades.coach.analysis.decisions import Decision
from cardhall.spades.coach.analysis.quick_hint import quick_hint
from cardhall.spades.coach.analysis.wire import Shown, Verdict, Worth
from cardhall.spades.rules import Hand, View
from cardhall.workers import Worker

T = TypeVar("T")

HINT_WAIT_S = 0.7
"""How long a hint waits for the search before it gives `strong`'s choice."""

MAX_WAITING = 16
MAX_FOR_ONE_PLAYER = 2
ANSWERS_KEPT = 64
"""Results that are cached, so that asking again costs no search."""

log = logging.getLogger(__name__)


class _Job(NamedTuple):
    asker: str | None
    answer: Future[Any]

    @property
    def failed(self) -> bool:
        return self.answer.done() and self.answer.exception() is not None


class SearchQueue:
    """A worker with a fair queue and a small cache. It may be called from many threads."""

    def __init__(self, worker: Worker) -> None:
        self.worker = worker
        self._lock = threading.Lock()
        self._jobs: dict[Hashable, _Job] = {}

    def submit(self, work: Callable[[Any], T], subject: Hashable, asker: str | None = None) -> Future[T]:
        """A job that is submitted again is not worked out again, unless it failed."""
        with self._lock:
            job = self._jobs.get((work, subject))
            if job is None or job.failed:
                self._make_room(asker)
                job = self._jobs[work, subject] = _Job(asker, self.worker.submit(work, subject))
            return job.answer

    async def answer(self, work: Callable[[Any], T], subject: Hashable, asker: str) -> T:
        """Submits on a thread, since the first job starts a process."""
        job = await asyncio.to_thread(self.submit, work, subject, asker)
        try:
            # Another request may be waiting for the same answer.
            return await asyncio.shield(asyncio.wrap_future(job))
        except BrokenExecutor as error:
            raise Unavailable("busy") from error

    def _make_room(self, asker: str | None) -> None:
        waiting = [job.asker for job in self._jobs.values() if not job.answer.done()]
        if asker is not None and waiting.count(asker) >= MAX_FOR_ONE_PLAYER:
            raise TooMany("coach_one_at_a_time")
        if len(waiting) >= MAX_WAITING:
            raise Unavailable("busy")
        answered = [key for key, job in self._jobs.items() if job.answer.done()]
        for key in answered[:-ANSWERS_KEPT]:
            del self._jobs[key]


class Coach:
    def __init__(self) -> None:
        self.hints = SearchQueue(Worker(niceness=2, idle_s=IDLE_S, warm_up=warm_up))
        self.reviews = SearchQueue(Worker(niceness=10, idle_s=IDLE_S, warm_up=warm_up))

    def hint(self, view: View) -> Json:
        """The search's advice, or while that is not ready `strong`'s choice with no figures.

        The search carries on meanwhile, so asking again soon brings the figures.
        """
        try:
            answer = self.hints.submit(jobs.hint, view)
            return answer.result(HINT_WAIT_S if self.hints.worker.warm else 0)
        except (TimeoutError, Unavailable, BrokenExecutor):
            pass
        except Exception:
            log.exception("The search failed, so the hint is strong's")
        return dict(quick_hint(view))

    async def review(self, decisions: tuple[Decision, ...], player_id: str) -> list[Verdict]:
        return await self.reviews.answer(jobs.judge, decisions, player_id)

    async def luck(self, hands: tuple[Hand, ...], side: int, player_id: str) -> list[Worth]:
        return await self.reviews.answer(jobs.luck, (hands, side), player_id)

    async def try_answer(self, decision: Decision, player_id: str) -> Verdict:
        return (await self.hints.answer(jobs.judge, (decision,), player_id))[0]

    async def example(self, view: View, move: object, best: object, player_id: str) -> Shown:
        """The two moves are as a player sent them."""
        question = view, legal_move(view, move), legal_move(view, best)
        return {"example": await self.hints.answer(jobs.example, question, player_id)}

    def close(self) -> None:
        self.hints.worker.stop()
        self.reviews.worker.stop()
