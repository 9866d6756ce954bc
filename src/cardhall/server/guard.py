"""The checks that every request passes before any route sees it, and the headers that every reply carries."""

import asyncio
import codecs
import time
from collections.abc import Mapping

from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, HTTPConnection, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cardhall.hall.errors import Forbidden, Stalled, TooBig
from cardhall.i18n import Refusal
from cardhall.server import refusals
from cardhall.server.address import OwnNames
from cardhall.server.bodies import read_json
from cardhall.server.limits import MAX_BODY_BYTES
from cardhall.server.metrics import Metrics

HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
        "font-src 'self'; connect-src 'self'; manifest-src 'self'; media-src 'self'; frame-src 'self'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    # A table's address is its invitation.
    "referrer-policy": "same-origin",
    "cache-control": "no-store",
}

# `curl -d` and many small programs send JSON without saying so.
_JSON_TYPES = ("application/json", "application/x-www-form-urlencoded", "")


class Guard:
    def __init__(
        self, app: ASGIApp, names: OwnNames, metrics: Metrics, roomy: Mapping[str, int], body_s: float
    ) -> None:
        """`roomy` holds the paths that take a larger body than others, with its size."""
        self._roomy, self._body_s = roomy, body_s
        self._app = app
        self._names = names
        self._metrics = metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._serve(scope, receive, send)
        elif scope["type"] == "websocket" and self._foreign(HTTPConnection(scope)):
            await send({"type": "websocket.close"})
        else:
            await self._app(scope, receive, send)

    def _foreign(self, connection: HTTPConnection) -> Refusal | None:
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        if not self._names.answers_to(host):
            return Forbidden("foreign_host", host=host)
        if origin is not None and not self._names.is_own_page(origin, host):
            return Forbidden("foreign_origin")
        return None

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.perf_counter()

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
                self._metrics.count_request(scope, message["status"], time.perf_counter() - started)
            await send(message)

        request = Request(scope, receive)
        try:
            if refusal := self._foreign(request):
                raise refusal
            if request.method not in ("GET", "HEAD"):
                body = await _body(request, self._roomy.get(scope["path"], MAX_BODY_BYTES), self._body_s)
                receive = _replay(_checked(scope, body), receive)
        except Refusal as refusal:
            await refusals.reply(request, refusal)(scope, receive, send_with_headers)
        except ClientDisconnect:
            pass
        else:
            await self._app(scope, receive, send_with_headers)


async def _body(request: Request, most: int, patience_s: float) -> bytes:
    too_big = TooBig("body_too_big", limit=most // 1024)
    if int(request.headers.get("content-length", 0)) > most:
        raise too_big
    body, began = bytearray(), asyncio.get_running_loop().time()
    try:
        async with asyncio.timeout(patience_s) as timeout:
            async for chunk in request.stream():
                body += chunk
                timeout.reschedule(began + patience_s * (1 + len(body) / MAX_BODY_BYTES))
                if len(body) > most:
                    raise too_big
    except TimeoutError as error:
        raise Stalled("body_stalled") from error
    return bytes(body)


def _checked(scope: Scope, body: bytes) -> bytes:
    """Any other type of body is a file, which its route reads as it was saved."""
    headers = MutableHeaders(scope=scope)
    kind = headers.get("content-type", "").partition(";")[0].strip().lower()
    if kind == "application/octet-stream" or (
        body and kind not in _JSON_TYPES and not kind.endswith("+json")
    ):
        return body
    headers["content-type"] = "application/json"
    body = body.removeprefix(codecs.BOM_UTF8) or b"{}"
    read_json(body)
    return body


def _replay(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
