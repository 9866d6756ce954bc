"""Someone who is signed in to a hall that a benchmark has started."""

from typing import Any

import httpx


class Caller:
    """An account of this name, or else a guest."""

    def __init__(self, url: str, name: str | None = None) -> None:
        self.url, self.name = url, name
        self.http = httpx.Client(base_url=url, timeout=120, trust_env=False, verify=False)
        if name:
            session = self.post("/api/accounts", name=name, password="correct horse")
        else:
            session = self.post("/api/guests")
        self.http.headers["authorization"] = f"Bearer {session['token']}"

    def get(self, path: str) -> Any:
        return self.http.get(path).raise_for_status().json()

    def post(self, path: str, **body: Any) -> Any:
        return self.http.post(path, json=body).raise_for_status().json()
