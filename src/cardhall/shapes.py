"""Checks the shape of parsed JSON or TOML that nobody has checked yet.

Each function takes a value and its `place`, the name by which its author would look for it, such as
`tracks[2].effect`. It returns the value with its type known, or raises `ShapeError`. A size is checked
before any work is done on what it measures.

>>> number(7, "rounds", 1, 12)
7
>>> entries(["a", "b"], "tracks")
[('a', 'tracks[1]'), ('b', 'tracks[2]')]
"""

import unicodedata
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeVar

from cardhall.i18n import Refusal

MAX_NUMBER = 10**9
MAX_SHOWN = 40
"""Characters of a bad value that a message repeats."""

Word = TypeVar("Word", bound=str)


class ShapeError(Refusal):
    """A value of the wrong kind or size. `values["place"]` says where it is."""


def table(
    value: object, place: str, known: Collection[str] | None = None, required: Collection[str] = ()
) -> Mapping[str, Any]:
    """An object with every `required` key, and with only `known` keys if those are given."""
    if not isinstance(value, Mapping):
        raise ShapeError("field_not_object", place=place, found=shown(value))
    for key in value:
        if known is not None and key not in known:
            at = within(place, clipped(str(key)))
            if near := _nearest(key, known):
                raise ShapeError("option_misspelt", place=at, key=key, near=near)
            raise ShapeError("option_unknown", place=at, key=key, known=", ".join(known))
    for key in required:
        if key not in value:
            raise ShapeError("field_missing", place=within(place, key))
    return value


def within(place: str, key: str) -> str:
    """The place of a table's key. The top of a file is the place `""`."""
    return f"{place}.{key}" if place else key


def sequence(
    value: object, place: str, size: int | None = None, *, filled: bool = False, most: int | None = None
) -> Sequence[Any]:
    """A list: of exactly `size` entries, or not empty if `filled`, or of `most` at most."""
    if not isinstance(value, list | tuple):
        raise ShapeError("field_not_list", place=place, found=shown(value))
    if size is not None and len(value) != size:
        raise ShapeError("field_size", place=place, size=size, found=len(value))
    if filled and not value:
        raise ShapeError("field_empty", place=place)
    if most is not None and len(value) > most:
        raise ShapeError("field_too_long", place=place, most=most, found=len(value))
    return value


def entries(values: Sequence[Any], place: str) -> list[tuple[Any, str]]:
    """Each entry with its place, counted from 1 as a person counts."""
    return [(value, f"{place}[{count}]") for count, value in enumerate(values, 1)]


def number(value: object, place: str, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> int:
    if type(value) is not int or not least <= value <= most:
        raise ShapeError("option_range", place=place, least=least, most=most, found=shown(value))
    return value


def flag(value: object, place: str) -> bool:
    if not isinstance(value, bool):
        raise ShapeError("option_not_boolean", place=place, found=shown(value))
    return value


def choice(value: object, place: str, known: Collection[Word]) -> Word:
    for word in known:
        if value == word:
            return word
    if near := _nearest(value, known):
        raise ShapeError("choice_misspelt", place=place, found=shown(value), near=near)
    raise ShapeError("choice_unknown", place=place, found=shown(value), known=", ".join(known))


def line(value: object, place: str, most: int) -> str:
    """One line of text of 1 to `most` characters, trimmed and in NFC."""
    # Normalising is quadratic in a run of accents. No character decomposes into more than four.
    typed = value.strip() if isinstance(value, str) else ""
    words = unicodedata.normalize("NFC", typed) if len(typed) <= 4 * most else ""
    if not 0 < len(words) <= most or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in words):
        raise ShapeError("field_not_line", place=place, most=most, found=shown(value))
    return words


def shown(value: object) -> str:
    """A value as its author wrote it, cut short however large or deep it is."""
    match value:
        case str():
            return f'"{clipped(value)}"'
        case Mapping():
            return "{…}"
        case list() | tuple():
            inner = ("[…]" if isinstance(entry, list | tuple) else shown(entry) for entry in value[:8])
            return clipped(f"[{', '.join(inner)}]")
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case int() if value.bit_length() > 64:
            return "…"
    return clipped(str(value))


def clipped(words: str) -> str:
    """Short and printable, since it may be echoed to a terminal."""
    printable = "".join(letter if letter.isprintable() else "?" for letter in words[:MAX_SHOWN])
    return printable + "…" * (len(words) > MAX_SHOWN)


def _nearest(typed: object, known: Collection[str]) -> str | None:
    close = get_close_matches(clipped(typed).lower(), known, 1) if isinstance(typed, str) else []
    return close[0] if close else None
