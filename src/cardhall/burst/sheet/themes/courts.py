"""The suits, and the courts from the chest up. Each drawing lies between -1 and 1 across."""

from cardhall.burst.sheet.art import circle, placed
from cardhall.burst.sheet.canvas import INK, RULE, WHITE, Canvas, Outline, Point, straight

Drawing = list[tuple[Outline, int]]
"""Outlines from back to front, each with its fill."""


def _mirrored(*right: Point) -> Outline:
    return straight([*right, *((-x, y) for x, y in reversed(right))])


def _both(x: float, y: float, radius: float, fill: int) -> Drawing:
    return [(circle(side * x, y, radius), fill) for side in (-1, 1)]


_HEART: Outline = (
    [(0, 1)],
    [(-0.25, 0.55), (-0.95, 0.15), (-0.95, -0.42)],
    [(-0.95, -1.05), (-0.15, -1.1), (0, -0.5)],
    [(0.15, -1.1), (0.95, -1.05), (0.95, -0.42)],
    [(0.95, 0.15), (0.25, 0.55), (0, 1)],
)
_STEM = _mirrored((0.05, 0.1), (0.12, 0.7), (0.36, 1))
SUITS: dict[str, list[Outline]] = {
    "spade": [placed(_HEART, 0, -0.15, 0.88, 180), _STEM],
    "heart": [_HEART],
    "diamond": [_mirrored((0, -1.05), (0.36, -0.48), (0.8, 0), (0.36, 0.48), (0, 1.05))],
    "club": [
        circle(0, -0.52, 0.46),
        circle(-0.5, 0.2, 0.46),
        circle(0.5, 0.2, 0.46),
        circle(0, 0, 0.3),
        _STEM,
    ],
}

_ROBE: Outline = [(-1, 1.35)], [(-1, 0.75), (-0.6, 0.55), (0, 0.5)], [(0.6, 0.55), (1, 0.75), (1, 1.35)]
_FACE: Drawing = [(circle(0, 0, 0.46), WHITE), *_both(0.17, -0.05, 0.035, INK)]
_SMILE: Drawing = [(([(-0.13, 0.19)], [(-0.06, 0.3), (0.06, 0.3), (0.13, 0.19)]), INK)]
_FEATHER: Outline = (
    [(0.1, -0.6)],
    [(0.2, -1.1), (0.6, -1.3), (0.95, -1.2)],
    [(0.8, -0.85), (0.5, -0.65), (0.1, -0.6)],
)
_CAP: Outline = [(-0.68, -0.22)], [(-0.85, -0.9), (0.6, -0.95), (0.56, -0.32)]
_FOOLS_HAT: Outline = (
    [(-0.46, -0.24)],
    [(-0.55, -0.55), (-0.75, -0.6), (-0.88, -0.45)],
    [(-0.85, -1), (-0.4, -0.95), (-0.22, -0.62)],
    [(0, -1.2)],
    [(0.22, -0.62)],
    [(0.4, -0.95), (0.85, -1), (0.88, -0.45)],
    [(0.75, -0.6), (0.55, -0.55), (0.46, -0.24)],
)
COURTS: dict[str, Drawing] = {
    "jack": [
        (_mirrored((0.5, -0.3), (0.62, 0.35), (0.3, 0.42)), RULE),
        (_ROBE, INK),
        (_mirrored((0.45, 0.5), (0.3, 0.95), (0, 0.7)), WHITE),
        *_FACE,
        *_SMILE,
        (_FEATHER, WHITE),
        (_CAP, INK),
    ],
    "queen": [
        (_mirrored((0.45, -0.4), (0.66, 0.1), (0.78, 0.85)), INK),
        (_ROBE, RULE),
        (_mirrored((0.4, 0.55), (0, 1.15)), WHITE),
        *_FACE,
        *_SMILE,
        (
            _mirrored((0, -1.05), (0.16, -0.66), (0.34, -0.92), (0.4, -0.62), (0.62, -0.74), (0.46, -0.28)),
            WHITE,
        ),
        (circle(0, -1.12, 0.08), INK),
        (circle(0, -0.5, 0.07), INK),
    ],
    "king": [
        (_ROBE, INK),
        (_mirrored((0.62, 0.6), (0.34, 1.35)), WHITE),
        *_both(0.3, 0.92, 0.04, INK),
        *_FACE,
        (_mirrored((0, 0.12), (0.22, 0.2), (0.46, 0.02), (0.4, 0.5), (0, 0.95)), RULE),
        *_SMILE,
        (_mirrored((0, -1.15), (0.26, -0.68), (0.64, -1.02), (0.48, -0.28)), INK),
        *_both(0.26, -0.44, 0.08, WHITE),
        (circle(0, -0.5, 0.1), WHITE),
    ],
    "joker": [
        (_ROBE, INK),
        (_mirrored((0.3, 0.4), (0.85, 0.8), (0.42, 0.76), (0.44, 1.16), (0.14, 0.85), (0, 1.25)), WHITE),
        *_FACE,
        (([(-0.26, 0.12)], [(-0.14, 0.42), (0.14, 0.42), (0.26, 0.12)]), INK),
        (_FOOLS_HAT, INK),
        *_both(0.88, -0.36, 0.11, WHITE),
        (circle(0, -1.2, 0.11), WHITE),
    ],
}


def pip(
    canvas: Canvas, suit: str, x: float, y: float, radius: float, tilt: float = 0, ink: int = INK
) -> None:
    for outline in SUITS[suit]:
        canvas.shape(placed(outline, x, y, radius, tilt), ink, 0)


def court(canvas: Canvas, name: str, x: float, y: float, radius: float) -> None:
    for outline, fill in COURTS[name]:
        canvas.shape(placed(outline, x, y, radius), fill, radius * 0.05)
