"""Notices what the operator, or another node, has done to the database behind this node's back.

It also writes down who has been here, so that a purge spares them.
"""

import asyncio

from cardhall.hall.errors import Unavailable, Unidentified
from cardhall.server.feature import Services
from cardhall.server.outbox import Outbox
from cardhall.server.sockets import Sockets
from cardhall.store.transfer import last_restore
from cardhall.store.visits import VisitLog

SOCKETS_PER_TICK = 400
RECENT_S = 60


async def monitor_sessions(services: Services, sockets: Sockets, restored_at: float | None) -> None:
    node, unchecked = services.hall.node, list[Outbox]()
    visits = VisitLog(services.database)
    while True:
        await asyncio.sleep(node.timing.tick_s)
        unchecked = unchecked or sockets.all()
        try:
            if restored_at != (restored_at := await services.database.read(last_restore)):
                services.hall.forget_rooms(Unavailable("unavailable"))
            # A ban cannot wait for its socket's turn.
            banned = await services.store.players.banned_since(node.clock() - RECENT_S)
            await _close_signed_out(services, [*sockets.of(banned), *unchecked[-SOCKETS_PER_TICK:]])
            del unchecked[-SOCKETS_PER_TICK:]
            services.visitors -= await visits.note(
                {*services.visitors, *node.presence.seen_lately()}, node.clock()
            )
        except Exception as error:
            node.report(error)


async def _close_signed_out(services: Services, outboxes: list[Outbox]) -> None:
    """A socket is authenticated once, and would otherwise outlive a sign-out or a ban."""
    live = await services.store.players.live_tokens({o.token_hash for o in outboxes}) if outboxes else set()
    for outbox in outboxes:
        if outbox.token_hash not in live:
            outbox.turn_away(Unidentified("sign_in_needed"))
