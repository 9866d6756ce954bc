"""Looking after a hall from a page: reports, members, tables, and who may come in."""

from pathlib import Path

from cardhall.i18n import add_catalogues

add_catalogues(Path(__file__).with_name("i18n"))
