"""The routes that machines read. They need no token, and no visitor's requests use up their limit."""

import ipaddress
from collections.abc import Callable

from fastapi import APIRouter, Depends, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from cardhall.hall.errors import Forbidden, Unavailable
from cardhall.server.callers import address_of
from cardhall.server.feature import Services
from cardhall.store.health import Health


def mount(router: APIRouter, services: Services, description: Callable[[], bytes]) -> None:
    health = Health(services.database)

    async def count(request: Request) -> None:
        services.rates.requests.charge(f"{request.url.path} {address_of(request)}")

    counted = [Depends(count)]

    @router.api_route("/healthz", methods=["GET", "HEAD"], dependencies=counted)
    async def healthz() -> Response:
        if not await health.is_good():
            raise Unavailable("unavailable")
        return Response(b'{"ok":true}', media_type="application/json")

    @router.get("/metrics", dependencies=counted)
    async def exposition(request: Request) -> Response:
        try:
            is_near = ipaddress.ip_address(address_of(request)).is_private
        except ValueError:
            is_near = False
        if not is_near:
            raise Forbidden("metrics_private")
        return Response(services.metrics.exposition(), media_type=CONTENT_TYPE_LATEST)

    @router.get("/api/openapi.json", dependencies=counted)
    async def openapi() -> Response:
        return Response(await services.scheduler.think(description), media_type="application/json")
