import asyncio

import pytest

from cardhall.hall.errors import TooMany, Unavailable
from cardhall.hall.slow import Asker, Urgency
from cardhall.server.scheduler import lane as lanes
from cardhall.server.scheduler.lane import Lane, Slots

pytestmark = pytest.mark.anyio


async def job(lane, name, served, urgency=Urgency.REST):
    async with lane.turn(Asker(name, gone=asyncio.Event().wait), urgency):
        await asyncio.sleep(0)
        served.append(name)


async def test_a_newcomer_waits_for_one_job_of_a_greedy_askers():
    lane, served = Lane(Slots(1)), []
    await asyncio.gather(*(job(lane, name, served) for name in ["greedy"] * 10 + ["ann", "bob"]))
    assert served[:4] == ["greedy", "ann", "bob", "greedy"]


async def test_a_waiting_table_comes_first_then_hints_then_the_rest():
    lane, served = Lane(Slots(1)), []
    await asyncio.gather(
        job(lane, "first", served), *(job(lane, each.name, served, each) for each in reversed(Urgency))
    )
    assert served == ["first", "TABLE", "HINT", "REST"]


async def test_someone_who_waits_knows_their_place_and_moves_up_when_another_leaves():
    lane = Lane(Slots(1))
    async with lane.turn(Asker("first"), Urgency.REST):
        waiting = [asyncio.create_task(job(lane, name, [])) for name in ("ann", "ann", "bob")]
        await asyncio.sleep(0)
        assert [lane.ahead_of(name) for name in ("first", "ann", "bob", "nobody")] == [0, 1, 2, 0]
        waiting[0].cancel()
        waiting[1].cancel()
        await asyncio.sleep(0)
        assert lane.ahead_of("bob") == 1
    await waiting[2]


async def test_only_the_asker_with_too_many_jobs_is_refused():
    lane, served = Lane(Slots(1)), []
    names = ["greedy"] * (lanes.MOST_FOR_ONE + 2) + ["ann"]
    *_, extra, anns = await asyncio.gather(
        *(job(lane, name, served) for name in names), return_exceptions=True
    )
    assert (type(extra), anns, len(served)) == (TooMany, None, len(names) - 1)


async def test_a_crowd_is_told_that_the_hall_is_busy_but_a_table_never_is():
    lane, served = Lane(Slots(1)), []
    crowd = [job(lane, str(number), served) for number in range(lanes.MOST_WAITING + 2)]
    *_, last, table = await asyncio.gather(
        *crowd, job(lane, "table", served, Urgency.TABLE), return_exceptions=True
    )
    assert (type(last), table) == (Unavailable, None)
    await job(lane, "late", served)
    assert served[-1] == "late"
