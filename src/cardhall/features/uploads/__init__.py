"""Takes in the games that were played on a device with no connection."""

from pathlib import Path

from cardhall.i18n import add_catalogues

add_catalogues(Path(__file__).with_name("i18n"))
