"""Secret codes that people copy by hand. They are long and random, so a fast hash is enough."""

import secrets
import unicodedata

from cardhall.store.players import token_hash

LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
GROUPS, GROUP_LENGTH = 4, 5
_MISREAD = str.maketrans("OIL", "011")


def new() -> str:
    return "-".join("".join(secrets.choice(LETTERS) for _ in range(GROUP_LENGTH)) for _ in range(GROUPS))


def hashed(typed: str) -> str:
    """The same whatever its case, spacing and dashes, and with O for 0 or I for 1."""
    plain = unicodedata.normalize("NFKC", typed).upper().translate(_MISREAD)
    return token_hash("".join(filter(str.isalnum, plain)))
