"""Accounts as the hall installs them."""

from pathlib import Path

from argon2 import PasswordHasher
from typing_extensions import TypedDict

from cardhall.features.accounts.passwords import PASSWORD_LENGTHS, Passwords
from cardhall.features.accounts.routes.export import ExportRoutes
from cardhall.features.accounts.routes.profiles import ProfileRoutes
from cardhall.features.accounts.routes.sessions import SessionRoutes
from cardhall.features.accounts.service import Members
from cardhall.hall.maintenance import Routine
from cardhall.server.feature import Feature, Services


class Offer(TypedDict):
    password_length: int
    """The least."""


class Accounts(Feature):
    """Every table names players, so `players` and `sessions` are in the store's own schema."""

    web = Path(__file__).with_name("web")

    def __init__(self, hasher: PasswordHasher | None = None) -> None:
        self._hasher = hasher or PasswordHasher()

    def routes(self, services: Services) -> list[object]:
        sessions = SessionRoutes(services, Members(services, Passwords(self._hasher)))
        return [sessions, ProfileRoutes(services), ExportRoutes(services)]

    def routines(self, services: Services) -> list[Routine]:
        return [Routine(Members(services, Passwords(self._hasher)).evict_banned)]

    async def offer(self, services: Services) -> Offer:
        return {"password_length": PASSWORD_LENGTHS[0]}
