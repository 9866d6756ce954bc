"""The routes that machines watch. They need no token, and count against no limit."""

import ipaddress

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from cardhall.hall.errors import Forbidden, Unavailable
from cardhall.server.callers import address_of
from cardhall.server.metrics import Metrics
from cardhall.store.health import Health


def mount(router: APIRouter, health: Health, metrics: Metrics) -> None:
    @router.api_route("/healthz", methods=["GET", "HEAD"])
    async def healthz() -> Response:
        if not await health.is_good():
            raise Unavailable("unavailable")
        return Response(b'{"ok":true}', media_type="application/json")

    @router.get("/metrics")
    async def exposition(request: Request) -> Response:
        try:
            is_near = ipaddress.ip_address(address_of(request)).is_private
        except ValueError:
            is_near = False
        if not is_near:
            raise Forbidden("metrics_private")
        return Response(metrics.exposition(), media_type=CONTENT_TYPE_LATEST)
