"""The browser's types come from the routes' own."""

import runpy
import sys
from pathlib import Path

SCRIPT = Path(__file__).parents[1] / "scripts" / "wire-types.py"

ORDERS = """
from typing import Generic, Literal, NotRequired, TypeAlias, TypeVar
from typing_extensions import TypedDict
from shop.stock import Item

Note = TypeVar("Note")
Size: TypeAlias = Literal["small", "large"]

class Order(TypedDict, Generic[Note]):
    items: list[Item | None]
    sizes: dict[str, Size]
    place: tuple[int, float]
    note: NotRequired[Note]
"""

STOCK = """
from typing_extensions import TypedDict
from cardhall.api.routes import Short, route
from cardhall.hall.players import Player

class Item(TypedDict):
    name: str

class Stock:
    @route("POST /api/shelves/{shelf}")
    async def add(self, me: Player, shelf: int, quietly: bool = False, *, name: Short) -> Item: ...
"""


def test_types_and_routes_are_declared_beside_their_modules(tmp_path, monkeypatch):
    (shop := tmp_path / "shop").mkdir()
    for name, source in {"__init__": "", "orders": ORDERS, "stock": STOCK}.items():
        (shop / f"{name}.py").write_text(source)
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    runpy.run_path(str(SCRIPT))["write"](shop, types := tmp_path / "types")

    assert (types / "orders.py.d.ts").read_text().splitlines() == [
        'export type Size = "small" | "large";',
        "export type Order<Note = any> = {",
        '  items: Array<import("./stock.py").Item | null>;',
        '  sizes: { [key: string]: "small" | "large" };',
        "  place: [number, number];",
        "  note?: Note;",
        "};",
    ]
    assert (types / "api" / "routes.py.d.ts").read_text() == (
        'export interface Routes { "POST /api/shelves/{shelf}?quietly": '
        "{ asks: { shelf: number; quietly?: boolean; name: string }; "
        'reply: import("./../stock.py").Item } }\n'
    )
