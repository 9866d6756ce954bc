"""The server's stated limits, and the counter that holds people to the rates among them."""

import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields

from cardhall.hall.errors import TooMany
from cardhall.i18n import Refusal

MAX_BODY_BYTES = 256 * 1024
MAX_MESSAGE_BYTES = 4 * 1024
MAX_JSON_DEPTH = 32


@dataclass(frozen=True, slots=True)
class Limits:
    """Counted for each player, or for each address where nobody is signed in."""

    requests_per_10s: int = 1500
    files_per_10s: int = 30_000
    """A first visit fetches some hundreds, and a whole club may share one address."""
    new_players_per_minute: int = 600
    passwords_per_minute: int = 60
    sign_ins_per_minute: int = 10
    """Wrong passwords or recovery codes for one name from one address."""
    tables_per_minute: int = 120
    hints_per_minute: int = 120
    chat_per_minute: int = 30
    exports_per_minute: int = 3
    challenges_per_hour: int = 20
    friend_requests_per_hour: int = 30
    reports_per_hour: int = 5
    tournaments_per_hour: int = 20
    unfinished_tables: int = 50
    sockets: int = 32

    @classmethod
    def parse(cls, settings: Iterable[str]) -> "Limits":
        """From `NAME=NUMBER` pairs."""
        known = [field.name for field in fields(cls)]
        values = {}
        for setting in settings:
            name, _, number = (part.strip() for part in setting.partition("="))
            if name not in known or not number.isdecimal() or int(number) < 1:
                raise Refusal("bad_limit", setting=setting, names=", ".join(known))
            values[name] = int(number)
        return cls(**values)


class Rate:
    """At most so many in each window. All counts are dropped together, so memory needs no sweeping."""

    def __init__(self, most: int, window_s: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._most = most
        self._window_s = window_s
        self._clock = clock
        self._counts: Counter[str] = Counter()
        self._ends_at = 0.0

    def count(self, key: str) -> int:
        if (now := self._clock()) >= self._ends_at:
            self._counts.clear()
            self._ends_at = now + self._window_s
        return self._counts[key]

    def charge(self, key: str, most: int | None = None) -> None:
        if self.count(key) >= (most or self._most):
            raise TooMany("too_fast", count=int(self._ends_at - self._clock()) + 1)
        self._counts[key] += 1

    def refund(self, key: str) -> None:
        self._counts[key] = max(self._counts[key] - 1, 0)


class Rates:
    def __init__(self, limits: Limits) -> None:
        self.requests = Rate(limits.requests_per_10s, 10)
        self.files = Rate(limits.files_per_10s, 10)
        self.new_players = Rate(limits.new_players_per_minute, 60)
        self.passwords = Rate(limits.passwords_per_minute, 60)
        self.tables = Rate(limits.tables_per_minute, 60)
        self.hints = Rate(limits.hints_per_minute, 60)
        self.chat = Rate(limits.chat_per_minute, 60)
        self.challenges = Rate(limits.challenges_per_hour, 3600)
        self.exports = Rate(limits.exports_per_minute, 60)
        self.friend_requests = Rate(limits.friend_requests_per_hour, 3600)
        self.reports = Rate(limits.reports_per_hour, 3600)
        self.tournaments = Rate(limits.tournaments_per_hour, 3600)
