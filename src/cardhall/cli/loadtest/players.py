"""The simulated people at one table."""

import asyncio
import time
from collections.abc import Sequence
from random import Random

from cardhall.cli.loadtest.api import Api
from cardhall.cli.loadtest.link import Link
from cardhall.cli.loadtest.tally import Plan, Tally
from cardhall.hall.adapter import Json
from cardhall.i18n import Refusal
from cardhall.spades import Game, Rules, bots, write_record

MOVE_TIMEOUT_S = 60
CLOCK_S = 600
"""Clocks run, as in a rated game, but outlast the seating of the other tables."""
MOVES_IN_A_HAND = 56


def sample_records(rules: Rules, count: int) -> list[Json]:
    records = []
    for seed in range(count):
        random, game = Random(seed), Game(rules)
        while not game.over and len(game.sheets) < 20:
            game = game.deal_shuffled(random)
            while game.turn is not None:
                game = game.move(game.turn, bots.choose("casual", game.view(game.turn)))
        records.append(write_record(game))
    return records


class Party:
    def __init__(self, api: Api, plan: Plan, tally: Tally, random: Random) -> None:
        self._api, self._plan, self._tally, self._random = api, plan, tally, random
        self._tokens: list[str] = []
        self._links: list[Link] = []
        self._decided_seq = 0
        self._all_ready = asyncio.Event()

    async def sit_down(self, records: Sequence[Json]) -> None:
        for _ in range(1 if self._plan.solo or self._plan.mix else 4):
            self._tokens.append((await self._api.post("/api/guests"))["token"])
        record = self._random.choice(records)
        hand = self._random.randint(1, len(record["hands"]))
        record = record | {"hands": record["hands"][:hand]}
        await self._new_table(
            {"record": record, "hand": hand, "moves": self._random.randrange(MOVES_IN_A_HAND)}
        )

    async def _new_table(self, start: Json | None) -> None:
        self._stand_up()
        host, *guests = self._tokens
        body = {"game": "spades", "clock": CLOCK_S, "from": start} | self._terms(start)
        table_id = (await self._api.post("/api/tables", host, **body))["id"]
        for token in guests:
            await self._api.post(f"/api/tables/{table_id}/join", token)
        self._links = [self._link(self._api.socket_url(table_id), token) for token in self._tokens]
        for link in self._links:
            await link.open()
        await self._next_decision(after=0)

    def _terms(self, start: Json | None) -> Json:
        return {"seats": ["me", *[bots.DEFAULT_LEVEL if self._plan.solo else "open"] * 3], "pace": "instant"}

    def _link(self, url: str, token: str) -> Link:
        return Link(url, token, self._check)

    def _stand_up(self) -> None:
        while self._links:
            self._links.pop().close()

    async def play(self) -> None:
        tally, interval = self._tally, self._plan.interval
        due = time.perf_counter() + self._random.uniform(0, interval)
        try:
            while max(due, time.perf_counter()) < tally.ends_at:
                if self._links[0].table["over"]:
                    tally.run_at(due).games += due >= tally.begins_at
                    due = await self._after_game(due)
                await asyncio.sleep(due - time.perf_counter())
                await self._move(due)
                due += interval
            # Closing now would slow the tables that are still being timed.
            await asyncio.sleep(tally.ends_at + 0.5 - time.perf_counter())
        except (Refusal, TimeoutError):
            tally.run_at(time.perf_counter()).errors += 1
        self._stand_up()

    async def _after_game(self, due: float) -> float:
        """Gives when the next move is due."""
        await self._new_table(None)
        return due

    async def _move(self, due: float) -> None:
        link = next(link for link in self._links if link.table["turn"])
        shown = link.table
        legal = shown["view"]["legal"]
        choice = min(legal[-1], self._random.randint(2, 3)) if shown["view"]["phase"] == "bid" else legal[0]
        sent = time.perf_counter()
        if not link.failure:
            link.send({"type": "move", "turn": shown["turn"], "id": shown["turn"], "move": choice})
        await self._next_decision(shown["seq"])
        if sent >= self._tally.begins_at:
            run = self._tally.run_at(sent)
            run.latencies.append(self._answered_at() - sent)
            run.lateness.append(max(0.0, sent - due))

    def _answered_at(self) -> float:
        return time.perf_counter()

    async def _next_decision(self, after: int) -> None:
        """Waits until all have been shown a later table, where a person is to act or the game is over."""
        self._decided_seq = after
        self._all_ready.clear()
        self._check()
        async with asyncio.timeout(MOVE_TIMEOUT_S):
            await self._all_ready.wait()
        if failure := next((link.failure for link in self._links if link.failure), None):
            raise Refusal("load_server", cause=failure)

    def _check(self) -> None:
        links = self._links
        if all(self._is_ready(link.table) for link in links) or any(link.failure for link in links):
            self._all_ready.set()

    def _is_ready(self, shown: Json) -> bool:
        if shown.get("seq", 0) <= self._decided_seq:
            return False
        return shown["over"] or any(shown["seats"][seat]["kind"] == "person" for seat in shown["to_act"])
