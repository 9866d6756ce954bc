"""Shared code names no game, so that a new game needs no edit to it."""

import re
from pathlib import Path

import pytest

import cardhall
from cardhall.app import GAMES
from cardhall.i18n import LANGUAGES, text

SOURCE = Path(cardhall.__file__).parent
TEXT_FILES = {".py", ".js", ".css", ".html", ".json", ".svg"}

NAMES = {game.name for game in GAMES} | {
    text(language, f"game.{game.name}") for game in GAMES for language in LANGUAGES
}
A_GAME = re.compile("|".join(map(re.escape, NAMES)), re.IGNORECASE)
THE_SUIT = re.compile(r'aceOfSpades|spades and jokers|"suit\.S": .*')


@pytest.mark.parametrize("folder", ["hall", "api", "store", "server", "web", "i18n", "features"])
def test_shared_code_names_no_game(folder):
    files = [
        path
        for path in (SOURCE / folder).rglob("*")
        if path.suffix in TEXT_FILES and path.parent.name != "versions"
    ]
    assert files
    named = [
        f"{path.relative_to(SOURCE)}: {line.strip()}"
        for path in files
        for line in path.read_text(encoding="utf-8").splitlines()
        if A_GAME.search(THE_SUIT.sub("", line))
    ]
    assert named == []
