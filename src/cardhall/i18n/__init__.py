"""Language catalogues, shared by the browser, the coach, the PDF and every refusal.

A language is a folder of flat JSON files, one for each area of the product. Text may hold `{name}`
placeholders. Where `count` is 1 and the catalogue has `KEY.one`, that text is used in place of `KEY`.
"""

import json
from functools import cache
from pathlib import Path

from cardhall.i18n import particles

LANGUAGES = ("en", "ko")

FOLDERS = [Path(__file__).parent]
"""The hall's own catalogues, and those of each game that has been imported."""


def add_catalogues(folder: Path) -> None:
    """A game calls this when it is imported, since its rules refuse in words even with no hall about."""
    FOLDERS.append(folder)
    catalogue.cache_clear()


@cache
def catalogue(language: str) -> dict[str, str]:
    texts: dict[str, str] = {}
    for folder in FOLDERS:
        for area in sorted((folder / language).iterdir()):
            texts |= json.loads(area.read_text(encoding="utf-8"))
    return texts


def text(language: str, key: str, /, **values: object) -> str:
    texts = catalogue(language)
    if values.get("count") == 1 and f"{key}.one" in texts:
        key = f"{key}.one"
    worded = {
        name: value.message(language) if isinstance(value, Phrase | Refusal) else value
        for name, value in values.items()
    }
    return particles.chosen(texts[key].format_map(worded))


class Phrase:
    """Catalogue text whose language is not known yet. It may fill a placeholder in other text."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values

    def message(self, language: str = "en") -> str:
        return text(language, self.key, **self.values)


class Refusal(ValueError):
    """Input that is turned down, with a stable `code` and the reason under `error.CODE` in each language."""

    def __init__(self, code: str, /, **values: object) -> None:
        super().__init__(code)
        self.code = code
        self.values = values

    def message(self, language: str = "en") -> str:
        return text(language, f"error.{self.code}", **self.values)

    def __str__(self) -> str:
        return self.message()
