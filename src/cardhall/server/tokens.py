"""Where a request's token is found: in a program's header, or in a browser's cookie.

A browser sends a host's cookies to all its ports, so each port has a cookie of its own name. Without that
one, any other of Cardhall's is tried: the hall may have changed its port, and the first release's name had
no port in it.
"""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from cardhall.features.rated.rules.rating import DAY_S

COOKIE = "cardhall"
COOKIE_LIFE_S = 400 * DAY_S
"""The longest that browsers allow."""
MOST_COOKIES = 10


def own_cookie(connection: HTTPConnection) -> str:
    port = connection.headers.get("host", "").rpartition(":")[2]
    return f"{COOKIE}-{port if port.isascii() and port.isdigit() else 'default'}"


def bearer_token(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def cookie_tokens(connection: HTTPConnection) -> list[str]:
    """This port's first. Some may be another hall's."""
    cookies, own = connection.cookies, own_cookie(connection)
    names = [name for name in reversed(cookies) if name.partition("-")[0] == COOKIE]
    return [cookies[name] for name in sorted(names, key=lambda name: name != own)[:MOST_COOKIES]]


def offered_tokens(connection: HTTPConnection) -> list[str]:
    """To try in order."""
    if (bearer := bearer_token(connection)) is not None:
        return [bearer]
    tokens = cookie_tokens(connection)
    return tokens[:1] if own_cookie(connection) in connection.cookies else tokens


def set_cookie(connection: HTTPConnection, response: Response, token: str) -> None:
    pages = (connection.headers.get(name, "") for name in ("origin", "referer"))
    secure = connection.url.scheme == "https" or any(page.startswith("https:") for page in pages)
    name = own_cookie(connection)
    response.set_cookie(name, token, COOKIE_LIFE_S, secure=secure, httponly=True, samesite="lax")
