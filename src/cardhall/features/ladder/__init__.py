"""The solo ladder: a rating that is earned against bots."""

from pathlib import Path

from cardhall.i18n import add_catalogues

add_catalogues(Path(__file__).with_name("i18n"))
