"""Brings a table's sockets to one of the nodes that share a port, so that only that node plays the table.

The system gives a new connection to any node. That one passes it on, with the request that it has read.
"""

import asyncio
import hashlib
import os
import re
import socket
from array import array
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from uvicorn import Config
from uvicorn.server import ServerState

from cardhall.server.outbox import SocketProtocol

MOST_REQUEST_BYTES = 32 * 1024
CLOSE_S = 5
_TABLE = re.compile(rb"GET /api/tables/(\w+)/socket")


class Handover:
    def __init__(self, folder: Path) -> None:
        """Each node has a socket in `folder`."""
        self._folder, self._name = folder, str(os.getpid())
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._socket.setblocking(False)

    @asynccontextmanager
    async def receiving(self, config: Config) -> AsyncIterator[None]:
        loop, state = asyncio.get_running_loop(), ServerState()

        def receive() -> None:
            request, descriptors, _, _ = socket.recv_fds(self._socket, MOST_REQUEST_BYTES, 1)
            for descriptor in descriptors:
                protocol = _Received(config, state, {})
                protocol.request_read = request
                connection = socket.socket(fileno=descriptor)
                connection.set_inheritable(False)
                task = loop.create_task(_serve(protocol, connection))
                state.tasks.add(task)
                task.add_done_callback(state.tasks.discard)

        with self._socket:
            self._socket.bind(str(self._folder / self._name))
            loop.add_reader(self._socket, receive)
            yield
            loop.remove_reader(self._socket)
        for each in list(state.connections):
            each.shutdown()
        if state.tasks:
            await asyncio.wait(state.tasks, timeout=CLOSE_S)

    def passed_on(self, descriptor: int, request: bytes) -> bool:
        """False where this node is to serve it: the table is its own, or that node cannot take it now."""
        if not (table := _TABLE.match(request)) or len(request) > MOST_REQUEST_BYTES:
            return False
        rights = [(socket.SOL_SOCKET, socket.SCM_RIGHTS, array("i", [descriptor]))]
        try:
            # Each table ranks the nodes its own way, so a node that dies moves only its own tables.
            nodes = [path.name for path in self._folder.iterdir()]
            for name in sorted(nodes, key=lambda name: hashlib.blake2b(table[1] + name.encode()).digest()):
                if name == self._name:
                    break
                try:
                    return bool(self._socket.sendmsg([request], rights, 0, str(self._folder / name)))
                except ConnectionRefusedError:
                    (self._folder / name).unlink(missing_ok=True)
        except OSError:
            pass
        return False


class HandingProtocol(SocketProtocol):
    handover: Handover | None = None
    """Set in each node's process."""

    def data_received(self, data: bytes) -> None:
        if self.handover and not self.handshake_initiated:
            descriptor = self.transport.get_extra_info("socket").fileno()
            if self.handover.passed_on(descriptor, data):
                return self.transport.abort()
        return super().data_received(data)


class _Received(SocketProtocol):
    request_read = b""

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.data_received(self.request_read)


async def _serve(protocol: _Received, connection: socket.socket) -> None:
    try:
        await asyncio.get_running_loop().connect_accepted_socket(lambda: protocol, connection)
    except OSError:
        connection.close()
