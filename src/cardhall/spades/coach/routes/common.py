"""What the coach's routes share: the services that they reach, and how they keep work off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future
from typing import Any, Protocol, TypeVar, cast

import orjson
from fastapi import Response

from cardhall.hall.errors import Unavailable
from cardhall.server.bodies import Body
from cardhall.server.context import Services
from cardhall.spades.coach.analysis.service import Coach
from cardhall.spades.coach.study.storage import CoachStore

T = TypeVar("T")


class Answer(Body):
    """A null move gives up."""

    move: Any


class _HasCoach(Protocol):
    """The part of the Spades adapter that these routes use."""

    coach: Coach


def coach_of(services: Services) -> Coach:
    return cast(_HasCoach, services.games["spades"]).coach


def reviews_of(services: Services) -> CoachStore:
    return CoachStore(services.store.database)


async def built_aside(services: Services, build: Callable[..., object], *arguments: Any) -> Response:
    """Builds and encodes a reply out of the caller's share. A long game's would hold up every table."""
    body = await services.background.thread(lambda: orjson.dumps(build(*arguments)))
    return Response(body, media_type="application/json")


async def run_search(submit: Callable[..., Future[T]], *arguments: Any) -> T:
    """Submits on a thread, since the first job starts a process."""
    answer = await asyncio.to_thread(submit, *arguments)
    try:
        # Another request may be waiting for the same answer.
        return await asyncio.shield(asyncio.wrap_future(answer))
    except BrokenExecutor as error:
        raise Unavailable("busy") from error
