"""The difference between two JSON values, so that a socket is sent only what has changed.

A patch is either `[value]`, which replaces the old value, or an object that holds a patch for each key or
index that changed. An index just past the end of a list adds to it. `web/table/link.js` applies them too.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from cardhall.hall.adapter import Json

Patch = Json | list[Any]

SHORT_LIST = 16
"""A list of plain values that is no longer than this is cheaper to send whole."""


def changes(old: Mapping[str, Any], new: Mapping[str, Any]) -> Json:
    """The patch between two objects that have the same keys."""
    return {
        key: _patch(was, now)
        for key, now in new.items()
        if now is not (was := old[key]) and _differ(was, now)
    }


def _differ(old: Any, new: Any) -> bool:
    """As JSON. To Python `False == 0`, at any depth."""
    if old != new:
        return True
    if isinstance(new, dict):
        return any(_differ(old[key], now) for key, now in new.items() if now is not old[key])
    if isinstance(new, list | tuple):
        return any(_differ(was, now) for was, now in zip(old, new, strict=True) if now is not was)
    return isinstance(old, bool) != isinstance(new, bool)


def _patch(old: Any, new: Any) -> Patch:
    if isinstance(new, dict):
        if isinstance(old, dict) and old.keys() == new.keys():
            return changes(old, new)
    elif isinstance(new, list | tuple) and isinstance(old, list | tuple) and _is_worth_patching(old, new):
        pairs = enumerate(zip(old, new, strict=False))
        changed = {
            str(index): _patch(was, now)
            for index, (was, now) in pairs
            if now is not was and _differ(was, now)
        }
        return changed | {str(index): [new[index]] for index in range(len(old), len(new))}
    return [new]


def _is_worth_patching(old: Sequence[Any], new: Sequence[Any]) -> bool:
    return 0 < len(old) <= len(new) and (len(new) > SHORT_LIST or isinstance(new[0], dict | list | tuple))


def joined(one: Json, other: Json) -> Json:
    """The patch of two objects merged into one. A key that both have holds two more that are merged."""
    both = one | other
    for key in one.keys() & other.keys():
        first, second = one[key], other[key]
        both[key] = [first[0] | second[0]] if isinstance(first, list) else first | second
    return both


def patched(old: Any, patch: Patch) -> Any:
    """The new value, which shares with `old` whatever did not change."""
    if isinstance(patch, list):
        return patch[0]
    new = old.copy()
    for key, inner in patch.items():
        if isinstance(new, dict):
            new[key] = patched(old[key], inner)
        elif int(key) < len(old):
            new[int(key)] = patched(old[int(key)], inner)
        else:
            new.append(inner[0])
    return new
