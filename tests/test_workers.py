import os
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor

import psutil
import pytest

from cardhall.workers import Pool
from tests.support.server import wait_for


def test_stopping_kills_a_busy_process_and_fails_its_jobs():
    with Pool(1) as pool:
        process = pool.submit(os.getpid).result(60)
        jobs = [pool.submit(time.sleep, 200) for _ in range(6)]
    assert not psutil.pid_exists(process)
    assert all(isinstance(job.exception(60), BrokenExecutor) for job in jobs)


def test_a_busy_worker_ends_when_its_parent_is_killed():
    script = """
import os, time
from cardhall.workers import Pool
worker = Pool(1)
process = worker.submit(os.getpid).result()
job = worker.submit(time.sleep, 200)
print(process, flush=True)
job.result()
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()

    def has_ended():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(has_ended)


def test_a_pool_kills_its_processes_when_a_map_is_abandoned():
    with Pool(1) as pool:
        process = pool.submit(os.getpid).result(60)
        with pytest.raises(TypeError):
            list(pool.map(time.sleep, ["no number", *[200] * 20]))
    assert not psutil.pid_exists(process)


def end_a_child():
    with subprocess.Popen([sys.executable, "-c", "import time; time.sleep(50)"]) as child:
        child.terminate()
        return child.wait(30)


def test_a_program_that_a_worker_starts_can_be_terminated():
    with Pool(1) as pool:
        assert pool.submit(end_a_child).result(60) != 0
