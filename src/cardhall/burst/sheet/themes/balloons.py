"""A balloon fair."""

from math import atan, degrees, sqrt

from cardhall.burst.rules.ruleset import Track
from cardhall.burst.sheet.art import BALLOON, circle, placed, rounded, swag
from cardhall.burst.sheet.canvas import INK, POINT, RULE, TINT, WHITE, Canvas, Frame, Outline, straight
from cardhall.burst.sheet.themes.plain import MOST_SPELT, Room, Theme

SWELLING = 0.6
"""The title's last balloon is this much larger than its first."""

KNOT = straight([(0, 0.97), (0.13, 1.17), (-0.13, 1.17)])
SHINE: Outline = [(-0.65, -0.28)], [(-0.62, -0.5), (-0.5, -0.68), (-0.3, -0.77)]
PUFF: Outline = (
    [(-0.72, 0.68)],
    [(-1.32, 0.68), (-1.32, -0.26), (-0.74, -0.24)],
    [(-0.8, -0.92), (0.1, -1.06), (0.3, -0.5)],
    [(0.62, -0.7), (0.96, -0.42), (0.84, -0.08)],
    [(1.3, 0), (1.26, 0.68), (0.76, 0.68)],
)
CUSHION: Outline = (
    [(-1.05, -0.82)],
    [(-0.5, -0.6), (0.5, -0.6), (1.05, -0.82)],
    [(0.84, -0.4), (0.84, 0.4), (1.05, 0.82)],
    [(0.5, 0.6), (-0.5, 0.6), (-1.05, 0.82)],
    [(-0.84, 0.4), (-0.84, -0.4), (-1.05, -0.82)],
)


class Balloons(Theme):
    def title(self, title: str, frame: Frame) -> None:
        canvas = self.canvas
        if len(title) > MOST_SPELT:
            balloon(
                canvas,
                frame.x + frame.height * 0.3,
                frame.y + frame.height * 0.36,
                frame.height * 0.34,
                INK,
                -8,
                3,
            )
            super().title(title, frame.after(frame.height * 0.75))
            return
        letters = title.upper()
        swell = [1 + SWELLING * (place / max(1, len(letters) - 1)) ** 1.5 for place in range(len(letters))]
        widths = [
            size * (0.55 if letter == " " else 1.72) for letter, size in zip(letters, swell, strict=True)
        ]
        unit = min((frame.width - 9) / sum(widths), frame.height * 0.4 / swell[-1])
        x = frame.x
        for place, letter in enumerate(letters):
            radius, half, sway = unit * swell[place], unit * widths[place] / 2, (-1) ** place
            y = frame.y + frame.height * 0.4 + sway * min(1.1, frame.height * 0.4 - radius)
            if letter != " ":
                tail = max(0, frame.bottom - 1 - y - radius * 1.17)
                balloon(canvas, x + half, y, radius, INK, 4 * sway, tail)
                size = canvas.fitting(letter, radius * 1.3 / POINT, radius * 1.05)
                canvas.write(
                    letter, x + half + radius * 0.03, y - radius * 0.06, size, "middle", bold=2.2, ink=WHITE
                )
            x += 2 * half
        pin(canvas, x + 0.5, frame.y + frame.height * 0.3, min(8.5, frame.height * 0.4), -28)
        bunting(canvas, frame.inset(0, 1).after(x + 13 - frame.x))

    def step(self, number: int, x: float, y: float) -> None:
        pennant(self.canvas, str(number), x, y, 2.5, 9.5)

    def total(self, x: float, y: float, radius: float, tilt: float = 0) -> None:
        balloon(self.canvas, x, y - radius * 0.08, radius, tilt=tilt)

    def link(self, start: float, end: float, y: float) -> None:
        swag(self.canvas, (start, y), (end, y), (end - start) * 0.1)

    def box(self, track: Track, gain: int, cell: Frame, tilt: float) -> Room:
        x = cell.centre[0]
        # Only a track that is named for the thing is drawn as it.
        if picture := {"Puff": puff, "Cushion": cushion, "Patch": plaster}.get(track.label("en")):
            radius = min(cell.height / 2, cell.width / 2.5)
            picture(self.canvas, x, cell.bottom - radius * 0.95, radius)
            return Room(x, cell.bottom - radius * 0.95, radius)
        # The more it gives, the bigger it is blown.
        most = max(b.gain for other in self.rules.tracks if other.effect == track.effect for b in other.boxes)
        largest = min(cell.height / 2.22, cell.width / 1.8)
        radius = max(min(largest, 4.3), largest * (0.5 + 0.5 * sqrt(gain / most)))
        x, y = x + radius * tilt * 0.02, cell.bottom - radius * 1.17 - (cell.height - radius * 2.17) * 0.45
        balloon(self.canvas, x, y, radius, WHITE if track.effect == "score" else TINT, tilt)
        return Room(x, y - radius * 0.08, radius)

    def grade(self, x: float, y: float, share: float) -> None:
        balloon(self.canvas, x, y - 0.3, 1.4 + 2 * share, INK, 8)


