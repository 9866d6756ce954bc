"""The server under load, and what it costs to run."""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryDirectory

import psutil

from cardhall.i18n import Refusal

STOP_S = 10


class Target:
    """Memory and processor time are known only for a server that the test started, and are 0 otherwise."""

    def __init__(self, url: str, pid: int | None = None) -> None:
        self.url = url.rstrip("/")
        self._process = psutil.Process(pid) if pid else None

    def rss_mb(self) -> float:
        return self._total(lambda process: process.memory_info().rss) / 2**20

    def cpu_seconds(self) -> float:
        return self._total(lambda process: sum(process.cpu_times()[:2]))

    def _total(self, measure: Callable[[psutil.Process], float]) -> float:
        """Over the server and all the processes that it has started."""
        total = 0.0
        if self._process:
            with suppress(psutil.Error):
                for process in (self._process, *self._process.children(recursive=True)):
                    total += measure(process)
        return total


@contextmanager
def own_server(database: str | None, workers: int) -> Iterator[Target]:
    # The operator's own settings must not point this server at a real hall.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("CARDHALL_")}
    if database:
        environment["CARDHALL_DATABASE"] = database
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with TemporaryDirectory(prefix="cardhall-load-") as folder:
        command = [sys.executable, "-m", "cardhall", "serve", "--port", "0", "--data", folder]
        command += ["--limit", "new_players_per_minute=1000000", "--workers", str(workers)]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = re.search(r"http://\S+", server.stdout.readline() if server.stdout else "")
                if address is None:
                    raise Refusal("load_server", cause="it did not start")
                yield Target(address.group(), server.pid)
            finally:
                # Killed outright, it would leave its workers' semaphores behind.
                server.terminate()
                with suppress(subprocess.TimeoutExpired):
                    server.wait(STOP_S)
                server.kill()
