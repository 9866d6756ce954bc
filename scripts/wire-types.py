#!/usr/bin/env python3
"""Writes the browser's types from the Python types of what the server is sent and sends.

They go to build/types, which tsconfig.json lays over the package. So a script imports a type from the module
that defines it:

    /** @import { Listing } from "../hall/listing.py" */

`Routes`, in `api/routes.py`, gives each route's parameters and reply, and `server/feature.py` what the
features add to the replies that they share.
"""

import datetime
import inspect
import json
import posixpath
import re
import shutil
import sys
from collections import abc
from dataclasses import is_dataclass
from enum import Enum
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    TypeAlias,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

from pydantic import BaseModel
from typing_extensions import is_typeddict

from cardhall.api.routes import Endpoint, File, endpoints_of
from cardhall.server.feature import Feature

ROOT = Path(__file__).resolve().parents[1]
PLAIN: dict[object, str] = {
    int: "number",
    float: "number",
    str: "string",
    datetime.date: "string",
    bool: "boolean",
    None: "void",
    NoneType: "null",
    Any: "any",
    object: "unknown",
}
ADDED = {
    "offer": "Offers",
    "front": "FrontLines",
    "news": "NewsLines",
    "club": "ClubParts",
    "profile": "ProfileParts",
}
"""By a method of `Feature`, the type of all that the features add by it."""


class Declarations:
    def __init__(self) -> None:
        self.by_module: dict[str, dict[str, str]] = {}
        self.added: dict[str, list[str]] = {method: ["{}"] for method in ADDED}

    def add_module(self, name: str) -> None:
        module, declared = import_module(name), self.by_module.setdefault(name, {})
        for alias, kind in inspect.get_annotations(module).items():
            if kind is TypeAlias and get_origin(vars(module)[alias]) is not abc.Callable:
                declared[alias] = f"type {alias} = {self.spell(vars(module)[alias], name)};"
        own = [each for each in vars(module).values() if isinstance(each, type) and each.__module__ == name]
        for record in filter(is_typeddict, own):
            self.spell(record, name)
        for endpoint in endpoints_of(own):
            self.add_route(endpoint)
        for feature in (each for each in own if issubclass(each, Feature)):
            for method in ADDED.keys() & vars(feature):
                self.added[method].append(
                    self.spell(get_type_hints(vars(feature)[method])["return"], Feature.__module__)
                )

    def add_route(self, endpoint: Endpoint) -> None:
        route, home = endpoint.route, Endpoint.__module__
        line = f"{route.method} {route.path.replace(':path', '')}"
        if route.method != "GET" and (
            query := [each.name for each in endpoint.address if f"{{{each.name}" not in line]
        ):
            line += "?" + "&".join(query)
        asks = [
            f"{each.name}{'' if each.default is each.empty else '?'}: {self.spell(each.annotation, home)}"
            for each in (*endpoint.address, *endpoint.body)
        ]
        asks += ["file: Blob"] * endpoint.takes_file + [
            "[other: string]: unknown"
        ] * endpoint.takes_other_keys
        reply = "Blob" if get_origin(endpoint.reply) is File else self.spell(endpoint.reply, home)
        described = f'"{line}": {{ asks: {{ {"; ".join(asks)} }}; reply: {reply} }}'
        self.by_module.setdefault(home, {})[line] = f"interface Routes {{ {described} }}"

    def spell(self, kind: Any, home: str) -> str:
        origin, parts = get_origin(kind) or kind, get_args(kind)
        if origin in (Annotated, NotRequired):
            return self.spell(parts[0], home)
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if isinstance(kind, type) and issubclass(kind, Enum):
            return " | ".join(json.dumps(member.value) for member in kind)
        if isinstance(kind, TypeVar):
            return kind.__name__
        if plain := PLAIN.get(kind):
            return plain
        spelt = [self.spell(part, home) for part in parts if part is not Ellipsis]
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(spelt))
        if origin is tuple and Ellipsis not in parts:
            return f"[{', '.join(spelt)}]"
        if origin in (list, tuple, abc.Sequence):
            return f"Array<{spelt[0]}>"
        if origin in (dict, abc.Mapping):
            return f"{{ [key: string]: {spelt[1]} }}"
        if is_typeddict(origin) or is_dataclass(origin):
            return self.refer_to(origin, home) + (f"<{', '.join(spelt)}>" if parts else "")
        if issubclass(origin, BaseModel):
            return "object"
        raise TypeError(f"{home}: {kind!r} has no form in JSON")

    def refer_to(self, record: Any, home: str) -> str:
        name, module = record.__name__, record.__module__
        declared = self.by_module.setdefault(module, {})
        if name not in declared:
            fields = (
                f"  {field}{'?' * (get_origin(kind) is NotRequired)}: {self.spell(kind, module)};\n"
                for field, kind in get_type_hints(record, include_extras=True).items()
            )
            variables = "".join(f"<{each.__name__} = any>" for each in getattr(record, "__parameters__", ()))
            declared[name] = f"type {name}{variables} = {{\n{''.join(fields)}}};"
        path = posixpath.relpath(path_of(module), posixpath.dirname(path_of(home)) or ".")
        return name if module == home else f'import("./{path}").{name}'


def path_of(module: str) -> str:
    """From the root of its package."""
    root = Path(str(sys.modules[module.partition(".")[0]].__file__)).parent
    return Path(str(sys.modules[module].__file__)).relative_to(root).as_posix()


def write(package: Path, target: Path) -> None:
    declarations = Declarations()
    for source in sorted(package.rglob("*.py")):
        if re.search(
            r"import TypedDict|^ +@route\(|^\w+: TypeAlias = Literal", source.read_text("utf-8"), re.MULTILINE
        ):
            name = ".".join(source.relative_to(package.parent).with_suffix("").parts)
            declarations.add_module(name.removesuffix(".__init__"))
    declarations.by_module[Feature.__module__] = {
        name: f"type {name} = {' & '.join(declarations.added[method])};" for method, name in ADDED.items()
    }
    shutil.rmtree(target, ignore_errors=True)
    for module, declared in declarations.by_module.items():
        file = target / f"{path_of(module)}.d.ts"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("".join(f"export {text}\n" for text in declared.values()), "utf-8")


if __name__ == "__main__":
    write(ROOT / "src" / "cardhall", ROOT / "build" / "types")
