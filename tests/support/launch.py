"""Runs a real server with what no flag offers: seeded or scripted deals, short clocks and cheap passwords."""

import multiprocessing
import os
import sys
import threading
import time
from dataclasses import fields, replace
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from argon2 import PasswordHasher
from pydantic import TypeAdapter

from cardhall import workers
from cardhall.api.routes import Endpoint, File
from cardhall.app import GAMES, features
from cardhall.features.accounts.wiring import Accounts
from cardhall.features.ladder.wiring import Ladder
from cardhall.features.rated.service import RatedGame
from cardhall.features.rated.wiring import Rated
from cardhall.hall.timing import Timing
from cardhall.server import logs, mount, run
from cardhall.server.app import Blueprint
from cardhall.server.limits import Limits
from cardhall.server.settings import Settings, zone_named
from cardhall.server.site import Site
from cardhall.spades.hosting import moves
from cardhall.spades.hosting.adapter import Spades
from cardhall.store.database import Database
from cardhall.store.location import FILE_NAME, locate
from tests.support import writes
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

    def __init__(self, processes, niceness):
        super().__init__(processes, min(niceness // 2, 2))


adapter_of = cache(TypeAdapter)


def check_replies():
    """Holds every reply of every test to the type that its route declares."""
    answer = Endpoint.answer

    async def checked(endpoint, *request):
        reply = await answer(endpoint, *request)
        if endpoint.reply and not isinstance(reply, File):
            adapter_of(endpoint.reply).validate_json(mount.encode(reply), strict=True)
        return reply

    Endpoint.answer = checked


def blueprint(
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
    without=(),
    cluster=None,
):
    """`later_s` puts the clock forward. `highcard` adds the tests' own game, and makes it the rated one.

    Only with `master` does that level play each set of deals. `new_bots` play as another release's might.
    `without` names the classes of features to leave out.
    """

    def among(names, prefix=""):
        return {name: limits[prefix + name] for name in names if prefix + name in limits}

    timing = {"tick_s": 0.2} | among(field.name for field in fields(Timing))
    timing.setdefault("blink_s", min(Timing().blink_s, timing.get("away_s", 90) / 3))
    settings = Settings(
        host="127.0.0.1",
        port=port,
        limits=Limits(**ROOMY | among(field.name for field in fields(Limits))),
        timing=Timing(**timing),
        offline=offline and Site.open(Path(offline)),
        random=Random(seed),
        time_zone=zone_named(zone),
        clock=lambda: time.time() + later_s,
        cluster=cluster,
    )
    stacked = {"spades": lambda: StackedSpades(deals, master, new_bots)}
    games = [replace(game, adapter=stacked.get(game.name, game.adapter)) for game in GAMES]
    rated = RatedGame("highcard", seats=3) if highcard else RatedGame("spades", rated_rules)
    own = (
        Accounts(PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)),
        Rated(rated._replace(**among(["clock_s"], "rated_"), **among(["ticket_s"]))),
        Ladder(**among(["idle_s"], "ladder_")),
    )
    by_name = {type(feature).__name__: feature for feature in (*features(), *own)}
    installed = [feature for name, feature in by_name.items() if name not in without]
    return Blueprint(settings, [*games, package()] if highcard else games, installed)


@cache
def empty_hall():
    with TemporaryDirectory() as folder:
        Database.open(locate(Path(folder), None)).close()
        return Path(folder, FILE_NAME).read_bytes()


def skip_migrating(url):
    """A new hall on SQLite starts as a copy, since migrating it would take much of a short test."""
    if url.drivername == "sqlite" and not Path(url.database).exists():
        Path(url.database).write_bytes(empty_hall())
    return url


def leave_with_the_tests():
    multiprocessing.parent_process().join()
    os._exit(1)


def serve(options, log, ready):
    """In a process of its own. It sends its address to `ready`."""
    with log.open("a") as file:
        os.dup2(file.fileno(), sys.stderr.fileno())
    threading.Thread(target=leave_with_the_tests, daemon=True).start()
    url = skip_migrating(locate(Path(options.pop("data")), options.pop("database")))
    moves.PATIENCE_S = options.pop("master_waits_s", moves.PATIENCE_S)
    workers.Pool = UnstarvedPool
    logs.configure(as_json=False)
    check_replies()
    writes.watch()
    run.serve(blueprint(**options), url, lambda own_url, _: ready.send(own_url))
