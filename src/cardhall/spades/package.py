"""Spades as the hall installs it."""

from pathlib import Path
from typing import TYPE_CHECKING

from cardhall.server.package import GamePackage
from cardhall.spades import cli

if TYPE_CHECKING:
    from cardhall.server.feature import Feature
    from cardhall.spades.hosting.adapter import Spades


def _adapter() -> "Spades":
    from cardhall.spades.hosting.adapter import Spades

    return Spades()


def _feature(_spades: "Spades") -> "Feature":
    from cardhall.spades.hosting.wiring import SpadesFeature

    return SpadesFeature()


SPADES = GamePackage(
    name="spades",
    adapter=_adapter,
    web=Path(__file__).with_name("web"),
    feature=_feature,
    device="cardhall.spades.hosting.device",
    commands=cli.app,
)
