"""Do Not Burst as the hall installs it."""

from pathlib import Path
from typing import TYPE_CHECKING

from cardhall.burst import cli
from cardhall.server.package import GamePackage

if TYPE_CHECKING:
    from cardhall.burst.hosting.adapter import Burst
    from cardhall.server.feature import Feature


def _adapter() -> "Burst":
    from cardhall.burst.hosting.adapter import Burst

    return Burst()


def _feature(burst: "Burst") -> "Feature":
    from cardhall.burst.hosting.wiring import BurstFeature

    return BurstFeature(burst)


BURST = GamePackage(
    name="burst",
    adapter=_adapter,
    web=Path(__file__).with_name("web"),
    feature=_feature,
    device="cardhall.burst.hosting.device",
    commands=cli.app,
)
