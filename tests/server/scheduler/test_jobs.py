"""The scheduler with real threads and processes."""

import asyncio
import os
import signal
import time
from contextlib import closing
from dataclasses import replace

import psutil
import pytest

from cardhall.hall.errors import TooMany, Unavailable
from cardhall.hall.slow import ASKER, MOST_PRICE_S, Asker, Job, Urgency
from cardhall.i18n import Refusal
from cardhall.server.scheduler import Scheduler, processes, processes_for, threads
from cardhall.server.scheduler.threads import Budget
from tests.support.server import wait_for

pytestmark = pytest.mark.anyio

WHO = Job(os.getpid, (), 0)
GIGABYTE = 2**30


@pytest.fixture
async def scheduler():
    with closing(Scheduler()) as made:
        yield made


async def ended(process):
    await asyncio.to_thread(wait_for, lambda: not psutil.pid_exists(process))


@pytest.mark.parametrize(
    ("cores", "gigabytes", "nodes", "expected"),
    [(16, 64, 1, 16), (16, 64, 4, 4), (16, 4, 1, 2), (1, 8, 1, 2), (8, 1, 1, 1)],
)
def test_the_pool_fits_the_cores_and_the_memory(cores, gigabytes, nodes, expected):
    assert processes_for(cores, gigabytes * GIGABYTE, nodes) == expected


async def test_a_job_past_the_limit_is_refused_with_its_price_and_never_begun(scheduler, tmp_path):
    with pytest.raises(Refusal, match=str(MOST_PRICE_S + 5)):
        await scheduler.run(Job(os.mkdir, (tmp_path / "begun",), MOST_PRICE_S + 5))
    assert not list(tmp_path.iterdir())


async def test_a_long_job_is_stopped_when_its_asker_hangs_up(scheduler):
    process, gone = await scheduler.run(WHO), asyncio.Event()
    ASKER.set(Asker("ann", gone.wait))
    asyncio.get_running_loop().call_later(0.1, gone.set)
    with pytest.raises(Unavailable):
        await scheduler.run(Job(time.sleep, (200,), 10))
    await ended(process)


async def test_a_job_whose_process_dies_is_done_by_another_which_leaves_when_idle(scheduler, monkeypatch):
    first = await scheduler.run(WHO)
    os.kill(first, signal.SIGKILL)
    monkeypatch.setattr(processes, "IDLE_S", 0.05)
    second = await scheduler.run(WHO)
    assert second != first
    await ended(second)


async def test_a_late_job_gets_its_lesser_answer_and_asking_again_brings_the_real_one(scheduler):
    job = Job(time.monotonic_ns, (), 0, instead=lambda: "lesser", patience_s=0, linger_s=60)
    assert await scheduler.run(job, Urgency.HINT) == "lesser"
    real = await scheduler.run(replace(job, patience_s=None), Urgency.HINT)
    assert await scheduler.run(job, Urgency.HINT) == real != "lesser"


async def test_a_warm_up_that_fails_twice_is_not_tried_again_at_once(scheduler, caplog):
    for _ in range(2):
        with pytest.raises(Unavailable):
            await scheduler.run(replace(WHO, warm_up=os.getenv))
    assert caplog.text.count("could not start") == 2


def test_past_the_allowance_an_asker_gets_only_their_share():
    now = [100.0]
    budget = Budget(0.1, 2, lambda: now[0])
    budget.spend("ann", 2)
    assert budget.delay("ann") == 0
    budget.spend("ann", 0.5)
    assert (budget.delay("ann"), budget.delay("bob")) == (5, 0)
    now[0] += 1000
    budget.spend("ann", 2)
    assert budget.delay("ann") == 0


async def test_work_that_ends_in_a_refusal_is_paid_for_too(monkeypatch):
    def work():
        until = time.thread_time() + 0.02
        while time.thread_time() < until:
            pass
        raise TooMany("too_fast", count=1)

    monkeypatch.setattr(threads, "ALLOWANCE_S", 0)
    ASKER.set(Asker("ann"))
    with closing(Scheduler()) as scheduler:
        started = time.monotonic()
        with pytest.raises(TooMany):
            await scheduler.think(work)
        assert await scheduler.think(time.monotonic) - started >= 0.02 / threads.SHARE
