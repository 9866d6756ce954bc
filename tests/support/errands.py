"""What people do besides moving, done over and over while `faults` kills the servers, and its audit.

An errand is not tried again when its server dies, so whatever a kill could leave half done stays so.
"""

import time
import uuid
from collections import Counter, defaultdict
from functools import cache

import httpx

from tests.support.deals import begin
from tests.support.server import PASSWORD, Refused
from tests.support.uploads import finished_game, hand_in

GAMES_EACH = 3
REST_S = 0.02

a_game = cache(finished_game)


class Errands:
    def __init__(self, nodes, random):
        self.nodes, self.random = nodes, random
        self.tables, self.done, self.cut_short = {}, Counter(), Counter()
        """The tables that were acknowledged, with their players. Then the errands, counted by kind."""
        self.merges, self.deletions = [], []
        """Each ends with whether it was acknowledged."""

    def run(self, stop):
        while not stop.is_set():
            errand = self.random.choice([self.daily, self.ladder, self.upload, self.merge, self.delete])
            try:
                errand(self.random.choice(self.nodes))
                self.done[errand.__name__] += 1
            except (httpx.TransportError, Refused) as trouble:
                assert getattr(trouble, "status", 503) == 503, trouble
                self.cut_short[errand.__name__] += 1
                time.sleep(10 * REST_S)
            time.sleep(REST_S)

    def daily(self, node):
        person = node.account()
        self.tables[begin(person, "/api/daily/burst")] = person.id

    def ladder(self, node):
        person = node.account()
        self.tables[begin(person, "/api/ladder/burst", level="bold")] = person.id

    def upload(self, node):
        person = node.guest()
        self.tables[hand_in(person, a_game(), uuid.uuid4().hex)] = person.id

    def merge(self, node):
        guest, account = node.guest(), node.account()
        tables = [begin(guest, "/api/daily/burst"), *self._games(guest)]
        self.merges.append(merge := [guest.id, account.id, tables, False])
        guest.post("/api/sessions", name=account.name, password=PASSWORD, bring_guest=True)
        merge[-1] = True

    def delete(self, node):
        person, other = node.account(), node.guest()
        shared = other.table(["me", "open", "open"], "burst")
        person.do(shared, "join")
        tables = [begin(person, "/api/ladder/burst", level="bold"), *self._games(person)]
        self.deletions.append(deletion := [person.id, tables, shared, False])
        person.post("/api/me/delete", password=PASSWORD)
        deletion[-1] = True

    def _games(self, person):
        return [hand_in(person, a_game()) for _ in range(GAMES_EACH)]

    def audit(self, rows):
        """`rows` is the whole database, by table."""
        seated, kinds = defaultdict(set), {table.id: table.kind for table in rows["tables"]}
        for seat in rows["seats"]:
            seated[seat.table_id] |= {seat.player_id} - {None}
        attempts = {attempt.table_id: attempt.player_id for attempt in rows["attempts"]}
        assert attempts.keys() == {table for table, kind in kinds.items() if kind == "daily"}
        assert all(seated[table] == {player} for table, player in attempts.items())
        on_ladder = {rating.open_table for rating in rows["solo_ratings"]}
        assert on_ladder == {table for table, kind in kinds.items() if kind == "ladder"}
        assert all(seated[table] == {player} for table, player in self.tables.items())

        signed_in, players = {s.player_id for s in rows["sessions"]}, {p.id for p in rows["players"]}
        for guest, account, tables, acknowledged in self.merges:
            holder = guest if guest in signed_in and not acknowledged else account
            assert all(seated[table] == {holder} for table in tables) and (holder == guest) == (
                guest in signed_in
            )
        for player, tables, shared, acknowledged in self.deletions:
            traces = {player in players, player in seated[shared], *(table in kinds for table in tables)}
            assert traces == {player in players and not acknowledged}
        return {"errands": dict(self.done), "errands_cut_short": dict(self.cut_short)}
