"""Rulesets as files: the presets, and reading and writing TOML."""

import json
import re
from functools import cache
from importlib.resources import files
from pathlib import Path

from cardhall.burst.rules.ruleset import Ruleset
from cardhall.burst.rules.ruleset_reader import checked
from cardhall.i18n import Refusal
from cardhall.i18n.files import parse_toml, read_text

MAX_FILE_BYTES = 256 * 1024
PRESETS = ("standard", "contest", "magic")


def preset_toml(name: str) -> str:
    return (files("cardhall.burst.rules") / f"{name}.toml").read_text(encoding="utf-8")


@cache
def preset(name: str) -> Ruleset:
    return from_toml(preset_toml(name))


def load_ruleset(source: str | Path = "standard") -> Ruleset:
    """The preset of that name, or the ruleset in that TOML file."""
    if source in PRESETS:
        return preset(str(source))
    return from_toml(read_text(Path(source), MAX_FILE_BYTES))


def from_toml(source: str) -> Ruleset:
    if not (table := parse_toml(source)):
        raise Refusal("burst_empty_file")
    return checked(table)


def read_ruleset(data: object) -> Ruleset:
    """The ruleset in parsed JSON, where `{}` is `standard`. A preset's name stands for it."""
    if data == {}:
        return preset("standard")
    return preset(str(data)) if data in PRESETS else checked(data)


def to_toml(rules: Ruleset) -> str:
    """Laid out for a person to edit. A TOML library would put every number on a line of its own."""
    data = rules.to_json()
    tables = [("", data), ("[add]\n", data.pop("add"))]
    for key in ("tracks", "bonuses", "roles"):
        tables += [(f"[[{key}]]\n", table) for table in data.pop(key, [])]
    return "\n".join(
        heading + "".join(f"{key} = {_toml_value(value)}\n" for key, value in table.items())
        for heading, table in tables
        if table
    )


def _toml_value(value: object) -> str:
    if isinstance(value, dict):
        pairs = (f"{_toml_key(key)} = {_toml_value(item)}" for key, item in value.items())
        return "{ " + ", ".join(pairs) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml_value, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def _toml_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _toml_value(key)
