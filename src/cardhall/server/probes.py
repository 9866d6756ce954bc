"""The routes that machines watch."""

import ipaddress

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST

from cardhall.hall.adapter import Json
from cardhall.hall.errors import Forbidden, Unavailable
from cardhall.server.context import Context, address_of

router = APIRouter()


@router.api_route("/healthz", methods=["GET", "HEAD"])
async def health(request: Request) -> Json:
    if not await request.app.state.health.is_good():
        raise Unavailable("unavailable")
    return {"ok": True}


@router.get("/metrics")
async def metrics(request: Request, context: Context) -> Response:
    try:
        is_near = ipaddress.ip_address(address_of(request)).is_private
    except ValueError:
        is_near = False
    if not is_near:
        raise Forbidden("metrics_private")
    return Response(context.metrics.exposition(), media_type=CONTENT_TYPE_LATEST)
