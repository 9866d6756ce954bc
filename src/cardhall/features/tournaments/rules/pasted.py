"""Reads the names that a director pastes, a line to an entry, typed or copied from a spreadsheet."""

import csv
import io
import re

from cardhall.features.tournaments.rules.model import Entry, Person
from cardhall.hall.text import one_line
from cardhall.i18n import Refusal

NAME_LENGTH = 40
MOST_LENGTH = 40_000
MOST_TITLE_LINES = 4
"""Above a row of headings."""

_BETWEEN_PARTNERS = re.compile(r"[&＆/+,，;·]|\s(?:and|및)\s")
_QUOTED_CELLS = re.compile(r'^"[^"\n]*"([,;])"', re.MULTILINE)
_NO_NAME = re.compile(r"[-=_]*|```\w*|sep=.?")
_NUMBERING = re.compile(r"^\s*(?:#?\d+[.):]|[-•*])\s+")
_HEADING = re.compile(
    r"(#|no\.?|seed|((team|player|partner|pair|entry)s? ?)?(names?)?"
    r"|번호|순번|시드|(팀|선수|참가자|파트너) ?(이름|명)?|이름|성명) ?[12ab]?",
    re.IGNORECASE,
)


def read(text: str, entry_size: int) -> list[Entry]:
    """A pair is two names, with or without a team's name before them, or a team's name alone."""
    if len(text) > MOST_LENGTH:
        raise Refusal("paste_too_long", most=MOST_LENGTH)
    text = text.replace("\ufeff", "").replace("\0", "")
    # A spreadsheet quotes a cell that holds a line break. In typed text a quote is part of the name.
    quoted = _QUOTED_CELLS.search(text)
    between, quote = quoted[1] if quoted else "\t", '"' if quoted or "\t" in text else None
    rows = enumerate(csv.reader(io.StringIO(text, newline=""), delimiter=between, quotechar=quote), 1)
    filled = [(number, cells) for number, row in rows if (cells := _cells(row, entry_size))]
    for place, (_, cells) in enumerate(filled[: MOST_TITLE_LINES + 1]):
        if _is_heading(cells, [later for _, later in filled[place + 1 :]]) and (place == 0 or len(cells) > 1):
            del filled[: place + 1]
            break
    if not filled:
        raise Refusal("no_names")
    return [_entry(number, cells, entry_size) for number, cells in filled]


def typed(name: str, entry_size: int) -> Entry:
    """One name, which is shown just as it is."""
    whole = checked(name)
    partners = [part.strip() for part in _BETWEEN_PARTNERS.split(whole)]
    if entry_size == len(partners) == 2 and all(partners):
        return Entry("", tuple(Person(name=partner) for partner in partners), whole)
    return Entry("", (Person(name=whole),))


def checked(name: str, line: int = 1) -> str:
    if found := one_line(name, NAME_LENGTH):
        return found
    raise Refusal("entry_name", line=line, most=NAME_LENGTH)


def _cells(row: list[str], entry_size: int) -> list[str]:
    cells = [cell.strip() for cell in row if cell.strip()]
    if len(cells) == 1 and entry_size == 2:
        cells = [part.strip() for part in _BETWEEN_PARTNERS.split(_NUMBERING.sub("", cells[0]))]
    return [cell for cell in cells if not _NO_NAME.fullmatch(cell)]


def _is_heading(cells: list[str], below: list[list[str]]) -> bool:
    """A name such as "Player 1" is a heading only beside another, and above names of another kind."""
    is_numbered = len(cells) == 1 and cells[0][-1] in "12abAB"
    is_like_the_next = bool(below) and re.sub(r"\d", "", str(cells)) == re.sub(r"\d", "", str(below[0]))
    return (
        bool(below)
        and not (is_numbered or is_like_the_next or "".join(cells).isdigit())
        and all(map(_HEADING.fullmatch, cells))
    )


def _entry(line: int, cells: list[str], entry_size: int) -> Entry:
    if len(cells) > 1 and cells[0].strip("#.").isdigit():
        cells = cells[1:]
    cells = [_NUMBERING.sub("", cells[0]), *cells[1:]]
    if len(cells) > (3 if entry_size == 2 else 1):
        raise Refusal("too_many_names" if entry_size == 2 else "one_name_a_line", line=line, count=len(cells))
    names = [checked(cell, line) for cell in cells]
    return Entry("", tuple(Person(name=name) for name in names[-2:]), names[0] if len(names) == 3 else None)
