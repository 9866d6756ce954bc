"""Routes for finding people: who is online, and invitations to a table."""

from fastapi import APIRouter

from cardhall.features.lobby.storage import Invitation
from cardhall.features.rated.rules.rating import DAY_S
from cardhall.hall.adapter import Json
from cardhall.hall.errors import Conflict
from cardhall.hall.players import Player
from cardhall.server import bodies
from cardhall.server.context import POLLED, Anyone, Context, Me, Services

router = APIRouter(prefix="/api")


async def online_besides(services: Services, player: Player | None) -> list[Json]:
    """Asking also shows the player as online, if they allow it."""
    people, now = services.store.people, services.clock()
    if player and not player.guest:
        await people.note_online(player.id, now)
    return await people.online(player.id if player else None, now)


async def invitations_to(services: Services, player: Player | None) -> list[Invitation]:
    if player is None or player.guest:
        return []
    return await services.store.people.invitations_to(player.id, services.clock() - DAY_S)


@router.get("/people", tags=[POLLED])
async def people(context: Context, me: Anyone) -> Json:
    return {"online": await online_besides(context, me), "invitations": await invitations_to(context, me)}


@router.post("/tables/{table_id}/invitations")
async def invite(table_id: str, body: bodies.Invitee, context: Context, me: Me) -> Json:
    context.rates.chat.charge(me.id)
    table = await context.hall.table_of(table_id, me)
    if table.status != "waiting":
        raise Conflict("table_started" if table.status == "playing" else "table_over")
    invitee = await context.accounts.in_good_standing(body.name)
    if table.seats_of(invitee.id):
        raise Conflict("already_seated", name=invitee.name)
    await context.store.people.invite(table_id, invitee.id, me.id, context.clock())
    return {"name": invitee.name}


@router.delete("/invitations/{table_id}")
async def decline(table_id: str, context: Context, me: Me) -> Json:
    if table_id.isalnum():
        await context.store.people.decline(table_id, me.id)
    return {}
