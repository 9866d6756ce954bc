"""Runs a real server with what no flag offers: seeded or scripted deals, short clocks and cheap passwords."""

import json
import os
import sys
import threading
import time
from dataclasses import fields, replace
from pathlib import Path
from random import Random

from argon2 import PasswordHasher

from cardhall import workers
from cardhall.app import GAMES
from cardhall.features.duplicate.rules.days import zone_named
from cardhall.hall.maintenance import Ladder
from cardhall.hall.timing import Timing
from cardhall.server import logs, run
from cardhall.server.limits import Limits
from cardhall.server.settings import Settings
from cardhall.server.site import Site
from cardhall.spades.hosting.adapter import Spades
from cardhall.store.location import locate
from tests.support.highcard import package

# Every test's players share one address.
ROOMY = {"new_players_per_minute": 10**6, "passwords_per_minute": 10**6, "requests_per_10s": 10**6}


class StackedSpades(Spades):
    def __init__(self, deals, master, new_bots):
        super().__init__()
        self.deals, self.new_bots = deals, new_bots
        if not master:
            self.duplicate.levels = self.duplicate.levels[:-1]

    def start(self, setup, seats):
        position = super().start(setup, seats)
        return position if position.deals else position._replace(deals=self.deals)

    def bot_move(self, state, seat, level, seed):
        return super().bot_move(state, seat, "beginner" if self.new_bots else level, seed)


class UnstarvedPool(workers.Pool):
    """At its real priority, a worker would barely run while other tests keep every core busy."""

    def __init__(self, processes, niceness, idle_s):
        super().__init__(processes, min(niceness // 2, 2), idle_s)


def settings(
    port,
    seed,
    deals,
    limits,
    rated_rules,
    zone="UTC",
    later_s=0,
    highcard=False,
    master=False,
    new_bots=False,
    offline=None,
):
    """`later_s` puts the clock forward. `highcard` adds the tests' own game, and makes it the rated one.

    Only with `master` does that level play each set of deals. `new_bots` play as another release's might.
    """
    timed = {field.name for field in fields(Timing)}
    timing = {"tick_s": 0.2} | {name: value for name, value in limits.items() if name in timed}
    timing.setdefault("blink_s", min(Timing().blink_s, timing.get("away_s", 90) / 3))
    stacked = {"spades": lambda: StackedSpades(deals, master, new_bots)}
    games = [replace(game, adapter=stacked.get(game.name, game.adapter)) for game in GAMES]
    return Settings(
        host="127.0.0.1",
        port=port,
        limits=Limits(**ROOMY | {name: value for name, value in limits.items() if name not in timed}),
        timing=Timing(**timing),
        ladder=Ladder("highcard", {}, seats=3) if highcard else Ladder("spades", rated_rules),
        games=[*games, package()] if highcard else games,
        offline=offline and Site.open(Path(offline)),
        random=Random(seed),
        time_zone=zone_named(zone),
        clock=lambda: time.time() + later_s,
        hasher=PasswordHasher(time_cost=1, memory_cost=8, parallelism=1),
    )


def leave_with_the_tests():
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=leave_with_the_tests, daemon=True).start()
    options = json.loads(sys.argv[1])
    url = locate(Path(options.pop("data")), options.pop("database"))
    workers.Pool = UnstarvedPool
    logs.configure(as_json=False)
    run.serve(settings(**options), url, lambda own_url, _: print(own_url, flush=True))
