"""Reading a long game is charged to whoever reads it, and not to the event loop that all tables share."""

import json
import sys

import httpx
import pytest

from cardhall.app import GAMES, features
from cardhall.server.app import Blueprint, create_app
from cardhall.server.scheduler import Scheduler
from cardhall.server.settings import Settings
from cardhall.spades import Rules, write_record
from tests.support.spades import random_game


@pytest.mark.anyio
async def test_a_200_hand_import_costs_the_event_loop_no_more_than_a_short_one(store, monkeypatch):
    blueprint = Blueprint(Settings(host="127.0.0.1", port=0), GAMES, features())
    in_share, made_in_share = Scheduler.think, []

    async def recorded(*job, **how):
        made_in_share.append(await in_share(*job, **how))
        return made_in_share[-1]

    async def calls_on_the_loop(path):
        calls = []
        sys.setprofile(lambda *_: calls.append(1))
        try:
            reply = await client.get(path)
        finally:
            sys.setprofile(None)
        assert reply.content == made_in_share[-1]
        return len(calls)

    async def imported(hands):
        record = json.dumps(write_record(random_game(Rules(target=100_000), 0, hands)))
        headers = {"content-type": "application/octet-stream"}
        return (await client.post("/api/coach/games", content=record, headers=headers)).json()["id"]

    monkeypatch.setattr(Scheduler, "think", recorded)
    transport = httpx.ASGITransport(create_app(blueprint, store.database, "http://localhost", lambda: None))
    async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
        client.headers["authorization"] = (
            f"Bearer {(await client.post('/api/guests', json={})).json()['token']}"
        )
        games = [await imported(1), await imported(200)]
        for path in ("", "/review", "/hands/1"):
            _, short, long = [
                await calls_on_the_loop(f"/api/coach/games/{game}{path}") for game in (games[0], *games)
            ]
            assert long < 1.5 * short
