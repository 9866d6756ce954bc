"""The coach's search, in two processes of its own: one for answers that someone waits on, one for reviews."""

import logging
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import Any, NamedTuple, TypeVar

from cardhall import bots
from cardhall.bots.worker import new_pool, stop_pool, warm_up
from cardhall.coach.review import Decision, Verdict
from cardhall.hall.errors import TooMany, Unavailable
from cardhall.hall.game import Json
from cardhall.spades import View, move_json

T = TypeVar("T")

HINT_PATIENCE_S = 0.7
IDLE_S = 900
MOST_WAITING = 16
MOST_FOR_ONE_PLAYER = 2
ANSWERS_KEPT = 64

log = logging.getLogger(__name__)


class _Question(NamedTuple):
    asker: str | None
    answer: Future[Any]


class Analyst:
    """One process, which starts on first use and leaves when idle. It may be called from many threads."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._lock = threading.RLock()
        self._pool: ProcessPoolExecutor | None = None
        self._warming: Future[None] | None = None
        self._questions: dict[Hashable, _Question] = {}
        self._used_at = 0.0

    @property
    def warm(self) -> bool:
        warming = self._warming
        return warming is not None and warming.done()

    def start(self) -> ProcessPoolExecutor:
        with self._lock:
            self._used_at = time.monotonic()
            if self._pool is None:
                self._pool = new_pool(1, self._niceness)
                self._warming = self._pool.submit(warm_up)
                self._leave_if_idle(self._pool)
            return self._pool

    def ask(self, work: Callable[[Any], T], subject: Hashable, asker: str | None = None) -> Future[T]:
        """A question that is asked again is not worked out again."""
        with self._lock:
            asked = self._questions.get((work, subject))
            if asked is None or (asked.answer.done() and asked.answer.exception()):
                self._make_room(asker)
                asked = self._questions[work, subject] = _Question(asker, self._submit(work, subject))
            return asked.answer

    def stop(self) -> None:
        with self._lock:
            if self._pool is not None:
                stop_pool(self._pool)
            self._pool, self._warming, self._questions = None, None, {}

    def _make_room(self, asker: str | None) -> None:
        waiting = [asked.asker for asked in self._questions.values() if not asked.answer.done()]
        if asker is not None and waiting.count(asker) >= MOST_FOR_ONE_PLAYER:
            raise TooMany("coach_one_at_a_time")
        if len(waiting) >= MOST_WAITING:
            raise Unavailable("busy")
        answered = [key for key, asked in self._questions.items() if asked.answer.done()]
        for key in answered[:-ANSWERS_KEPT]:
            del self._questions[key]

    def _submit(self, work: Callable[[Any], T], subject: Hashable) -> Future[T]:
        try:
            return self.start().submit(work, subject)
        except BrokenExecutor:
            log.warning("The coach's process had died, and is started again")
            self.stop()
            return self.start().submit(work, subject)

    def _leave_if_idle(self, pool: ProcessPoolExecutor) -> None:
        with self._lock:
            if pool is not self._pool:
                return
            left = self._used_at + IDLE_S - time.monotonic()
            if left <= 0 and all(asked.answer.done() for asked in self._questions.values()):
                self.stop()
                return
            timer = threading.Timer(left if left > 0 else IDLE_S, self._leave_if_idle, [pool])
            timer.daemon = True
            timer.start()


class Coach:
    def __init__(self) -> None:
        self.quick = Analyst(niceness=2)
        self.patient = Analyst(niceness=10)

    def hint(self, view: View) -> Json:
        """The search's advice, or while that is not ready `strong`'s choice with no figures.

        The search carries on meanwhile, so asking again soon brings the figures.
        """
        assert view.ask is not None
        try:
            answer = self.quick.ask(_hint, view)
            return answer.result(HINT_PATIENCE_S if self.quick.warm else 0) | {"ready": True}
        except (TimeoutError, Unavailable, BrokenExecutor):
            pass
        except Exception:
            log.exception("The search failed, so the hint is strong's")
        best = move_json(view.ask, bots.choose("strong", view))
        return {"ask": view.ask.value, "best": best, "why": None, "options": [], "ready": False}

    def review(self, decisions: tuple[Decision, ...], player_id: str) -> Future[list[Verdict]]:
        return self.patient.ask(_judge, decisions, player_id)

    def try_answer(self, decision: Decision, player_id: str) -> Future[list[Verdict]]:
        return self.quick.ask(_judge, (decision,), player_id)

    def close(self) -> None:
        self.quick.stop()
        self.patient.stop()


def _hint(view: View) -> Json:
    from cardhall.coach.hint import hint

    return dict(hint(view))


def _judge(decisions: tuple[Decision, ...]) -> list[Verdict]:
    from cardhall.coach.verdict import judge

    return [judge(decision) for decision in decisions]
