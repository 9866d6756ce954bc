"""Routes for challenges: a private set of deals, under any rules, for whoever has its link."""

import csv
import io
import unicodedata

from fastapi import APIRouter, Response
from sqlalchemy import Connection

from cardhall.features.duplicate.routes import results as deal_sets
from cardhall.features.duplicate.routes.results import Top
from cardhall.features.duplicate.rules import comparison
from cardhall.features.duplicate.service import Deals
from cardhall.features.duplicate.storage import standings
from cardhall.hall.adapter import Json
from cardhall.hall.errors import Forbidden, Missing
from cardhall.hall.hall import new_id
from cardhall.hall.text import one_line
from cardhall.i18n import Refusal
from cardhall.server import bodies, replies
from cardhall.server.context import POLLED, Anyone, Context, Language, Me, Services

router = APIRouter(prefix="/api/challenges")

TITLE_LENGTH = 60
HOUR_S = 60 * 60


async def _challenge(services: Services, set_id: str) -> Deals:
    deals = await deal_sets.stored(services, set_id)
    if deals.day:
        raise Missing("no_such_deals")
    return deals


@router.post("")
async def create(body: bodies.NewChallenge, context: Context, me: Me) -> Json:
    context.rates.tables.charge(me.id)
    context.hall.game_named(body.game)
    title = one_line(body.title, TITLE_LENGTH)
    if title is None:
        raise Refusal("title_length", most=TITLE_LENGTH)
    async with context.background.one_at_a_time("setup"):
        setup, parts = await context.deal_sets.shuffle(body.game, body.rules, body.parts)
    context.rates.challenges.charge(me.id)
    now = context.clock()
    deals = Deals(new_id(), body.game, setup, parts, None, now + body.hours * HOUR_S if body.hours else None)
    await context.store.deal_sets.add_challenge(deals, me.id, title, now)
    return {"id": deals.id}


@router.get("")
async def own_challenges(context: Context, me: Me) -> Json:
    return {"challenges": await context.store.deal_sets.challenges_of(me.id, context.clock())}


@router.get("/{set_id}", tags=[POLLED])
async def results(set_id: str, context: Context, me: Anyone, language: Language, top: Top = None) -> Response:
    return await deal_sets.results(context, await _challenge(context, set_id), me, language, top)


@router.post("/{set_id}/tables")
async def play(set_id: str, body: bodies.OwnTable, context: Context, me: Me) -> Json:
    context.rates.tables.charge(me.id)
    return {"id": await deal_sets.table_for(context, await _challenge(context, set_id), me, body.pace)}


@router.post("/{set_id}/close")
async def close(set_id: str, context: Context, me: Me) -> Json:
    made = await context.store.deal_sets.challenge((await _challenge(context, set_id)).id)
    if made is None or made.owner_id != me.id:
        raise Forbidden("owner_only")
    await context.store.deal_sets.close(set_id, context.clock())
    return {}


@router.get("/{set_id}/qr.svg")
async def qr_code(set_id: str, context: Context) -> Response:
    link = deal_sets.share_url(context, await _challenge(context, set_id))
    return await context.background.thread(replies.qr_code, link)


@router.get("/{set_id}/results.csv")
async def spreadsheet(set_id: str, context: Context, me: Anyone) -> Response:
    """Each hand has a column once the reader has played them all, or the challenge has closed."""
    deals, store = await _challenge(context, set_id), context.store.deal_sets
    by_part = not deals.is_open(context.clock()) or (
        me is not None and await store.has_finished(set_id, me.id)
    )

    def write(connection: Connection) -> bytes:
        finishers = standings.finishers(connection, deals)
        parts = standings.parts_of_set(connection, deals) if by_part else {}
        lines = io.StringIO()
        writer = csv.writer(lines, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerow(["name", "rank", "guest", "score", *(range(1, deals.parts + 1) if by_part else ())])
        for (name, guest, score, table), row in zip(
            finishers, comparison.standings(finishers, None), strict=True
        ):
            writer.writerow([_as_text(name), row["rank"], int(guest), score, *parts.get(table, ())])
        # Excel reads Hangul only after a byte order mark.
        return lines.getvalue().encode("utf-8-sig")

    headers = replies.as_file(f"cardhall-challenge-{set_id[:8]}.csv")
    return Response(await context.read_at_length(write), headers=headers, media_type="text/csv")


def _as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date."""
    first = unicodedata.normalize("NFKC", name)[0]
    return f"'{name}" if first in "=+-@.($'" or first.isdigit() else name
