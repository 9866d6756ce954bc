"""The few calls that the load test makes."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

import orjson

from cardhall.i18n import Refusal

TIMEOUT_S = 300
MOST_AT_ONCE = 512
"""A request that waited here for a thread would be counted against the server."""


class Api:
    def __init__(self, url: str) -> None:
        self._url, self._threads = url, ThreadPoolExecutor(MOST_AT_ONCE)
        if not url.startswith(("http://", "https://")):
            raise Refusal("public_url", url=url)

    async def post(self, path: str, token: str | None = None, /, **body: Any) -> dict[str, Any]:
        while True:
            try:
                response, reply = await asyncio.wrap_future(
                    self._threads.submit(self._post, path, token, body)
                )
            except (OSError, HTTPException, ValueError) as error:
                raise Refusal("load_server", cause=error) from error
            if response.status == 200:
                return reply
            if reply.get("error") != "too_fast":
                raise Refusal("load_server", cause=reply.get("message"))
            await asyncio.sleep(float(response.headers["retry-after"]))

    def _post(
        self, path: str, token: str | None, body: dict[str, Any]
    ) -> tuple[HTTPResponse, dict[str, Any]]:
        parts = urlsplit(self._url)
        kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
        headers = {"authorization": f"Bearer {token}"} if token else {}
        with closing(kind(parts.netloc, timeout=TIMEOUT_S)) as connection:
            connection.request("POST", path, orjson.dumps(body), headers)
            response = connection.getresponse()
            return response, orjson.loads(response.read())

    def socket_url(self, table_id: str) -> str:
        return f"ws{self._url.removeprefix('http')}/api/tables/{table_id}/socket"
