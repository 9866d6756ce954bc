"""The drawings that every theme shares. Each is centred on the point given."""

from math import cos, pi, radians, sin

from cardhall.burst.rules.ruleset import card_name
from cardhall.burst.sheet.canvas import (
    INK,
    RULE,
    SMALLEST,
    WHITE,
    Canvas,
    Frame,
    Outline,
    Point,
    straight,
)

ARC = 0.5523
"""How far along its tangents a cubic curve's handles lie, to make a quarter of a circle."""

BALLOON: Outline = (
    [(0, -1)],
    [(0.5, -1), (0.86, -0.62), (0.86, -0.14)],
    [(0.86, 0.42), (0.38, 0.92), (0, 1)],
    [(-0.38, 0.92), (-0.86, 0.42), (-0.86, -0.14)],
    [(-0.86, -0.62), (-0.5, -1), (0, -1)],
)
BURST_REACH = (1, 0.6, 0.82, 0.62, 0.97, 0.58, 0.78, 0.64) * 3


def placed(outline: Outline, x: float, y: float, scale: float = 1, tilt: float = 0) -> Outline:
    """Scaled, turned clockwise by `tilt` degrees, and moved from the origin to the point."""
    along, across = scale * cos(radians(tilt)), scale * sin(radians(tilt))
    return [[(x + u * along - v * across, y + u * across + v * along) for u, v in step] for step in outline]


def rounded(frame: Frame, radius: float, *, notched: bool = False) -> Outline:
    """A rectangle whose corners are rounded off, or bitten out as a ticket's are."""
    corners = (frame.right, frame.y), (frame.right, frame.bottom), (frame.x, frame.bottom), (frame.x, frame.y)
    steps: list[list[Point]] = []
    for (x, y), (across, down) in zip(corners, ((1, 0), (0, 1), (-1, 0), (0, -1)), strict=True):
        ends = (x - across * radius, y - down * radius), (x - down * radius, y + across * radius)
        pull_x, pull_y = (ends[0][0] + ends[1][0] - x, ends[0][1] + ends[1][1] - y) if notched else (x, y)
        handles = [(u + (pull_x - u) * ARC, v + (pull_y - v) * ARC) for u, v in ends]
        steps += [[ends[0]], [*handles, ends[1]]]
    return steps


def circle(x: float, y: float, radius: float) -> Outline:
    return rounded(Frame(x - radius, y - radius, 2 * radius, 2 * radius), radius)


def line(canvas: Canvas, start: Point, end: Point, width: float = 0.2, ink: int = RULE) -> None:
    canvas.stroke(straight([start, end]), width, ink)


def swag(canvas: Canvas, start: Point, end: Point, sag: float) -> None:
    """A string that hangs between two points."""
    handles = [
        (start[0] + (end[0] - start[0]) * third / 3, y + sag) for third, y in ((1, start[1]), (2, end[1]))
    ]
    canvas.stroke([[start], [*handles, end]], 0.4)


def burst(canvas: Canvas, x: float, y: float, radius: float, fill: int = WHITE) -> None:
    turn = 2 * pi / len(BURST_REACH)
    points = [
        (reach * sin(place * turn), -reach * cos(place * turn)) for place, reach in enumerate(BURST_REACH)
    ]
    canvas.shape(placed(straight(points), x, y, radius), fill, 0.25)


def rosette(canvas: Canvas, x: float, y: float, radius: float) -> None:
    ribbon = straight([(-0.28, 0.3), (-0.28, 1.45), (0, 1.22), (0.28, 1.45), (0.28, 0.3)])
    for tilt in (-26, 26):
        canvas.shape(placed(ribbon, x, y, radius, tilt), INK, 0)
    frill = [
        ((1 - place % 2 * 0.12) * sin(place * pi / 14), (1 - place % 2 * 0.12) * cos(place * pi / 14))
        for place in range(28)
    ]
    canvas.shape(placed(straight(frill), x, y, radius), WHITE, min(0.4, radius * 0.1))


def target(canvas: Canvas, x: float, y: float, radius: float) -> None:
    for ring, fill in ((1, INK), (0.72, WHITE), (0.4, INK)):
        canvas.shape(circle(x, y, radius * ring), fill, 0)


def person(canvas: Canvas, x: float, y: float, radius: float) -> None:
    canvas.shape(circle(x, y - radius * 0.5, radius * 0.45), INK, 0)
    canvas.shape(placed(([(-0.85, 1)], [(-0.85, -0.2), (0.85, -0.2), (0.85, 1)]), x, y, radius), INK, 0)


def clock(canvas: Canvas, x: float, y: float, radius: float) -> None:
    canvas.shape(circle(x, y, radius), WHITE, 0.4)
    canvas.stroke(placed(straight([(0, -0.62), (0, 0), (0.45, 0.2)]), x, y, radius), 0.4)


def cake(canvas: Canvas, x: float, y: float, radius: float) -> None:
    canvas.shape(placed(rounded(Frame(-0.95, 0, 1.9, 1), 0.2), x, y, radius), INK, 0)
    canvas.stroke(placed(straight([(0, 0), (0, -0.4)]), x, y, radius), 0.4)
    canvas.shape(placed(BALLOON, x, y - radius * 0.82, radius * 0.26, 180), INK, 0)


def coin(canvas: Canvas, words: str, x: float, y: float, radius: float, size: float) -> None:
    """A cost: white on a black circle, or on a lozenge if it is wide."""
    half = max(radius, canvas.width(words, size) / 2 + 0.7)
    canvas.shape(rounded(Frame(x - half, y - radius, 2 * half, 2 * radius), radius), INK, 0)
    canvas.write(words, x, y, size, "middle", bold=1.3, ink=WHITE)


def card(canvas: Canvas, rank: int, x: float, y: float, height: float) -> None:
    canvas.shape(
        rounded(Frame(x - height * 0.36, y - height / 2, height * 0.72, height), height * 0.1), line=0.3
    )
    canvas.write(card_name(rank), x, y, max(SMALLEST, height * 1.3), "middle", bold=1)


def token(canvas: Canvas, x: float, y: float, radius: float) -> None:
    """A shield, which stands for insurance."""
    shield: Outline = (
        [(0, -1)],
        [(0.85, -0.7)],
        [(0.85, 0.3), (0.5, 0.8), (0, 1.05)],
        [(-0.5, 0.8), (-0.85, 0.3), (-0.85, -0.7)],
    )
    canvas.shape(placed(shield, x, y, radius), WHITE, 0.4)
    canvas.shape(placed(shield, x, y, radius * 0.55), INK, 0)


def eye(canvas: Canvas, x: float, y: float, radius: float) -> None:
    lids: Outline = [(-1.1, 0)], [(-0.5, -0.9), (0.5, -0.9), (1.1, 0)], [(0.5, 0.9), (-0.5, 0.9), (-1.1, 0)]
    canvas.shape(placed(lids, x, y, radius), WHITE, 0.4)
    canvas.shape(circle(x, y, radius * 0.48), INK, 0)
    canvas.shape(circle(x + radius * 0.16, y - radius * 0.16, radius * 0.14), WHITE, 0)


def ace(canvas: Canvas, x: float, y: float, radius: float) -> None:
    card(canvas, 1, x, y, 2.2 * radius)


def bow_tie(canvas: Canvas, x: float, y: float, radius: float) -> None:
    """The dealer's."""
    canvas.shape(placed(straight([(-1, -0.6), (1, 0.6), (1, -0.6), (-1, 0.6)]), x, y, radius), INK, 0.3)
    canvas.shape(circle(x, y, radius * 0.26), WHITE, 0.3)
