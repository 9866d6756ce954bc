"""A whole hall for one person, inside a browser's worker. `web/worker.js` calls it.

The routes, rooms, commands, events and adapters are the server's own. Only the edge and the storage differ.
"""

import asyncio
import json
import re
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from importlib import import_module
from random import Random, SystemRandom
from typing import Any, cast
from urllib.parse import parse_qsl, urlsplit

from cardhall.api.home import HomeRoutes
from cardhall.api.refusals import explain, status_of
from cardhall.api.routes import Caller, Endpoint, File, endpoints_of
from cardhall.api.tables import TableRoutes
from cardhall.hall.errors import Missing, Unavailable
from cardhall.hall.players import Player
from cardhall.hall.room import Room
from cardhall.hall.storage import Storage
from cardhall.i18n import LANGUAGES, Refusal, text
from cardhall.offline.hall import DeviceGame, DeviceHall, DeviceNode
from cardhall.offline.storage import BrowserStore, DeviceStorage

PLAYER_ID = "device"
RETRY_S = 5
"""How soon a bot's move is tried again after it could not be stored."""


@dataclass(eq=False)
class _Socket:
    table_id: str
    language: str
    post: Callable[[str], None]
    room: Room | None = None
    player_id: str = PLAYER_ID

    def send(self, message: Mapping[str, object]) -> None:
        self.post(json.dumps(message))

    def turn_away(self, refusal: Refusal, command: str | None = None) -> None:
        self.send({"type": "refused", "id": command, **explain(refusal, self.language)})


class Device:
    def __init__(self, store: BrowserStore, modules: str, seed: int | None = None) -> None:
        """`modules` is JSON: for each game's name, the module that holds its `DeviceGame`."""
        games: dict[str, DeviceGame] = {
            name: import_module(path).GAME for name, path in json.loads(modules).items()
        }
        self._storage = DeviceStorage(store, _me(LANGUAGES[0]))
        adapters = {name: game.adapter for name, game in games.items()}
        random = SystemRandom() if seed is None else Random(seed)
        node = DeviceNode(cast(Storage, self._storage), adapters, random=random)
        node.on_outage = self._tell_and_retry
        self._hall = hall = DeviceHall(node)
        self._sockets: dict[int, _Socket] = {}
        of_games = (owner for game in games.values() for owner in game.routes(hall))
        self._endpoints = [*endpoints_of([HomeRoutes(hall, list(games)), TableRoutes(hall), *of_games])]

    async def request(self, method: str, address: str, body: str, language: str) -> str:
        """It comes from this device's own screens, so its shape is taken on trust."""
        self._storage.me = _me(language)
        try:
            endpoint, values = self._find(method, address)
            reply = await endpoint.answer(Caller(self._storage.me, language), values, json.loads(body), b"")
        except Refusal as refusal:
            return json.dumps({"status": status_of(refusal), "reply": explain(refusal, language)})
        content, _, name = reply if isinstance(reply, File) else File(reply)
        return json.dumps({"status": 200, "reply": content, "name": name}, default=asdict)

    def _find(self, method: str, address: str) -> tuple[Endpoint, dict[str, Any]]:
        url = urlsplit(address)
        for endpoint in self._endpoints:
            pattern = re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", f"{endpoint.route.method} {endpoint.route.path}")
            if found := re.fullmatch(pattern, f"{method} {url.path}"):
                sent = dict(parse_qsl(url.query)) | found.groupdict()
                is_text = {each.name: each.annotation is str for each in endpoint.address}
                return endpoint, {
                    name: value if is_text[name] else json.loads(value) for name, value in sent.items()
                }
        raise Missing("device_needs_hall")

    async def watch(self, number: int, table_id: str, language: str, post: Callable[[str], None]) -> None:
        socket = self._sockets[number] = _Socket(table_id, language, post)
        try:
            room = await self._hall.room(table_id)
            # Another tab may have played on.
            await room.refresh()
            socket.room = await self._hall.watch(table_id, socket)
        except Refusal as refusal:
            socket.turn_away(refusal)
        if socket.room and number not in self._sockets:
            self._hall.stop_watching(socket.room, socket)

    async def receive(self, number: int, sent: str) -> None:
        socket, message = self._sockets[number], json.loads(sent)
        if message["type"] == "ping":
            return socket.send({"type": "pong"})
        try:
            await self._hall.move(
                socket.table_id, self._storage.me, message["turn"], message["id"], message["move"]
            )
        except Refusal as refusal:
            return socket.turn_away(refusal, message["id"])
        return socket.send({"type": "ack", "id": message["id"]})

    async def stop_watching(self, number: int) -> None:
        socket = self._sockets.pop(number)
        if socket.room:
            self._hall.stop_watching(socket.room, socket)

    def _tell_and_retry(self, reason: Unavailable) -> None:
        for socket in self._sockets.values():
            socket.turn_away(reason)
        for room in self._hall.rooms.values():
            if room.in_doubt:
                asyncio.get_running_loop().call_later(RETRY_S, room.take_lease)


def _me(language: str) -> Player:
    return Player(PLAYER_ID, text(language, "device.me"), guest=False)
