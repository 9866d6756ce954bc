"""Text that people type, made ready to store."""

import unicodedata
from typing import Literal

from cardhall.i18n import Phrase, Refusal

TYPED_PER_LETTER = 4
"""The most characters that compose into one, as a Greek vowel and three accents do."""


def composed(typed: str, most: int, form: Literal["NFC", "NFKC"] = "NFC") -> str | None:
    """The same however a keyboard composes Hangul and accents, or None if far longer than `most`.

    It is measured first, since composing takes time that grows with the square of the length.
    """
    return unicodedata.normalize(form, typed) if len(typed) <= TYPED_PER_LETTER * most else None


def one_line(typed: str, most: int) -> str | None:
    """With single spaces and no control characters, or None if that leaves nothing or more than `most`."""
    words = composed(" ".join(typed.split()), most) or ""
    line = "".join(letter for letter in words if unicodedata.category(letter) not in ("Cc", "Cs")).strip()
    return line if 0 < len(line) <= most else None


def required_line(typed: str, most: int, what: str) -> str:
    """`what` names it in the refusal, by the text `typed.WHAT`."""
    if line := one_line(typed, most):
        return line
    raise Refusal("text_length", what=Phrase(f"typed.{what}"), most=most)


def optional_line(typed: str, most: int, what: str) -> str | None:
    return required_line(typed, most, what) if typed.strip() else None
