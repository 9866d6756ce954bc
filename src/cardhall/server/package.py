"""The one object by which a game joins the hall. `cardhall.app` lists them."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from cardhall.hall.adapter import Adapter

if TYPE_CHECKING:
    from typer import Typer

    from cardhall.server.feature import Feature

Game = TypeVar("Game", bound=Adapter[Any])


@dataclass(frozen=True, kw_only=True)
class GamePackage(Generic[Game]):
    """The parts that only a server needs are functions, so that a command starts without importing them."""

    name: str
    """Stored with each table, and the first part of the game's addresses, so it can never change."""
    adapter: Callable[[], Game]
    feature: "Callable[[Game], Feature] | None" = None
    """Its own routes and SQL tables, which it adds as any feature does."""
    web: Path | None = None
    """Its screens. The `index.js` there joins the browser's shell. None for programs only."""
    device: str | None = None
    """The name of the module that holds its `DeviceGame`, if it can be played with no server."""
    commands: "Typer | None" = None
    """Mounted as `cardhall NAME`."""