def balloon(
    canvas: Canvas, x: float, y: float, radius: float, fill: int = WHITE, tilt: float = 0, tail: float = 0
) -> None:
    """`tail` is the length of its string."""
    if tail:
        drop = tail / radius
        string = [(0, 1.17)], [(-0.25, 1.17 + drop * 0.35), (0.25, 1.17 + drop * 0.6), (-0.05, 1.17 + drop)]
        canvas.stroke(placed(string, x, y, radius, tilt), 0.25)
    canvas.shape(placed(KNOT, x, y, radius, tilt), INK, 0.2)
    canvas.shape(placed(BALLOON, x, y, radius, tilt), fill, min(0.45, radius * 0.1))
    canvas.stroke(placed(SHINE, x, y, radius, tilt), radius * 0.07, WHITE if fill == INK else RULE)


def puff(canvas: Canvas, x: float, y: float, radius: float) -> None:
    canvas.shape(placed(PUFF, x, y, radius), TINT, 0.4)


def cushion(canvas: Canvas, x: float, y: float, radius: float) -> None:
    for across in (-1.05, 1.05):
        for down in (-0.82, 0.82):
            canvas.shape(circle(x + across * radius, y + down * radius, radius * 0.1), INK, 0)
    canvas.shape(placed(CUSHION, x, y, radius), TINT, 0.4)


def plaster(canvas: Canvas, x: float, y: float, radius: float) -> None:
    edge = min(0.4, radius * 0.08)
    canvas.shape(placed(rounded(Frame(-1.15, -0.52, 2.3, 1.04), 0.45), x, y, radius, -24), TINT, edge)
    canvas.shape(placed(rounded(Frame(-0.58, -0.52, 1.16, 1.04), 0), x, y, radius, -24), WHITE, edge)
    for across in (-0.85, 0.85):
        for down in (-0.18, 0.18):
            canvas.shape(placed(circle(across, down, 0.06), x, y, radius, -24), INK, 0)


def pin(canvas: Canvas, x: float, y: float, length: float, tilt: float) -> None:
    """With its tip on the point."""
    canvas.shape(
        placed(
            straight([(0, 0), (0.25, -0.028), (1, -0.028), (1, 0.028), (0.25, 0.028)]), x, y, length, tilt
        ),
        INK,
        0,
    )
    canvas.shape(placed(circle(1, 0, 0.14), x, y, length, tilt), WHITE, 0.5)


def pennant(canvas: Canvas, words: str, x: float, y: float, radius: float, size: float) -> None:
    flag = straight([(-1, -1), (1, -1), (1, 0.45), (0, 1.15), (-1, 0.45)])
    canvas.shape(placed(flag, x, y, radius), WHITE, 0.45)
    canvas.write(words, x, y - radius * 0.1, size, "middle", bold=1.3)


def bunting(canvas: Canvas, frame: Frame) -> None:
    """As many flags as hang across the frame, if that is a few."""
    count, sag = int(frame.width // 7), 5.0
    if count < 3:
        return
    swag(canvas, (frame.x, frame.y), (frame.right, frame.y), sag)
    for place in range(count):
        along = (place + 0.5) / count
        x, y = frame.x + frame.width * along, frame.y + 3 * sag * along * (1 - along)
        tilt = degrees(atan(3 * sag * (1 - 2 * along) / frame.width))
        flag = straight([(-2.9, 0), (2.9, 0), (0, 7.5)])
        canvas.shape(placed(flag, x, y, 1, tilt), (WHITE, INK, RULE)[place % 3])
