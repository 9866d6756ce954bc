"""Keeps guessing at a password slow, without letting a stranger lock its owner out."""

from collections.abc import Iterator
from contextlib import contextmanager

from cardhall.hall.players import name_key
from cardhall.server.limits import Rate

CROWD = 2
"""Once this many addresses' tries have been spent on one name, every address gets one try at it."""


class Guesses:
    def __init__(self, per_minute: int) -> None:
        self._crowded_at = CROWD * per_minute
        self._by_address, self._by_name = Rate(per_minute, 60), Rate(2**63, 60)

    @contextmanager
    def trying(self, name: str, address: str) -> Iterator[None]:
        """A try counts from its start, so that many cannot run at once. One that succeeds is taken back."""
        name = name_key(name)
        own = f"{address} {name}"
        self._by_address.charge(own, most=1 if self._by_name.count(name) >= self._crowded_at else None)
        self._by_name.charge(name)
        yield
        self._by_address.refund(own)
        self._by_name.refund(name)
