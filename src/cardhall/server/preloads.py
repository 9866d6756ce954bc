"""Links that have a browser ask for a page's modules at once, where it would find them one import at a time.

A late import joins them if it is marked: `import(/* preload */ "./a.js")` for what the first page needs, and
`/* prefetch */` for what the first tap will.
"""

import posixpath
import re
from collections.abc import Iterable, Mapping

_IMPORT = re.compile(
    r'(?:^import |^} )[^"\n]*"(\.[^"]+)";|import\(/\* (preload|prefetch) \*/ "([^"]+)"\)', re.M
)
_STYLES = re.compile(r"^stylesheets\(import\.meta\.url, (.*)\);", re.M)


def needed(modules: Mapping[str, bytes], first: Iterable[str], marks: tuple[str, ...]) -> list[str]:
    found = list(first)
    for name in found:
        source = modules[name].decode()
        paths = [plain or late for plain, mark, late in _IMPORT.findall(source) if plain or mark in marks]
        paths += [path for listed in _STYLES.findall(source) for path in re.findall('"([^"]+)"', listed)]
        for path in paths:
            if (other := posixpath.normpath(f"{name}/../{path}")) not in found:
                found.append(other)
    return found


def preload_links(modules: Mapping[str, bytes], first: Iterable[str]) -> str:
    now = needed(modules, first, ("preload",))
    soon = [name for name in needed(modules, now, ("preload", "prefetch")) if name not in now]
    return "".join(
        f'<link {_kind(name)} fetchpriority="{priority}" href="/static/{name}">'
        for priority, names in (("auto", now), ("low", soon))
        for name in names
    )


def _kind(name: str) -> str:
    return 'rel="modulepreload"' if name.endswith(".js") else 'rel="preload" as="style"'
