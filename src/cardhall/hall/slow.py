"""How slow work is asked for. A server's scheduler carries it out, and a device does it on the spot."""

from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

T = TypeVar("T")

MOST_PRICE_S = 60


class Urgency(IntEnum):
    TABLE = 0
    """A table is waiting."""
    HINT = 1
    """Someone is waiting in the middle of a game, to begin one, or to print one."""
    REST = 2


class Asker(NamedTuple):
    name: str = ""
    """A player's id, an address where nobody is signed in, or nothing for the hall itself."""
    gone: Callable[[], Awaitable[None]] | None = None
    """In a request: returns when its sender has hung up."""


HALL = Asker()
ASKER = ContextVar("asker", default=HALL)
"""Whose share slow work comes out of."""


@dataclass(frozen=True)
class Job(Generic[T]):
    """Work for another process. A method marked *slow* may return one in place of its answer."""

    work: Callable[..., Any]
    arguments: tuple[Any, ...]
    price_s: float
    """About how much processor time it takes."""
    warm_up: Callable[[], object] | None = None
    """What a process must have run first. A job goes to one that has, if any is free."""
    portable: bool = False
    """It may be sent to a cluster."""
    then: Callable[[Any], T] | None = None
    """Makes the answer from what `work` returns, back in this process."""
    instead: Callable[[], T] | None = None
    """A lesser answer, for when the job fails or takes longer than `patience_s`."""
    patience_s: float | None = None
    linger_s: float = 0
    """How long it is kept after its last asker has left. Meanwhile an equal job shares its result."""


class Scheduler(Protocol):
    async def think(
        self, work: Callable[..., T | Job[T]], /, *arguments: Any, urgency: Urgency = Urgency.REST
    ) -> T:
        """Runs `work` off the event loop, and then any job that it returns."""

    def ahead_of(self, asker: str) -> int:
        """How many people are served before this one's next job."""


def finished(answer: T | Job[T]) -> T:
    """Does the job here and now, if it is one."""
    if not isinstance(answer, Job):
        return answer
    result = answer.work(*answer.arguments)
    return cast(T, answer.then(result) if answer.then else result)


class OnTheSpot:
    """The scheduler of a hall with one player and no threads."""

    async def think(
        self, work: Callable[..., T | Job[T]], /, *arguments: Any, urgency: Urgency = Urgency.REST
    ) -> T:
        return finished(work(*arguments))

    def ahead_of(self, asker: str) -> int:
        return 0
