"""Tournaments of any game: online, with real cards, or both."""

from pathlib import Path

from cardhall.i18n import add_catalogues

add_catalogues(Path(__file__).with_name("i18n"))
