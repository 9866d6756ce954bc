"""One simulated browser's WebSocket.

It drives the protocol by callbacks, with no task or queue for each socket: the generator shares its machine
with the server, and whatever it spends is counted against the server.
"""

import asyncio
from collections.abc import Callable
from typing import cast

import orjson
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from cardhall.hall.adapter import Json
from cardhall.hall.patches import patched


class Link(asyncio.Protocol):
    def __init__(
        self, url: str, token: str, on_news: Callable[[], None], on_step: Callable[[Json], None] | None = None
    ) -> None:
        """`on_step` is given every table, where `on_news` may come once for several."""
        self.table: Json = {}
        """The latest table message, whole."""
        self.failure: str | None = None
        self._protocol = ClientProtocol(parse_uri(url), max_size=None)
        self._token = token
        self._on_news, self._on_step = on_news, on_step
        self._transport: asyncio.Transport | None = None

    async def open(self) -> None:
        uri = self._protocol.uri
        try:
            await asyncio.get_running_loop().create_connection(
                lambda: self, uri.host, uri.port, ssl=uri.secure
            )
        except OSError as error:
            self.failure = str(error)

    def send(self, message: Json) -> None:
        self._protocol.send_text(orjson.dumps(message))
        self._flush()

    def close(self) -> None:
        self._on_news = lambda: None
        if self._transport:
            self._transport.close()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        request = self._protocol.connect()
        request.headers["authorization"] = f"Bearer {self._token}"
        self._protocol.send_request(request)
        self._flush()

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                self._read(orjson.loads(event.data))
        if error := self._protocol.handshake_exc or self._protocol.close_rcvd:
            self.failure = self.failure or str(error)
        self._flush()
        self._on_news()

    def connection_lost(self, exc: Exception | None) -> None:
        self.failure = self.failure or "it closed a socket"
        self._on_news()

    def _read(self, message: Json) -> None:
        if message["type"] == "patch":
            self.table = patched(self.table, message["patch"])
        elif message["type"] == "table":
            self.table = message
        elif message["type"] == "refused":
            self.failure = message["message"]
        if self._on_step and message["type"] in ("patch", "table"):
            self._on_step(self.table)

    def _flush(self) -> None:
        for data in self._protocol.data_to_send():
            if self._transport and not self._transport.is_closing():
                self._transport.write(data)
