"""Guests and accounts: signing in, a profile, an export and a deletion."""

from pathlib import Path

from cardhall.i18n import add_catalogues

add_catalogues(Path(__file__).with_name("i18n"))
