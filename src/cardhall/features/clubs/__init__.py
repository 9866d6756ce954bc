"""Clubs: their members, their notice and their page."""

from pathlib import Path

from cardhall.i18n import add_catalogues

add_catalogues(Path(__file__).with_name("i18n"))
