"""Puts a node's application together from its games and features."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from functools import cache
from typing import Any, NamedTuple

from fastapi import FastAPI

from cardhall.api.company import CompanyRoutes
from cardhall.api.routes import endpoints_of
from cardhall.api.tables import TableRoutes
from cardhall.hall import records
from cardhall.hall.maintenance import Maintenance
from cardhall.server import mount, probes, refusals
from cardhall.server.address import OwnNames
from cardhall.server.feature import Feature, Services
from cardhall.server.files import Files, address_of
from cardhall.server.garbage import collect_steadily
from cardhall.server.guard import Guard
from cardhall.server.home import ServedHome
from cardhall.server.host_routes import HostRoutes
from cardhall.server.package import GamePackage
from cardhall.server.session_monitor import monitor_sessions
from cardhall.server.settings import Settings
from cardhall.server.sockets import Sockets
from cardhall.store.database import Database
from cardhall.store.transfer import last_restore


class Blueprint(NamedTuple):
    settings: Settings
    games: Sequence[GamePackage[Any]]
    features: Sequence[Feature]


def create_app(
    blueprint: Blueprint, database: Database, share_url: str, on_ready: Callable[[], None]
) -> FastAPI:
    settings, packages, features = blueprint
    games = {game.name: game.adapter() for game in packages}
    features = [*features, *(game.feature(games[game.name]) for game in packages if game.feature)]
    services = Services(settings, games, features, database, share_url)
    sockets = Sockets(services)

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        await _start(services, sockets)
        on_ready()
        yield
        services.scheduler.close()
        await services.hall.node.close()
        await services.store.close()

    # FastAPI's documentation pages would load scripts from a CDN.
    app = FastAPI(lifespan=lifespan, openapi_url=None, redirect_slashes=False)
    app.state.services = services
    folders = [each.web for each in features if each.web] + [game.web for game in packages if game.web]
    _add_routes(app, services, [address_of(web.parent) for web in folders])
    app.add_api_websocket_route("/api/tables/{table_id}/socket", sockets.serve)
    app.router.default = Files(folders, settings.offline, services.rates.files)
    refusals.install(app)
    roomy = {each.route.path: each.route.body_bytes for each in app.state.endpoints if each.route.body_bytes}
    names = OwnNames(settings.host, settings.public_url)
    app.add_middleware(Guard, names, services.metrics, roomy, settings.timing.body_s)
    return app


def _add_routes(app: FastAPI, services: Services, screens: Sequence[str]) -> None:
    own = (
        TableRoutes(services.hall),
        CompanyRoutes(services.hall, services.scheduler.think),
        HostRoutes(services),
        ServedHome(services, screens),
    )
    endpoints = [
        *endpoints_of([*own, *(owner for each in services.features for owner in each.routes(services))])
    ]
    app.state.endpoints = endpoints
    mount.mount(app.router, endpoints, services)
    description = cache(lambda: mount.encode(mount.describe(endpoints, services)))
    probes.mount(app.router, services, description)


async def _start(services: Services, sockets: Sockets) -> None:
    hall, store, metrics = services.hall, services.store, services.metrics
    maintenance = Maintenance(
        hall, [each for feature in services.features for each in feature.routines(services)]
    )
    if store.peers:
        store.peers.listen(maintenance.hear)
    if services.scheduler.cluster:
        hall.node.spawn(services.scheduler.cluster.watch())
    hall.node.spawn(maintenance.run())
    hall.node.spawn(collect_steadily())
    hall.node.spawn(records.fill_in(hall.node))
    hall.node.spawn(monitor_sessions(services, sockets, await store.database.read(last_restore)))

    metrics.add_gauge("cardhall_tables_in_memory", "Tables held by this node", lambda: len(hall.rooms))
    metrics.add_gauge("cardhall_sockets", "Open WebSockets", lambda: len(sockets.all()))
    metrics.add_total("cardhall_events", "Events appended to tables", lambda: store.tables.events)
    metrics.add_total("cardhall_commits", "Commits that appended them", lambda: store.tables.commits)
    labels = "game", "level", "played_by"
    metrics.add_totals("cardhall_bot_moves", "Moves asked of bots", labels, lambda: hall.node.bot_moves)
