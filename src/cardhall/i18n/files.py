"""Reads text files as people save them: any byte-order mark or line ending, or Korean Windows' code page."""

import codecs
import json
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from cardhall.i18n import Refusal


def decode(data: bytes) -> str:
    marked_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if marked_utf16 else ["utf-8-sig", "cp949"]:
        try:
            decoded = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        return unicodedata.normalize("NFC", decoded).replace("\r\n", "\n").replace("\r", "\n")
    raise Refusal("not_text")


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
    try:
        return json.loads(_unpasted(source))
    except (ValueError, RecursionError) as error:
        raise Refusal("not_json", cause=error) from error


def parse_toml(source: str) -> dict[str, Any]:
    try:
        return tomllib.loads(_unpasted(source))
    except (ValueError, RecursionError) as error:
        raise Refusal("not_toml", cause=error) from error
