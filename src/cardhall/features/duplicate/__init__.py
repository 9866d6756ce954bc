"""Many people play the same deals, each at a table of their own: the daily deal, and challenges."""

from pathlib import Path

from cardhall.i18n import add_catalogues

add_catalogues(Path(__file__).with_name("i18n"))
