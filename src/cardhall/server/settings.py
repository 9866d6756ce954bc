"""How one server is set up."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo
from random import Random, SystemRandom
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from cardhall.hall.timing import Timing
from cardhall.i18n import Refusal
from cardhall.server.limits import Limits
from cardhall.server.site import Site


@dataclass(frozen=True, kw_only=True)
class Settings:
    host: str
    port: int
    public_url: str | None = None
    """Where people reach the server, if that is not where it listens."""
    trusted_proxies: Sequence[str] = ("127.0.0.1", "::1")
    offline: Site | None = None
    """The offline app, if the hall offers it."""
    limits: Limits = field(default_factory=Limits)
    time_zone: tzinfo | None = None
    """Whose midnight turns the day. None for the machine's own."""
    nodes: int = 1
    """How many share this machine."""
    cluster: str | None = None
    """The address of a Dask scheduler, for reviews and comparisons."""

    # No flag sets the rest.
    timing: Timing = field(default_factory=Timing)
    random: Random = field(default_factory=SystemRandom)
    clock: Callable[[], float] = time.time


def zone_named(name: str) -> tzinfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise Refusal("no_such_zone", zone=name) from error
