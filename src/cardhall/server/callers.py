"""Knows a caller by their token: a program's in its header, and a browser's in its cookie.

A browser sends a host's cookies to all its ports, so each port has a cookie of its own name.
"""

from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network

from starlette.requests import HTTPConnection
from starlette.responses import Response

from cardhall.api.routes import Caller, Route
from cardhall.hall.errors import Forbidden, Unidentified
from cardhall.hall.players import Player
from cardhall.hall.slow import ASKER, Asker
from cardhall.hall.timing import DAY_S
from cardhall.server.feature import Services
from cardhall.server.refusals import language_of

PORTLESS_COOKIE = "cardhall"
"""Set by 0.1.0. It is still read, since it may be a guest's only key."""
COOKIE_LIFE_S = 400 * DAY_S
"""The longest that browsers allow."""


async def identify(
    services: Services, connection: HTTPConnection, needs_player: bool, polled: bool = False
) -> Caller:
    """The request counts against the caller's rate and, unless `polled`, as their presence."""
    scheme, _, bearer = connection.headers.get("authorization", "").partition(" ")
    is_browser, cookies, own = scheme.lower() != "bearer", connection.cookies, _cookie_name(connection)
    held = [cookies[name] for name in (own, PORTLESS_COOKIE) if name in cookies]
    tokens = held if is_browser else [bearer.strip()]
    player = await services.store.players.by_token(tokens[0]) if tokens else None
    if player:
        services.visitors.add(player.id)
    if player and not polled:
        services.hall.node.presence.touch(player.id)
    address = address_of(connection)
    ASKER.set(Asker(player.id if player else address))
    services.rates.requests.charge(ASKER.get().name)
    if needs_player and not player:
        raise Unidentified("sign_in_needed")
    return Caller(player, language_of(connection), address, tokens, is_browser, not player and own in cookies)


async def require_right(services: Services, player: Player | None, route: Route) -> None:
    if player is None and not route.door:
        for feature in services.features:
            await feature.admit_stranger(services)
    if route.needs == "account" and (player is None or player.guest):
        raise Forbidden("account_needed")
    if route.needs == "operator" and not (player and player.is_operator):
        raise Forbidden("operator_only")


def address_of(connection: HTTPConnection) -> str:
    """One IPv6 customer has a whole network, so that counts as one address."""
    host = connection.client.host if connection.client else ""
    with suppress(ValueError):
        if ":" in host:
            address = IPv6Address(host)
            return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return host


def keep_in_cookie(connection: HTTPConnection, response: Response, token: str) -> None:
    """An empty token deletes the cookie."""
    pages = (connection.headers.get(name, "") for name in ("origin", "referer"))
    secure = connection.url.scheme == "https" or any(page.startswith("https:") for page in pages)
    life_s = COOKIE_LIFE_S if token else 0
    response.set_cookie(_cookie_name(connection), token, life_s, secure=secure, httponly=True, samesite="lax")


def _cookie_name(connection: HTTPConnection) -> str:
    port = connection.headers.get("host", "").rpartition(":")[2]
    return f"cardhall-{port if port.isascii() and port.isdigit() else 'default'}"
