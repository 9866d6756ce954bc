"""The way out of one WebSocket. Sending never waits, and a reader that stalls is dropped.

ASGI's `send` is a coroutine under several layers of middleware, so it would need a task and a queue for each
socket, and cost a quarter of a move. Messages are framed here and handed straight to the transport instead.
The handshake, pings, closing and all that comes in still go through uvicorn.
"""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import cast

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode

from cardhall.api.refusals import explain, status_of
from cardhall.i18n import Refusal
from cardhall.server.refusals import language_of

BACKLOG_BYTES = 16 * 1024
"""With more than this unsent, a reader is watched to see whether it has stalled."""
MAX_WAITING_BYTES = 1 << 20
TRY_AGAIN = 1013

GONE = (WebSocketDisconnect, OSError, RuntimeError)
"""What a closed socket raises. It is `RuntimeError` where the server itself has closed it."""


class SocketProtocol(WebSocketsSansIOProtocol):
    """uvicorn's protocol, which also lends its transport to the application, as `socket.state.transport`."""

    _heard_at = 0.0

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.app_state = self.app_state | {"transport": transport}

    def data_received(self, data: bytes) -> None:
        self._heard_at = self.loop.time()
        super().data_received(data)

    def send_keepalive_ping(self) -> None:
        """Only to a socket that has been silent for the whole interval."""
        wait = self._heard_at + (self.ping_interval or 0) - self.loop.time()
        if wait > 0.01:
            self.ping_timer = self.loop.call_later(wait, self.send_keepalive_ping)
        else:
            super().send_keepalive_ping()


class Outbox:
    def __init__(self, socket: WebSocket, stall_s: float, on_stall: Callable[[], None]) -> None:
        self.player_id = ""
        self.token_hash = ""
        self.closing: asyncio.Task[None] | None = None
        self._socket = socket
        self._transport = cast(asyncio.Transport, socket.state.transport)
        self._stall_s = stall_s
        self._on_stall = on_stall
        self._written = 0
        self._held: list[bytes] | None = None
        self._stall_check: asyncio.TimerHandle | None = None

    def send(self, message: Mapping[str, object]) -> None:
        data = orjson.dumps(message, option=orjson.OPT_NON_STR_KEYS)
        frame = Frame(Opcode.TEXT, data).serialize(mask=False)
        if self._held is None:
            self._write(frame)
        else:
            self._held.append(frame)

    @contextmanager
    def in_one_write(self) -> Iterator[None]:
        """Holds messages back until the block ends, since each write is a system call."""
        self._held = []
        try:
            yield
        finally:
            self._release()

    def _release(self) -> None:
        held, self._held = self._held, None
        if held:
            self._write(b"".join(held))

    def _write(self, frames: bytes) -> None:
        transport = self._transport
        if self.closing or transport.is_closing():
            return
        waiting = transport.get_write_buffer_size()
        if waiting > MAX_WAITING_BYTES:
            self._drop()
            return
        transport.write(frames)
        self._written += len(frames)
        if waiting > BACKLOG_BYTES and not self._stall_check:
            loop = asyncio.get_running_loop()
            self._stall_check = loop.call_later(self._stall_s, self._drop_if_stalled, self._taken())

    def refuse(self, refusal: Refusal, command: str | int | None = None) -> None:
        explained = explain(refusal, language_of(self._socket))
        self.send({"type": "refused", "id": command, **explained})

    def turn_away(self, refusal: Refusal) -> None:
        """Closes with 4000 plus the HTTP status where reconnecting would not help."""
        self._release()
        self.refuse(refusal)
        status = status_of(refusal)
        code = 4000 + status if status in (401, 403, 404) else TRY_AGAIN
        self.closing = self.closing or asyncio.create_task(self._close(code))

    async def _close(self, code: int) -> None:
        try:
            await asyncio.wait_for(self._socket.close(code), self._stall_s)
        except TimeoutError:
            self._drop()
        except GONE:
            pass

    def _taken(self) -> int:
        """How many bytes the reader's side has accepted so far."""
        return self._written - self._transport.get_write_buffer_size()

    def _drop_if_stalled(self, taken_before: int) -> None:
        self._stall_check = None
        if not self._transport.is_closing() and self._taken() <= taken_before:
            self._drop()

    def _drop(self) -> None:
        self._on_stall()
        self._transport.abort()
