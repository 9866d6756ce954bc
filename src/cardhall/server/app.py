"""Puts the application together."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from fastapi import Depends, FastAPI

from cardhall.hall.steward import Steward
from cardhall.server import coach, coach_progress, lobby, pages, players, refusals, sockets, tables, workshop
from cardhall.server.address import OwnNames
from cardhall.server.context import Services, identify
from cardhall.server.guard import Guard
from cardhall.server.watchman import keep_watch
from cardhall.store.transfer import last_restore

ROUTERS = (tables.router, players.router, lobby.router, workshop.router, coach.router, coach_progress.router)


def create_app(services: Services, on_ready: Callable[[], None]) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        await _start(services)
        on_ready()
        yield
        services.workers.close()
        await services.hall.house.close()
        await services.store.close()

    # The generated documentation pages would load scripts from a CDN.
    app = FastAPI(lifespan=lifespan, openapi_url=None, redirect_slashes=False)
    app.state.services = services
    for router in ROUTERS:
        app.include_router(router, dependencies=[Depends(identify)])
    app.include_router(sockets.router)
    app.include_router(pages.router)
    app.mount("/static", pages.FILES)
    app.router.default = pages.any_page
    refusals.install(app)
    names = OwnNames(services.settings.host, services.settings.public_url)
    app.add_middleware(Guard, names=names, metrics=services.metrics)
    return app


async def _start(services: Services) -> None:
    hall, store, metrics = services.hall, services.store, services.metrics
    steward = Steward(hall, services.settings.ladder)
    if store.peers:
        store.peers.listen(steward.hear_of)
    hall.house.spawn(steward.run())
    hall.house.spawn(keep_watch(services, await store.database.read(last_restore)))

    metrics.add_gauge("cardhall_tables_in_memory", "Tables held by this node", lambda: len(hall.rooms))
    metrics.add_gauge("cardhall_sockets", "Open WebSockets", lambda: sum(map(len, services.sockets.values())))
    metrics.add_total("cardhall_events", "Events appended to tables", lambda: store.tables.events)
    metrics.add_total("cardhall_commits", "Commits that appended them", lambda: store.tables.commits)
