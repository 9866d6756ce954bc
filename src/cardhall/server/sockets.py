"""A table's WebSocket: every step goes out in order, and moves, chat and pings come in."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from fastapi import APIRouter
from pydantic import ValidationError
from starlette.websockets import WebSocket

from cardhall.api import tables
from cardhall.features.accounts.service import token_hash
from cardhall.hall.errors import TooMany
from cardhall.hall.players import Player
from cardhall.i18n import Refusal
from cardhall.server import bodies, refusals
from cardhall.server.context import Services, identify, require, services_of, token_of
from cardhall.server.outbox import GONE, Outbox

router = APIRouter()


@router.websocket("/api/tables/{table_id}/socket")
async def table_socket(socket: WebSocket, table_id: str) -> None:
    services = services_of(socket)
    outbox = Outbox(socket, services.settings.timing.stall_s, services.metrics.stalled.inc)
    with suppress(*GONE):
        await socket.accept()
        try:
            player = require(await identify(socket))
            outbox.player_id, outbox.token_hash = player.id, token_hash(token_of(socket) or "")
            with _registered(services, outbox):
                await _serve(services, socket, table_id, player, outbox)
        except Refusal as refusal:
            outbox.turn_away(refusal)
        if outbox.closing:
            await outbox.closing


@contextmanager
def _registered(services: Services, outbox: Outbox) -> Iterator[None]:
    own, presence = services.sockets[outbox.player_id], services.hall.node.presence
    if len(own) >= services.settings.limits.sockets:
        raise TooMany("too_many_sockets", most=len(own))
    own.add(outbox)
    presence.connect(outbox.player_id)
    try:
        yield
    finally:
        presence.disconnect(outbox.player_id)
        own.remove(outbox)
        if not own:
            del services.sockets[outbox.player_id]


async def _serve(
    services: Services, socket: WebSocket, table_id: str, player: Player, outbox: Outbox
) -> None:
    room = await services.hall.watch(table_id, outbox)
    try:
        while (received := await socket.receive())["type"] == "websocket.receive" and not outbox.closing:
            services.rates.requests.charge(player.id)
            await _answer(
                services, table_id, player, outbox, received.get("text") or received.get("bytes") or ""
            )
    finally:
        services.hall.stop_watching(room, outbox)


async def _answer(
    services: Services, table_id: str, player: Player, outbox: Outbox, text: str | bytes
) -> None:
    command = None
    try:
        message = _parse(text)
        command = message.id if isinstance(message, bodies.MoveMessage) else None
        match message:
            case bodies.MoveMessage():
                with outbox.in_one_write():
                    await tables.play(services, table_id, player, message)
                    outbox.send({"type": "ack", "id": command})
            case bodies.ChatMessage():
                await tables.say(services, table_id, player, message)
            case bodies.Ping():
                outbox.send({"type": "pong", "now": time.time()})
    except Refusal as refusal:
        outbox.refuse(refusal, command)


def _parse(text: str | bytes) -> bodies.Message:
    try:
        return bodies.MESSAGE.validate_python(bodies.read_json(text))
    except ValidationError as error:
        raise refusals.bad_field(error.errors()) from error
