"""Fails any test in which one request commits twice, since a crash or a full disk could part the two.

A route that changes tables and rows of its own uses `Hall.together`, or one of the store's hooks.
"""

import asyncio
import sys
from weakref import WeakKeyDictionary

from cardhall.api.routes import Endpoint
from cardhall.store.database import Database
from cardhall.store.log import Log

STANDING_ALONE = {
    "_end_rematch": "the next look at the table ends the offer",
    "add_daily": "a day's deals are everyone's, whoever asked first",
    "add_tally": "a cache",
    "keep_gains": "a cache",
    "keep_record": "a cache",
    "note_online": "it is written again every half minute",
}
"""Functions whose write is right whether or not the rest of the request is stored, with the reason."""

_by_request = WeakKeyDictionary()


def watch():
    answer = Endpoint.answer

    async def counted(endpoint, *request):
        writers = _by_request[asyncio.current_task()] = []
        reply = await answer(endpoint, *request)
        assert len(writers) <= 1, f"{endpoint.route.path} commits in {writers}"
        return reply

    Endpoint.answer = counted
    Database.write, Log.append = _noted(Database.write, lambda _: True), _noted(Log.append, bool)


def _noted(write, is_stored):
    async def noted(*arguments):
        frame, callers = sys._getframe(1), []
        while frame:
            frame, callers = frame.f_back, [*callers, frame.f_code.co_name]
        result = await write(*arguments)
        if is_stored(result) and not STANDING_ALONE.keys() & callers:
            _by_request.get(asyncio.current_task(), []).append(callers[:3])
        return result

    return noted
