"""What each release wrote into `tests/promises`."""

import gzip
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "promises"


def releases_with(name):
    found = sorted(path.parent.name for path in FOLDER.glob(f"*/{name}.gz"))
    assert found, name
    return found


def pinned(release, name):
    return gzip.decompress((FOLDER / release / f"{name}.gz").read_bytes())


def assert_holds(now, then, path=""):
    """All that was there is there. Objects may have gained keys."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert key in now, f"{path}.{key}"
            assert_holds(now[key], value, f"{path}.{key}")
    elif isinstance(then, list):
        assert len(now) == len(then), path
        for number, (new, old) in enumerate(zip(now, then, strict=True)):
            assert_holds(new, old, f"{path}[{number}]")
    else:
        assert now == then, f"{path} is {now!r}, and was {then!r}"
