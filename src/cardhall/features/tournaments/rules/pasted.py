"""Reads the names that a director pastes, a line to an entry, typed or copied from a spreadsheet."""

import csv
import io
import re

from cardhall.features.tournaments.rules.model import Entry, Person
from cardhall.hall.text import one_line
from cardhall.i18n import Refusal

NAME_LENGTH = 40
MOST_LENGTH = 40_000

_BETWEEN_PARTNERS = re.compile(r"[&＆/+,，;·]|\s(?:and|및)\s")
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
    # A spreadsheet quotes a cell that holds a line break. In typed text a quote is part of the name.
    quote = '"' if "\t" in text else None
    lines = io.StringIO(text.replace("\ufeff", "").replace("\0", ""), newline="")
    rows = enumerate(csv.reader(lines, delimiter="\t", quotechar=quote), 1)
    filled = [
        (number, cells) for number, row in rows if (cells := [cell.strip() for cell in row if cell.strip()])
    ]
    if filled and _is_heading(filled[0][1], len(filled)):
        del filled[0]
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


def _is_heading(cells: list[str], lines: int) -> bool:
    """ "Team 1" is a heading only beside another, and never in a list of one."""
    is_numbered = len(cells) == 1 and cells[0][-1] in "12abAB"
    return (
        lines > 1
        and not is_numbered
        and all(map(_HEADING.fullmatch, cells))
        and not all(map(str.isdigit, cells))
    )


def _entry(line: int, cells: list[str], entry_size: int) -> Entry:
    if len(cells) > 1 and cells[0].strip("#.").isdigit():
        cells = cells[1:]
    cells = [_NUMBERING.sub("", cells[0]), *cells[1:]]
    if len(cells) == 1 and entry_size == 2:
        cells = [part for part in _BETWEEN_PARTNERS.split(cells[0]) if part.strip()] or cells
    if len(cells) > (3 if entry_size == 2 else 1):
        raise Refusal("too_many_names" if entry_size == 2 else "one_name_a_line", line=line, count=len(cells))
    names = [checked(cell, line) for cell in cells]
    return Entry("", tuple(Person(name=name) for name in names[-2:]), names[0] if len(names) == 3 else None)
