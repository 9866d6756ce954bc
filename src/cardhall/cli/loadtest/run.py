"""A benchmark of the server: many tables of Spades at once, over real WebSockets.

Tables begin at random points of a game, so that a short run meets its share of deals, long score sheets and
endings. A table whose game ends starts another.
"""

import asyncio
import gc
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from random import Random
from typing import Any

from cardhall.cli.loadtest.api import Api
from cardhall.cli.loadtest.players import CLOCK_S, MOVE_TIMEOUT_S, Party, sample_records
from cardhall.cli.loadtest.tally import Costs, Plan, Tally, combined
from cardhall.cli.loadtest.target import Target, own_server
from cardhall.cli.loadtest.visitors import VISIT_RULES, Visitor
from cardhall.hall.adapter import Json
from cardhall.i18n import Refusal
from cardhall.server.address import allow_many_sockets
from cardhall.spades import Rules

SEATING_AT_ONCE = 8
SEATING_S = 60
SEATING_S_PER_TABLE = 0.25
SAMPLE_S = 2


def measure(
    plan: Plan, url: str | None, database: str | None, workers: int, progress: Callable[[float, float], None]
) -> dict[str, Any]:
    if url and database:
        raise Refusal("load_url_and_database")
    if workers > 1 and not database:
        raise Refusal("workers_need_postgresql")
    allow_many_sockets()
    server = nullcontext(Target(url)) if url else own_server(database, workers)
    with server as target, asyncio.Runner(loop_factory=_new_loop) as runner:
        return runner.run(_measure(plan, target, progress))


async def _measure(plan: Plan, target: Target, progress: Callable[[float, float], None]) -> dict[str, Any]:
    api, tally = Api(target.url), Tally(plan)
    if plan.mix:
        parties: Sequence[Party] = (
            visitors := [Visitor(api, plan, tally, number) for number in range(plan.tables)]
        )
        await _seat(parties, sample_records(VISIT_RULES, 40), progress)
        await visitors[-1].warm_up()
    else:
        parties = [Party(api, plan, tally, Random(number)) for number in range(plan.tables)]
        await _seat(parties, sample_records(Rules(), 4), progress)
    # The generator's own pauses would be counted against the server.
    gc.disable()
    playing = [asyncio.create_task(party.play()) for party in parties]
    await asyncio.sleep(plan.interval)
    tally.begin()
    costs = [await _costs(plan, target, tally, number, progress) for number in range(plan.runs)]
    finished, stuck = await asyncio.wait(playing, timeout=2 * MOVE_TIMEOUT_S)
    await asyncio.gather(*finished)
    tally.runs[-1].errors += len(stuck)
    return combined(
        [run.report(plan) | cost.report(plan, run) for run, cost in zip(tally.runs, costs, strict=True)]
    )


async def _costs(
    plan: Plan, target: Target, tally: Tally, number: int, progress: Callable[[float, float], None]
) -> Costs:
    """Watches memory and processor time until that run ends."""
    cpu_before, own_cpu_before, memory = target.cpu_seconds(), time.process_time(), 0.0
    while (left := tally.begins_at + (number + 1) * plan.seconds - time.perf_counter()) > 0:
        await asyncio.sleep(min(left, SAMPLE_S))
        memory = max(memory, target.rss_mb())
        progress(time.perf_counter() - tally.begins_at, plan.runs * plan.seconds)
    return Costs(memory, target.cpu_seconds() - cpu_before, time.process_time() - own_cpu_before)


async def _seat(
    parties: Sequence[Party], records: Sequence[Json], progress: Callable[[float, float], None]
) -> None:
    unseated = list(parties)
    allowed_s = min(SEATING_S + SEATING_S_PER_TABLE * len(parties), 0.9 * CLOCK_S)

    async def seat_next() -> None:
        while unseated:
            await unseated.pop().sit_down(records)
            progress(len(parties) - len(unseated), len(parties))

    try:
        await asyncio.wait_for(asyncio.gather(*(seat_next() for _ in range(SEATING_AT_ONCE))), allowed_s)
    except TimeoutError as error:
        raise Refusal("load_seating", seconds=round(allowed_s), left=len(unseated)) from error


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()
