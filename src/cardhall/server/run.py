"""Runs a hall until it is told to stop: as one node, or as several on one port."""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import uvicorn
from fastapi import FastAPI
from sqlalchemy import URL
from uvicorn.supervisors import Multiprocess

from cardhall.i18n import Refusal
from cardhall.server import address
from cardhall.server.app import Blueprint, create_app
from cardhall.server.handover import HandingProtocol, Handover
from cardhall.server.limits import MAX_MESSAGE_BYTES
from cardhall.server.settings import Settings
from cardhall.store.database import Database
from cardhall.store.location import sole_server

PING_S = 20
PONG_S = 10
KEEP_ALIVE_S = 130
"""Longer than Caddy's two minutes, or a proxy may send a request down a connection that is just closing."""
START_S = 120
HUNG_S = 30
"""A worker that does not answer its supervisor for this long is replaced."""

log = logging.getLogger(__name__)

Announce = Callable[[str, str], None]
"""Is given the server's address from this machine, and the address to share."""


def serve(blueprint: Blueprint, database_url: URL, announce: Announce) -> None:
    settings = blueprint.settings
    listener = address.listen(settings.host, settings.port)
    with listener, sole_server(database_url), closing(Database.open(database_url)) as database:
        database.compact()
        own_url, share_url = _urls(settings, listener)
        app = create_app(blueprint, database, share_url, partial(announce, own_url, share_url))
        _tune_process()
        # uvicorn raises the signal again once it has stopped, which would skip all clearing up.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            uvicorn.Server(_config(app, settings)).run([listener])


def serve_several(draw_up: Callable[[], Blueprint], database_url: URL, announce: Announce) -> None:
    """`draw_up` is pickled to each worker, and called there."""
    if database_url.drivername == "sqlite":
        raise Refusal("workers_need_postgresql")
    settings = draw_up().settings
    with (
        address.listen(settings.host, settings.port) as listener,
        TemporaryDirectory(prefix="cardhall-") as folder,
    ):
        # Migrated, or found wanting, once and not by every worker.
        Database.open(database_url).close()
        own_url, share_url = _urls(settings, listener)
        start = partial(_start_worker, draw_up, database_url, share_url, Path(folder))
        config = _config(
            start, settings, factory=True, workers=settings.nodes, timeout_worker_healthcheck=HUNG_S
        )
        supervisor = _Supervisor(config, [listener])
        supervisor.on_ready = partial(announce, own_url, share_url)
        supervisor.run()


class _Supervisor(Multiprocess):
    on_ready: Callable[[], None]

    def init_processes(self) -> None:
        super().init_processes()
        if not all(worker.wait_until_ready(START_S) for worker in self.processes):
            self.terminate_all()
            raise Refusal("worker_failed")
        self.on_ready()

    def keep_subprocess_alive(self) -> None:
        before = set(self.processes)
        super().keep_subprocess_alive()
        for worker in before.difference(self.processes):
            log.warning("Worker %s ended with status %s. Started another.", worker.pid, worker.exitcode)

    def handle_hup(self) -> None:
        """uvicorn would restart the workers, and so outlive its terminal."""
        self.handle_term()


def _start_worker(
    draw_up: Callable[[], Blueprint], database_url: URL, share_url: str, folder: Path
) -> FastAPI:
    def stop_with_supervisor() -> None:
        # By itself, uvicorn's worker would serve on after its supervisor was killed.
        if supervisor := multiprocessing.parent_process():
            supervisor.join()
            signal.raise_signal(signal.SIGTERM)

    threading.Thread(target=stop_with_supervisor, daemon=True).start()
    try:
        app = create_app(draw_up(), Database.open(database_url), share_url, lambda: None)
    except Refusal as refusal:
        sys.exit(f"cardhall: {refusal}")
    # Workers share a port, so a scrape may reach any of them.
    app.state.services.metrics.labels["worker"] = str(os.getpid())
    if sys.platform != "win32":
        _gather_tables(app, folder)
    _tune_process()
    return app


def _gather_tables(app: FastAPI, folder: Path) -> None:
    handover = HandingProtocol.handover = Handover(folder)
    serving = app.router.lifespan_context

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        async with serving(app), handover.receiving(_config(app, app.state.services.settings)):
            yield

    app.router.lifespan_context = lifespan


def _urls(settings: Settings, listener: socket.socket) -> tuple[str, str]:
    own_url, network_url = address.urls(settings.host, listener.getsockname()[1])
    return own_url, settings.public_url or network_url


def _config(app: Callable[..., Any], settings: Settings, **more: Any) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        ws=HandingProtocol,
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        ws_ping_interval=PING_S,
        ws_ping_timeout=PONG_S,
        forwarded_allow_ips=list(settings.trusted_proxies),
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_keep_alive=KEEP_ALIVE_S,
        timeout_graceful_shutdown=5,
        **more,
    )


def _tune_process() -> None:
    # A thread that commits must win the interpreter back from a busy event loop several times.
    sys.setswitchinterval(0.001)
    address.allow_many_sockets()
