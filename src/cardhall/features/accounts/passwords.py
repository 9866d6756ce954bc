"""Hashes and checks passwords, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from cardhall.hall.errors import Unavailable
from cardhall.hall.text import composed
from cardhall.i18n import Refusal

T = TypeVar("T")

PASSWORD_LENGTHS = range(8, 201)
HASHING_THREADS = 2
MAX_WAITING = 32


class Passwords:
    def __init__(self, hasher: PasswordHasher) -> None:
        self._hasher = hasher
        self._threads = ThreadPoolExecutor(HASHING_THREADS, "argon2")
        self._waiting = 0

    async def hash(self, password: str) -> str:
        password = _as_typed(password)
        if len(password) not in PASSWORD_LENGTHS:
            raise Refusal("password_length", least=PASSWORD_LENGTHS[0], most=PASSWORD_LENGTHS[-1])
        return await self._slowly(lambda: self._hasher.hash(password))

    async def matches(self, hashed: str, password: str) -> bool:
        try:
            return await self._slowly(lambda: self._hasher.verify(hashed, _as_typed(password)))
        except VerificationError:
            return False

    async def _slowly(self, work: Callable[[], T]) -> T:
        if self._waiting >= MAX_WAITING:
            raise Unavailable("busy")
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            self._waiting -= 1


def _as_typed(password: str) -> str:
    """One that is far too long becomes empty, which is nobody's password."""
    return composed(password, PASSWORD_LENGTHS[-1], "NFKC") or ""
