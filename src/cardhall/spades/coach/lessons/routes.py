"""The courses, a player's progress through them, and their lessons."""

import time

from fastapi import APIRouter, Response

from cardhall.hall.adapter import Json
from cardhall.server.context import Context, Me, Services
from cardhall.spades.coach.lessons import progress
from cardhall.spades.coach.lessons.storage import LessonStore
from cardhall.spades.coach.routes.common import Answer, built_aside
from cardhall.spades.coach.wire import LessonAttempt

router = APIRouter(prefix="/api/coach/lessons")


def lesson_store(services: Services) -> LessonStore:
    return LessonStore(services.store.database)


@router.get("")
async def courses(context: Context, me: Me) -> Response:
    return await built_aside(context, progress.all_courses, await lesson_store(context).results(me.id))


@router.delete("")
async def start_again(context: Context, me: Me) -> Json:
    await lesson_store(context).clear(me.id)
    return {}


@router.get("/{course}/{number}")
async def lesson(course: str, number: int, context: Context, me: Me) -> Response:
    return await built_aside(
        context, progress.pose, course, number, await lesson_store(context).results(me.id)
    )


@router.post("/{course}/{number}", response_model=None)
async def answer(course: str, number: int, body: Answer, context: Context, me: Me) -> LessonAttempt:
    store = lesson_store(context)
    results = await store.results(me.id)
    attempt, result = await context.background.thread(
        progress.answer, course, number, body.move, results, time.time()
    )
    await store.put(me.id, result)
    return attempt
