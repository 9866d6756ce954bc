"""The files that a browser loads: the page, its modules and catalogues, and what makes it an app.

Modules are served under `/static/BUILD/`, where `BUILD` is a hash of them all. A page that was opened
before an upgrade can then never load a module from after it, and a browser need never ask for one twice.
"""

import hashlib
import mimetypes
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

import orjson
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Receive, Scope, Send

import cardhall
from cardhall.i18n import LANGUAGES, catalogue
from cardhall.server import callers
from cardhall.server.guard import HEADERS
from cardhall.server.limits import Rate
from cardhall.server.preloads import preload_links
from cardhall.server.site import Site

PACKAGE = Path(cardhall.__file__).parent
APP = "web/app"
"""Served at the root, which a service worker needs in order to act for the whole site."""
OFFLINE = "/offline/"
OFFLINE_POLICY = HEADERS["content-security-policy"].replace(
    "script-src 'self'", "script-src 'self' 'wasm-unsafe-eval'"
)

# Windows' registry may call a script plain text, which browsers refuse to run as a module.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/javascript", ".mjs")
mimetypes.add_type("application/wasm", ".wasm")
mimetypes.add_type("application/manifest+json", ".webmanifest")


def address_of(path: Path) -> str:
    """Addresses mirror the package's folders, so that one relative import suits the browser and tsc."""
    return path.relative_to(PACKAGE).as_posix()


class Files:
    """Answers every address that is no route."""

    def __init__(self, folders: Sequence[Path], offline: Site | None, rate: Rate) -> None:
        shell = PACKAGE / "web", PACKAGE / "offline" / "web"
        self._folders = (*shell, *folders)
        self._offline, self._rate = offline, rate

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        self._rate.charge(callers.address_of(HTTPConnection(scope)))
        path = scope["path"]
        if "\0" in path or path.startswith("/api/"):
            raise HTTPException(404)
        if scope["method"] not in ("GET", "HEAD"):
            raise HTTPException(405)
        response = await self._find(path, scope)
        response.headers.setdefault("cache-control", "no-cache")
        # The offline app is too large to compress on the tables' thread, and is left to a proxy.
        reply = response if path.startswith(OFFLINE) else GZipMiddleware(response, compresslevel=3)
        return await reply(scope, receive, send)

    async def _find(self, path: str, scope: Scope) -> Response:
        if path.startswith("/static/"):
            module = self._module(path.removeprefix(f"/static/{self._build}/"), scope)
            module.headers["cache-control"] = "max-age=31536000, immutable"
            return module
        if path.startswith("/i18n/"):
            return self._module(path[1:], scope)
        if self._offline and f"{path}/".startswith(OFFLINE):
            return await _offline_file(self._offline.folder, path, scope)
        if APP + path in self._modules:
            return self._module(APP + path, scope)
        if "." in path and "text/html" not in Headers(scope=scope).get("accept", ""):
            raise HTTPException(404)
        # The browser does its own routing, so every other address gets the same page.
        return self._made(self._page, "text/html", scope)

    def _module(self, name: str, scope: Scope) -> Response:
        if name not in self._modules:
            raise HTTPException(404)
        return self._made(self._modules[name], mimetypes.guess_type(name)[0], scope)

    def _made(self, body: bytes, kind: str | None, scope: Scope) -> Response:
        headers = {"etag": f'"{self._build}"'}
        if Headers(scope=scope).get("if-none-match") == headers["etag"]:
            return Response(status_code=304, headers=headers)
        return Response(body, media_type=kind, headers=headers)

    @cached_property
    def _modules(self) -> Mapping[str, bytes]:
        """Scripts, styles, pictures and catalogues, read once so that they stay what the hash names."""
        paths = sorted(path for folder in self._folders for path in folder.rglob("*") if path.is_file())
        catalogues = {f"i18n/{language}.json": orjson.dumps(catalogue(language)) for language in LANGUAGES}
        return {address_of(path): path.read_bytes() for path in paths} | catalogues

    @cached_property
    def _build(self) -> str:
        named = b"".join(name.encode() + body for name, body in self._modules.items())
        return hashlib.sha256(named).hexdigest()[:10]

    @cached_property
    def _page(self) -> bytes:
        first = ["web/main.js", *(name for name in self._modules if name.endswith("/web/index.js"))]
        links = preload_links(self._modules, first).encode()
        page = self._modules["web/index.html"].replace(b"</head>", links + b"</head>")
        return page.replace(b'"/static/', f'"/static/{self._build}/'.encode())


async def _offline_file(site: Path, path: str, scope: Scope) -> Response:
    if not path.startswith(OFFLINE):
        return RedirectResponse(OFFLINE)
    files = StaticFiles(directory=site, check_dir=False)
    response = await files.get_response(path.removeprefix(OFFLINE) or "index.html", scope)
    response.headers["content-security-policy"] = OFFLINE_POLICY
    return response
