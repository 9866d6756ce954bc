"""Rows as a file that a spreadsheet opens as they are."""

import csv
import io
import unicodedata
from collections.abc import Iterable

from cardhall.api.routes import File


def spreadsheet(name: str, rows: Iterable[Iterable[object]]) -> File[bytes]:
    lines = io.StringIO()
    writer = csv.writer(lines, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    # Excel reads Hangul only after a byte order mark.
    return File(lines.getvalue().encode("utf-8-sig"), "text/csv", name)


def _as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from taking a name for a formula, a number or a date."""
    first = unicodedata.normalize("NFKC", cell)[:1]
    return f"'{cell}" if first and (first in "=+-@.($'" or first.isdigit()) else cell
