"""Reads text files as people save them: UTF-8 or marked UTF-16, with any line ending."""

import json
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

import webencodings

from cardhall.i18n import Phrase, Refusal

MOST_MARKS = 64
"""Accents on one letter. Normalising takes time in the square of their number."""
MOST_KEY_PARTS = 8
"""As in `a.b.c = 1`. Parsing takes time and memory in the square of their number."""
NEAR = 20
"""Characters that a message repeats on each side of a fault."""

_SIGN = r"[^\w\x00-\x7f]"
_LONG_RUN_OF_SIGNS = re.compile(f"(?<!{_SIGN}){_SIGN}{{{MOST_MARKS},}}")
# An unclosed string matches too, so that no text is scanned twice.
_TOML_STRING_OR_COMMENT = re.compile(
    r'"""(?:\\.|.)*?(?:"{3,5}|\Z)|"(?:\\.|[^"\n])*"?|'
    r"'''.*?(?:'{3,5}|\Z)|'[^'\n]*'?|#[^\n]*",
    re.DOTALL,
)


def decode(data: bytes) -> str:
    try:
        decoded: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        raise Refusal("not_text") from error
    # UTF-16 without its mark, and UTF-32, can pass as text that is full of NULs.
    if "\0" in decoded:
        raise Refusal("not_text")
    _check_marks(decoded)
    return unicodedata.normalize("NFC", decoded).replace("\r\n", "\n").replace("\r", "\n")


def _check_marks(source: str) -> None:
    for run in _LONG_RUN_OF_SIGNS.finditer(source):
        if sum(unicodedata.category(sign).startswith("M") for sign in run.group()) > MOST_MARKS:
            raise Refusal("too_many_marks", line=source.count("\n", 0, run.start()) + 1, most=MOST_MARKS)


def read_text(path: Path, max_bytes: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(max_bytes + 1)
    except OSError as error:
        raise Refusal("unreadable_file", path=path, cause=error.strerror) from error
    if len(data) > max_bytes:
        raise Refusal("file_too_big", path=path, limit=max_bytes // 1024)
    return decode(data)


def _unpasted(source: str) -> str:
    """Text from a web page or a chat comes with no-break spaces, or inside a code fence."""
    unfenced = re.sub(r"(?m)^```\w*[ \t]*$", "", source.removeprefix("\ufeff"))
    return unfenced.replace("\N{NO-BREAK SPACE}", " ")


def parse_json(source: str) -> Any:
    source = _unpasted(source)
    try:
        return json.loads(source)
    except json.JSONDecodeError as error:
        raise Refusal("not_json", cause=_fault_at(source, error.lineno, error.colno)) from error
    except (ValueError, RecursionError) as error:
        raise Refusal("not_json", cause=Phrase("file.too_deep")) from error


def parse_toml(source: str) -> dict[str, Any]:
    source = _unpasted(source)
    bare = _TOML_STRING_OR_COMMENT.sub("", source)
    if any(key.count(".") >= MOST_KEY_PARTS for key in re.split(r"[=,\n]", bare)):
        raise Refusal("key_too_deep", most=MOST_KEY_PARTS)
    try:
        return tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        raise Refusal("not_toml", cause=_toml_fault(source, str(error))) from error
    except (ValueError, RecursionError) as error:
        raise Refusal("not_toml", cause=Phrase("file.too_deep")) from error


def _toml_fault(source: str, message: str) -> Phrase:
    """tomllib gives the place only in its English message."""
    at = re.search(r"\(at line (\d+), column (\d+)\)$", message)
    line, column = map(int, at.groups()) if at else (source.count("\n") + 1, len(source) + 1)
    if re.match("Cannot (overwrite|declare|redefine)|Duplicate", message):
        return Phrase("file.key_twice", line=line)
    return _fault_at(source, line, column)


def _fault_at(source: str, line: int, column: int) -> Phrase:
    """In words of our own, since a parser's are English."""
    *_, rest = source.split("\n", line - 1)
    if not rest[column - 1 :].strip():
        return Phrase("file.ends_early")
    near = rest.partition("\n")[0][max(0, column - 1 - NEAR) : column - 1 + NEAR]
    return Phrase(
        "file.fault_at", line=line, column=column, near="".join(filter(str.isprintable, near)).strip()
    )
