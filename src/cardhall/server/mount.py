"""Mounts the API's endpoints on FastAPI, which checks their parameters, and describes the public ones."""

from collections.abc import AsyncIterator, Iterable
from functools import partial
from inspect import Parameter, Signature
from typing import Annotated, Any, get_args, get_origin

import orjson
from fastapi import APIRouter, Depends, Request, Response, Security
from fastapi.openapi.utils import get_openapi
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPBearer
from pydantic import create_model

from cardhall import __version__
from cardhall.api.refusals import Refused
from cardhall.api.routes import Caller, Endpoint, File, Handler
from cardhall.hall.slow import ASKER, Asker
from cardhall.server import callers
from cardhall.server.bodies import Body
from cardhall.server.feature import Services

_FILE_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": {}}}}


def mount(router: APIRouter, endpoints: Iterable[Endpoint], services: Services) -> None:
    for endpoint in endpoints:
        router.add_api_route(
            endpoint.route.path, _served(endpoint, services), methods=[endpoint.route.method]
        )


def describe(endpoints: Iterable[Endpoint], services: Services) -> dict[str, Any]:
    """*Slow.* Only this needs pydantic's models of the replies, so they are not built at every start."""
    router = APIRouter(responses={"default": {"model": Refused, "description": "A refusal"}})
    for endpoint in (each for each in endpoints if each.route.public):
        router.add_api_route(
            endpoint.route.path,
            _served(endpoint, services),
            methods=[endpoint.route.method],
            name=endpoint.handler.__name__,
            description=endpoint.handler.__doc__,
            response_model=get_args(endpoint.reply)[0]
            if get_origin(endpoint.reply) is File
            else endpoint.reply,
            dependencies=[Security(HTTPBearer())] if endpoint.needs_player else [],
            openapi_extra=_FILE_BODY if endpoint.takes_file else None,
        )
    promise = "These routes keep working in later releases, with the fields that docs/api.md lists."
    return get_openapi(title="Cardhall", version=__version__, description=promise, routes=router.routes)


def _served(endpoint: Endpoint, services: Services) -> Handler:
    route = endpoint.route

    # As a dependency, so that a stranger is turned away before their request is checked.
    async def identify(request: Request) -> Caller:
        caller = await callers.identify(services, request, endpoint.needs_player, route.polled)
        await callers.require_right(services, caller.player, route)
        return caller

    async def serve(request: Request, caller: Caller, body: Body | None = None, **address: Any) -> Response:
        ASKER.set(asker := Asker(ASKER.get().name, partial(_hung_up, request)))
        if route.rate:
            getattr(services.rates, route.rate).charge(asker.name)
        sent = b"" if route.method == "GET" else await request.body()
        reply = await endpoint.answer(caller, address, dict(body or {}), sent)
        content, media_type, name = reply if isinstance(reply, File) else File(reply)
        if not isinstance(content, bytes | AsyncIterator):
            content = await services.scheduler.think(encode, content) if route.large else encode(content)
        headers = {"content-disposition": f'attachment; filename="{name}"'} if name else None
        kind = Response if isinstance(content, bytes) else StreamingResponse
        response = kind(content, headers=headers, media_type=media_type)
        if caller.keep is not None:
            callers.keep_in_cookie(request, response, caller.keep)
        return response

    given: dict[str, Any] = {"request": Request, "caller": Annotated[Caller, Depends(identify)]}
    if endpoint.body:
        given["body"] = _body_model(endpoint)
    parameters = [Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind) for name, kind in given.items()]
    parameters += [each.replace(kind=Parameter.KEYWORD_ONLY) for each in endpoint.address]
    vars(serve)["__signature__"] = Signature(parameters)
    return serve


async def _hung_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


def encode(reply: object) -> bytes:
    """FastAPI's own encoder is far slower."""
    return orjson.dumps(reply, option=orjson.OPT_NON_STR_KEYS)


def _body_model(endpoint: Endpoint) -> type[Body]:
    fields: dict[str, Any] = {
        each.name: (each.annotation, ... if each.default is Parameter.empty else each.default)
        for each in endpoint.body
    }
    name = endpoint.handler.__qualname__.title().replace("routes.", "").replace("_", "")
    extra = {"extra": "allow" if endpoint.takes_other_keys else "ignore"}
    return create_model(name, __base__=Body, __cls_kwargs__=extra, **fields)
