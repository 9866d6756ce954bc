"""What a round can earn: a stop, its bonuses, a bust, and the rules that bear on them."""

import itertools
from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from cardhall.burst.rules.ruleset import Ruleset
from cardhall.burst.sheet import art
from cardhall.burst.sheet.canvas import SMALLEST, TINT, Canvas, Frame
from cardhall.burst.sheet.themes import theme_of


def highest_paid_in_full(rules: Ruleset) -> int | None:
    """N, if every stop earns its total, up to N. Such a payout needs a sentence and no table."""
    highest = rules.highest_total
    top = rules.pays(highest)
    return (
        top if top and all(rules.pays(total) == min(total, top) for total in range(1, highest + 1)) else None
    )


class Tile(NamedTuple):
    sign: Callable[[Canvas, float, float, float], None]
    heading: str
    words: str


class Earnings:
    MOST_IN_ROW = 5

    def __init__(self, canvas: Canvas, rules: Ruleset, size: float, width: float) -> None:
        tiles = _tiles(canvas, rules)
        in_row = ceil(len(tiles) / ceil(len(tiles) / self.MOST_IN_ROW))
        self.canvas = canvas
        self.rows = [
            TileRow(canvas, tiles[at : at + in_row], size, width) for at in range(0, len(tiles), in_row)
        ]
        self.height = sum(row.height for row in self.rows)

    def draw(self, frame: Frame) -> None:
        self.canvas.shape(art.rounded(frame, 2), TINT, 0)
        for row in self.rows:
            row.draw(frame._replace(height=row.height))
            frame = frame.below(row.height)


class TileRow:
    SIGN, HEADING = 9.0, 4.6

    def __init__(self, canvas: Canvas, tiles: list[Tile], size: float, width: float) -> None:
        self.canvas, self.size, self.tiles = canvas, max(SMALLEST, size - 1.5), tiles
        # A long sentence gets a wide tile, so that all end on about the same line.
        self.shares = [
            self.SIGN
            + max(canvas.width(t.heading, self.size + 1.5) + 1, canvas.width(t.words, self.size) / 2.6)
            for t in self.tiles
        ]
        cells = zip(self.tiles, self._cells(Frame(0, 0, width, 0)), strict=True)
        depths = (canvas.depth(tile.words, self.size, cell.width - self.SIGN) for tile, cell in cells)
        self.height = max(9, self.HEADING + max(depths) + 1)

    def draw(self, frame: Frame) -> None:
        canvas = self.canvas
        for tile, cell in zip(self.tiles, self._cells(frame), strict=True):
            tile.sign(canvas, cell.x + 3.9, cell.centre[1] - 0.3, 3.2)
            words = cell.after(self.SIGN)
            canvas.write(
                tile.heading,
                words.x,
                words.y + 2.7,
                canvas.fitting(tile.heading, self.size + 1.5, words.width),
                bold=1.2,
            )
            canvas.paragraph(tile.words, words.below(self.HEADING), self.size)

    def _cells(self, frame: Frame) -> list[Frame]:
        return frame.inset(1.5, 0).columns(self.shares, 1)


def _tiles(canvas: Canvas, rules: Ruleset) -> list[Tile]:
    say, most, theme = canvas.say, highest_paid_in_full(rules), theme_of(canvas, rules)
    stop = "stop.table" if most is None else "stop.capped" if most < rules.highest_total else "stop.total"
    bust_grows = any(rules.amount("bust", rules.full, role) != rules.bust_points for role in rules.starts)
    adds, bonus = rules.dealer or (0, 0)
    tiles = [
        (True, lambda _, *place: theme.total(*place), say("stop"), say(stop, most=most)),
        (
            True,
            art.burst,
            say("bust"),
            say("bust.growing" if bust_grows else "bust.fixed", count=rules.bust_points),
        ),
        (rules.exact_bonus, art.target, say("exact", count=rules.exact_bonus), say("exact.text")),
        (rules.top_bonus, art.rosette, say("top", count=rules.top_bonus), say("top.text")),
        (bonus, art.bow_tie, say("dealer", count=bonus), say("dealer.text", adds=adds)),
        (rules.high_ace, art.ace, say("ace", high=rules.high_ace), say("ace.text", high=rules.high_ace)),
        (rules.most_claims, art.token, say("token"), say("token.text")),
        (rules.most_peeks, art.eye, say("peek"), say("peek.text")),
    ]
    return [Tile(sign, heading, words) for wanted, sign, heading, words in tiles if wanted]


class Payouts:
    """The table, for a ruleset whose stops do not simply earn their totals."""

    ROW, LABELS = 9.6, 20.5

    def __init__(self, canvas: Canvas, rules: Ruleset, width: float) -> None:
        self.canvas = canvas
        lows = sorted({1, *(max(1, lowest) for lowest, _ in rules.payout)})
        spans = [
            str(low) if low == above - 1 else f"{low}–{above - 1}" for low, above in itertools.pairwise(lows)
        ]
        self.cells = list(zip([*spans, f"{lows[-1]}+"], (str(rules.pays(low)) for low in lows), strict=True))
        cell = max(canvas.width(words, 9) for pair in self.cells for words in pair) + 1.4
        self.most_in_row = int((width - self.LABELS) // cell)
        self.rows = ceil(len(self.cells) / self.most_in_row)
        self.height = self.rows * (self.ROW + 1) - 1

    def draw(self, frame: Frame) -> None:
        canvas, in_row, half = self.canvas, ceil(len(self.cells) / self.rows), self.ROW / 2
        for index in range(self.rows):
            row = Frame(frame.x, frame.y + index * (self.ROW + 1), frame.width, self.ROW)
            canvas.shape(art.rounded(row, 2), line=0.25)
            art.line(canvas, (row.x, row.y + half), (row.right, row.y + half))
            canvas.write(canvas.say("stop_at"), row.x + 2, row.y + half / 2, 8)
            canvas.write(canvas.say("earns"), row.x + 2, row.y + half * 1.5, 8, bold=1)
            columns = row.after(self.LABELS).columns([1] * in_row)
            for (total, points), cell in zip(self.cells[index * in_row :], columns, strict=False):
                art.line(canvas, (cell.x, cell.y), (cell.x, cell.bottom))
                canvas.write(total, cell.centre[0], cell.y + half / 2, 9, "middle")
                canvas.write(points, cell.centre[0], cell.y + half * 1.5, 9, "middle", bold=1)
