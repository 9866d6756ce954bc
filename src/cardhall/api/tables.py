"""Routes for making, joining and playing at tables."""

import time

from fastapi import APIRouter, Response

from cardhall.features.ladder import routes as solo
from cardhall.features.ladder.rules import level_at
from cardhall.features.rated.rules.rating import DAY_S
from cardhall.hall import commands
from cardhall.hall.adapter import Json
from cardhall.hall.errors import TooMany
from cardhall.hall.players import Player
from cardhall.hall.table import Terms
from cardhall.server import bodies, replies
from cardhall.server.context import Context, Me, Services

router = APIRouter(prefix="/api/tables")


async def play(services: Services, table_id: str, player: Player, move: bodies.MoveBody) -> int:
    """The same door for a move by HTTP and by WebSocket. Gives the table's `seq`."""
    started = time.perf_counter()
    table = await services.hall.move(table_id, player, str(move.turn), str(move.id), move.move)
    services.metrics.moves.observe(time.perf_counter() - started)
    return table.seq


async def say(services: Services, table_id: str, player: Player, chat: bodies.Chat) -> None:
    services.rates.chat.charge(player.id)
    await services.hall.say(table_id, player, chat.text, chat.phrase)


async def _allow_another_table(services: Services, player: Player) -> None:
    services.rates.tables.charge(player.id)
    most = services.settings.limits.unfinished_tables
    if await services.store.games.count_unfinished(player.id, services.clock() - DAY_S) >= most:
        raise TooMany("too_many_tables", most=most)


@router.post("")
async def create(body: bodies.NewTable, context: Context, me: Me) -> Json:
    await _allow_another_table(context, me)
    terms = Terms(body.pace, body.clock, body.public, body.watchers or body.public, body.help)
    async with context.background.one_at_a_time("setup"):
        return {"id": await context.hall.create(me, body.game, body.seats, terms, body.model_extra or {})}


@router.get("/{table_id}")
async def look(table_id: str, context: Context, me: Me) -> Json:
    return await context.hall.look(table_id, me)


@router.post("/{table_id}/moves")
async def move(table_id: str, body: bodies.MoveBody, context: Context, me: Me) -> Json:
    return {"seq": await play(context, table_id, me, body)}


@router.post("/{table_id}/join")
async def join(table_id: str, body: bodies.Join, context: Context, me: Me) -> Json:
    await context.hall.act(table_id, me, commands.join, body.seat)
    return await context.hall.look(table_id, me)


@router.post("/{table_id}/seats")
async def seat_bot(table_id: str, body: bodies.SeatBot, context: Context, me: Me) -> Json:
    await context.hall.act(table_id, me, commands.seat_bot, body.seat, body.bot)
    return {}


@router.post("/{table_id}/fill")
async def fill(table_id: str, body: bodies.Fill, context: Context, me: Me) -> Json:
    await context.hall.act(table_id, me, commands.fill, body.bot)
    return {}


@router.post("/{table_id}/leave")
async def leave(table_id: str, context: Context, me: Me) -> Json:
    await context.hall.act(table_id, me, commands.leave)
    return {}


@router.post("/{table_id}/undo")
async def undo(table_id: str, body: bodies.AtSeq, context: Context, me: Me) -> Json:
    await context.hall.act(table_id, me, commands.undo, body.seq)
    return {}


@router.post("/{table_id}/finish")
async def finish(table_id: str, body: bodies.AtSeq, context: Context, me: Me) -> Json:
    await context.hall.act(table_id, me, commands.finish, body.seq)
    return {}


@router.post("/{table_id}/pace")
async def set_pace(table_id: str, body: bodies.SetPace, context: Context, me: Me) -> Json:
    await context.hall.act(table_id, me, commands.set_pace, body.pace)
    return {}


@router.post("/{table_id}/hint")
async def hint(table_id: str, context: Context, me: Me) -> Json:
    context.rates.hints.charge(me.id)
    async with context.background.one_at_a_time("hint"):
        return await context.hall.hint(table_id, me)


@router.post("/{table_id}/chat")
async def chat(table_id: str, body: bodies.Chat, context: Context, me: Me) -> Json:
    await say(context, table_id, me, body)
    return {}


@router.post("/{table_id}/rematch")
async def rematch(table_id: str, context: Context, me: Me) -> Json:
    old = await context.hall.table_of(table_id, me)
    if old.kind == "ladder" and old.status != "playing":
        return {"id": await solo.table_for(context, me, old.game_name, level_at(old), old.terms.pace)}
    await _allow_another_table(context, me)
    return {"id": await context.hall.rematch(table_id, me)}


@router.get("/{table_id}/record")
async def record(table_id: str, response: Response, context: Context, me: Me) -> Json:
    written = await context.hall.record(table_id, me)
    response.headers.update(replies.as_file(f"{written['format']}-{table_id[:8]}.json"))
    return written


@router.get("/{table_id}/qr.svg")
async def qr_code(table_id: str, context: Context, me: Me) -> Response:
    link = (await context.hall.look(table_id, me))["share_url"]
    return await context.background.thread(replies.qr_code, link)
