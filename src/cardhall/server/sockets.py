"""A table's WebSocket: every step goes out in order, and moves, chat and pings come in."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from pydantic import ValidationError
from starlette.websockets import WebSocket

from cardhall.hall.errors import TooMany
from cardhall.hall.players import Player
from cardhall.i18n import Refusal
from cardhall.server import bodies, refusals
from cardhall.server.callers import identify
from cardhall.server.feature import Services
from cardhall.server.outbox import GONE, Outbox
from cardhall.store.players import token_hash


class Sockets:
    def __init__(self, services: Services) -> None:
        self._services, self._hall = services, services.hall
        self._by_player: dict[str, set[Outbox]] = defaultdict(set)

    def all(self) -> list[Outbox]:
        return [outbox for own in self._by_player.values() for outbox in own]

    def of(self, player_ids: Iterable[str]) -> list[Outbox]:
        return [outbox for player_id in player_ids for outbox in self._by_player.get(player_id, ())]

    async def serve(self, socket: WebSocket, table_id: str) -> None:
        services = self._services
        outbox = Outbox(socket, services.settings.timing.stall_s, services.metrics.stalled.inc)
        with suppress(*GONE):
            await socket.accept()
            try:
                caller = await identify(services, socket, needs_player=True)
                assert caller.player
                outbox.player_id, outbox.token_hash = caller.player.id, token_hash(caller.tokens[0])
                with self._registered(outbox):
                    await self._listen(socket, table_id, caller.player, outbox)
            except Refusal as refusal:
                outbox.turn_away(refusal)
            if outbox.closing:
                await outbox.closing

    @contextmanager
    def _registered(self, outbox: Outbox) -> Iterator[None]:
        own, presence = self._by_player[outbox.player_id], self._hall.node.presence
        if len(own) >= self._services.settings.limits.sockets:
            raise TooMany("too_many_sockets", most=len(own))
        own.add(outbox)
        presence.connect(outbox.player_id)
        try:
            yield
        finally:
            presence.disconnect(outbox.player_id)
            own.remove(outbox)
            if not own:
                del self._by_player[outbox.player_id]

    async def _listen(self, socket: WebSocket, table_id: str, player: Player, outbox: Outbox) -> None:
        room = await self._hall.watch(table_id, outbox)
        try:
            while (received := await socket.receive())["type"] == "websocket.receive" and not outbox.closing:
                self._services.rates.requests.charge(player.id)
                await self._answer(
                    table_id, player, outbox, received.get("text") or received.get("bytes") or ""
                )
        finally:
            self._hall.stop_watching(room, outbox)

    async def _answer(self, table_id: str, player: Player, outbox: Outbox, text: str | bytes) -> None:
        command: str | int | None = None
        try:
            match message := _parse(text):
                case bodies.MoveMessage():
                    command = message.id
                    with outbox.in_one_write():
                        await self._hall.move(table_id, player, str(message.turn), str(command), message.move)
                        outbox.send({"type": "ack", "id": command})
                case bodies.ChatMessage():
                    self._services.rates.chat.charge(player.id)
                    await self._hall.say(table_id, player, message.text, message.phrase)
                case bodies.Ping():
                    outbox.send({"type": "pong", "now": time.time()})
        except Refusal as refusal:
            outbox.refuse(refusal, command)


def _parse(text: str | bytes) -> bodies.Message:
    try:
        return bodies.MESSAGE.validate_python(bodies.read_json(text))
    except ValidationError as error:
        raise refusals.bad_field(error.errors()) from error
