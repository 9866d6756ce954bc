"""Puts the application together."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from fastapi import Depends, FastAPI

from cardhall.api import tables
from cardhall.features.accounts.routes import export
from cardhall.features.accounts.routes import sessions as players
from cardhall.features.duplicate.routes import challenges, daily
from cardhall.features.duplicate.routes import results as deal_sets
from cardhall.features.ladder import routes as solo
from cardhall.features.lobby import routes as people
from cardhall.features.rated import routes as lobby
from cardhall.features.uploads import routes as uploads
from cardhall.hall import records
from cardhall.hall.maintenance import Maintenance
from cardhall.server import probes as pages
from cardhall.server import refusals, sockets
from cardhall.server.address import OwnNames
from cardhall.server.context import Services, identify
from cardhall.server.files import Files
from cardhall.server.garbage import collect_steadily
from cardhall.server.guard import Guard
from cardhall.server.session_monitor import monitor_sessions
from cardhall.store.health import Health
from cardhall.store.transfer import last_restore

ROUTERS = [
    module.router
    for module in (tables, players, export, uploads, lobby, deal_sets, daily, challenges, solo, people)
]


def create_app(services: Services, on_ready: Callable[[], None]) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        await _start(services)
        on_ready()
        yield
        services.background.close()
        await services.hall.node.close()
        await services.store.close()

    # The generated documentation pages would load scripts from a CDN.
    app = FastAPI(lifespan=lifespan, openapi_url=None, redirect_slashes=False)
    app.state.services = services
    app.state.health = Health(services.store.database)
    games = services.settings.games
    for router in (*ROUTERS, *(router for game in games for router in game.routes())):
        app.include_router(router, dependencies=[Depends(identify)])
    app.include_router(sockets.router)
    app.include_router(pages.router)
    app.router.default = Files(services.settings)
    refusals.install(app)
    names = OwnNames(services.settings.host, services.settings.public_url)
    app.add_middleware(Guard, names=names, metrics=services.metrics)
    return app


async def _start(services: Services) -> None:
    hall, store, metrics = services.hall, services.store, services.metrics
    maintenance = Maintenance(hall, services.settings.ladder)
    if store.peers:
        store.peers.listen(maintenance.hear_of)
    hall.node.spawn(maintenance.run())
    hall.node.spawn(collect_steadily())
    hall.node.spawn(records.fill_in(hall.node))
    hall.node.spawn(monitor_sessions(services, await store.database.read(last_restore)))

    metrics.add_gauge("cardhall_tables_in_memory", "Tables held by this node", lambda: len(hall.rooms))
    metrics.add_gauge("cardhall_sockets", "Open WebSockets", lambda: sum(map(len, services.sockets.values())))
    metrics.add_total("cardhall_events", "Events appended to tables", lambda: store.tables.events)
    metrics.add_total("cardhall_commits", "Commits that appended them", lambda: store.tables.commits)
    labels = "game", "level", "played_by"
    metrics.add_totals("cardhall_bot_moves", "Moves asked of bots", labels, lambda: hall.node.bot_moves)
