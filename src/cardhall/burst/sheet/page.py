"""Fits the blocks on one page, in the roomiest style that holds them."""

from math import ceil
from typing import Protocol

from cardhall.burst.rules.ruleset import Ruleset
from cardhall.burst.sheet import formats, tracks
from cardhall.burst.sheet.canvas import GREY, SMALLEST, Canvas, Frame
from cardhall.burst.sheet.earnings import Earnings, Payouts, highest_paid_in_full
from cardhall.burst.sheet.masthead import Masthead, title_of
from cardhall.burst.sheet.rules_panel import Example, Phases, Roles, SetUp
from cardhall.burst.sheet.score_panel import FinalScore, Grades, Rounds, Tokens
from cardhall.burst.solver.values import solve
from cardhall.i18n import Phrase, Refusal

MARGIN = 10.0
GAP = 2.4
FOOTER = 3.0
STYLES = ((10.0, 21.0), (9.5, 19.0), (9.0, 17.5), (8.5, 16.0), (8.0, 14.0), (7.5, 12.0), (7.0, 10.0))
"""The size of the rules' type in points, and of a box in millimetres, down to the least that is legible."""


class Block(Protocol):
    @property
    def height(self) -> float: ...

    def draw(self, frame: Frame) -> None: ...


class Layout:
    """Blocks are stacked from the top and from the bottom. The rounds and the tracks share what is left."""

    def __init__(self, canvas: Canvas, rules: Ruleset, target: int, size: float, box: float) -> None:
        page = canvas.page.inset(MARGIN, MARGIN)
        self.payouts = None if highest_paid_in_full(rules) else Payouts(canvas, rules, page.width)
        above: dict[str, Block | None] = {
            "masthead": Masthead(canvas, rules, size, page.width),
            "set-up": SetUp(canvas, rules, size - 0.5 * (size > SMALLEST), page.width),
            "roles": Roles(canvas, rules, size, page.width) if rules.roles else None,
            "phases": Phases(canvas, rules, size, page.width),
            "earnings": Earnings(canvas, rules, size, page.width),
            "payouts": self.payouts,
            "example": Example(canvas, rules, size, page.width),
        }
        below: dict[str, Block | None] = {
            "tokens": Tokens(canvas, rules) if rules.most_claims or rules.most_peeks else None,
            "final-score": FinalScore(canvas, rules, target),
            "grades": Grades(canvas, rules, page.width) if rules.about.grades else None,
        }
        self.placed: dict[str, tuple[Block, Frame]] = {}
        rest = self._stack(above, page._replace(height=page.height - FOOTER))
        self.room = rest.height - sum(block.height + GAP for block in below.values() if block)
        rounds = Rounds(canvas, rules)
        left, right = rest._replace(height=self.room).columns(
            [rounds.width, page.width - rounds.width - 4.5], 4.5
        )
        self.tracks = tracks.Tracks(canvas, rules, right.width, box)
        self.placed |= {"rounds": (rounds, left), "tracks": (self.tracks, right)}
        self._stack(below, rest.below(self.room + GAP))
        self.overflow = max(rounds.height, self.tracks.height) - self.room

    def _stack(self, blocks: dict[str, Block | None], frame: Frame) -> Frame:
        """Gives the room that is left beneath them."""
        for name, block in blocks.items():
            if block:
                self.placed[name] = block, frame._replace(height=block.height)
                frame = frame.below(block.height + GAP)
        return frame


def print_sheet(rules: Ruleset, language: str, paper: str) -> bytes:
    """As a PDF, with its font embedded."""
    return formats.to_pdf(*_drawn(rules, language, paper))


def sheet_svg(rules: Ruleset, language: str, paper: str) -> bytes:
    return formats.to_svg(*_drawn(rules, language, paper))


def _drawn(rules: Ruleset, language: str, paper: str) -> tuple[Canvas, str]:
    canvas = Canvas(language, paper)
    for name, (block, frame) in _roomiest_layout(canvas, rules).placed.items():
        canvas.begin(name)
        block.draw(frame)
    page, title, name = canvas.page.inset(MARGIN, MARGIN), title_of(canvas, rules), rules.label(language)
    canvas.begin("footer")
    canvas.write(
        canvas.say("footer", title=title, name=name), page.right, page.bottom, SMALLEST, "end", ink=GREY
    )
    return canvas, f"{title}: {name}"


def _roomiest_layout(canvas: Canvas, rules: Ruleset) -> Layout:
    target = solve(rules).target
    for size, box in STYLES:
        layout = Layout(canvas, rules, target, size, box)
        if layout.overflow <= 0:
            return layout
    raise Refusal("burst_sheet_too_big", over=ceil(layout.overflow), advice=_what_to_cut(layout))


def _what_to_cut(layout: Layout) -> Phrase:
    if payouts := layout.payouts:
        rows_over = ceil(layout.overflow / (payouts.ROW + 1))
        if rows_over < payouts.rows:
            return Phrase("burst.cut.payout", most=(payouts.rows - rows_over) * payouts.most_in_row - 1)
    if layout.tracks.height <= layout.room:
        return Phrase("burst.cut.words")
    rows = int((layout.room + tracks.GAP) // (tracks.HEADING + tracks.GAP + STYLES[-1][1]))
    return Phrase("burst.cut.tracks", rows=max(0, rows), boxes=layout.tracks.in_row)
