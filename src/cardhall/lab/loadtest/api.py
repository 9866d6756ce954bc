"""The few calls that the load test makes."""

import asyncio
import time
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

import orjson
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from cardhall.i18n import Refusal

TIMEOUT_S = 60


class Api:
    def __init__(self, url: str) -> None:
        self._url = url
        if not url.startswith(("http://", "https://")):
            raise Refusal("public_url", url=url)

    async def post(self, path: str, token: str | None = None, /, **body: Any) -> dict[str, Any]:
        try:
            return await asyncio.to_thread(self._post, path, token, body)
        except (OSError, HTTPException, ValueError) as error:
            raise Refusal("load_server", cause=error) from error

    def _post(self, path: str, token: str | None, body: dict[str, Any]) -> dict[str, Any]:
        parts = urlsplit(self._url)
        headers = {"content-type": "application/json"} | (
            {"authorization": f"Bearer {token}"} if token else {}
        )
        while True:
            kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
            connection = kind(parts.netloc, timeout=TIMEOUT_S)
            try:
                connection.request("POST", path, orjson.dumps(body), headers)
                response = connection.getresponse()
                reply: dict[str, Any] = orjson.loads(response.read())
            finally:
                connection.close()
            if response.status == 200:
                return reply
            if reply.get("error") != "too_fast":
                raise ValueError(reply.get("message"))
            time.sleep(float(response.headers["retry-after"]))

    async def socket(self, table_id: str, token: str) -> ClientConnection:
        url = f"ws{self._url.removeprefix('http')}/api/tables/{table_id}/socket"
        headers = {"authorization": f"Bearer {token}"}
        try:
            return await connect(
                url,
                additional_headers=headers,
                compression=None,
                ping_interval=None,
                proxy=None,
                open_timeout=TIMEOUT_S,
            )
        except (OSError, WebSocketException) as error:
            raise Refusal("load_server", cause=error) from error
