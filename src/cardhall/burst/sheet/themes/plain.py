"""Type and boxes alone, which suit any story. The other themes override what they draw otherwise."""

from typing import NamedTuple

from cardhall.burst.rules.ruleset import Role, Ruleset, Track
from cardhall.burst.sheet import art
from cardhall.burst.sheet.canvas import INK, TINT, WHITE, Canvas, Frame, straight

MOST_SPELT = 14
"""A longer title is set as plain type, in any theme."""


class Room(NamedTuple):
    """Where a box leaves space for its gain."""

    x: float
    y: float
    radius: float


class Theme:
    emblem_size = 0.0
    """The width of a role's picture."""
    box_shape = 0.9
    """The width of a box for its height."""

    def __init__(self, canvas: Canvas, rules: Ruleset) -> None:
        self.canvas, self.rules = canvas, rules

    def title(self, title: str, frame: Frame) -> None:
        size = self.canvas.fitting(title, frame.height * 1.7, frame.width)
        self.canvas.write(title, frame.x, frame.centre[1] - 1, size, bold=1.9)
        art.line(self.canvas, (frame.x, frame.bottom - 1.2), (frame.right, frame.bottom - 1.2), 0.8, INK)

    def step(self, number: int, x: float, y: float) -> None:
        self.canvas.shape(art.rounded(Frame(x - 2.4, y - 2.4, 4.8, 4.8), 0.8), WHITE, 0.45)
        self.canvas.write(str(number), x, y, 9.5, "middle", bold=1.3)

    def total(self, x: float, y: float, radius: float, tilt: float = 0) -> None:
        """What a total is written in."""
        self.canvas.shape(
            art.rounded(Frame(x - radius * 0.9, y - radius * 0.9, radius * 1.8, radius * 1.8), 1)
        )

    def emblem(self, role: Role, frame: Frame) -> None:
        pass

    def track_sign(self, track: Track, x: float, y: float) -> float:
        """Before a track's name. Returns its width."""
        return 0

    def link(self, start: float, end: float, y: float) -> None:
        """From one cost to the next."""
        self.canvas.stroke(straight([(start, y), (end, y)]), 0.4)

    def cost(self, cost: int, x: float, y: float, radius: float, size: float) -> None:
        art.coin(self.canvas, str(cost), x, y, radius, size)

    def box(self, track: Track, gain: int, cell: Frame, tilt: float) -> Room:
        width, height = min(cell.width - 1.5, 13), min(cell.height, 11)
        frame = Frame(cell.centre[0] - width / 2, cell.bottom - height, width, height)
        self.canvas.shape(art.rounded(frame, 1.2), WHITE if track.effect == "score" else TINT)
        return Room(*frame.centre, min(width / 1.7, height * 0.7))

    def grade(self, x: float, y: float, share: float) -> None:
        """`share` rises to 1 for the best."""
        self.canvas.write("★", x, y, 8 + 8 * share, "middle")
