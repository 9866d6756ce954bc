"""A conjuror's table: the four suits, the courts, and a top hat."""

from math import cos, radians, sin

from cardhall.burst.rules.ruleset import Role, Track
from cardhall.burst.sheet.art import circle, placed, rounded
from cardhall.burst.sheet.canvas import GREY, INK, POINT, RULE, TINT, WHITE, Frame, Outline, straight
from cardhall.burst.sheet.themes.courts import COURTS, SUITS, court, pip
from cardhall.burst.sheet.themes.plain import MOST_SPELT, Room, Theme

SHAPE = 0.72
"""A card's width for its height."""
SPARKLE: Outline = (
    [(0, -1)],
    [(0.1, -0.3), (0.3, -0.1), (1, 0)],
    [(0.3, 0.1), (0.1, 0.3), (0, 1)],
    [(-0.1, 0.3), (-0.3, 0.1), (-1, 0)],
    [(-0.3, -0.1), (-0.1, -0.3), (0, -1)],
)
CROWN: Outline = (
    [(-0.62, -0.35)],
    [(-0.5, 0.1), (-0.55, 0.6), (-0.66, 0.95)],
    [(-0.3, 1.1), (0.3, 1.1), (0.66, 0.95)],
    [(0.55, 0.6), (0.5, 0.1), (0.62, -0.35)],
)
BRIM: Outline = [(-1, -0.42)], [(-1, -0.78), (1, -0.78), (1, -0.42)], [(1, -0.04), (-1, -0.04), (-1, -0.42)]


class Cards(Theme):
    emblem_size, box_shape = 10.5, SHAPE

    def title(self, title: str, frame: Frame) -> None:
        """Spelt on cards that fly out of a hat."""
        hat = frame.height * 0.4
        words = frame._replace(width=frame.width - 2.2 * hat)
        self._hat(frame.right - hat, frame.bottom - 1.2 * hat, hat)
        if len(title) > MOST_SPELT:
            super().title(title, words)
            return
        letters = title.upper()
        shares = [0.3 if letter == " " else 1 for letter in letters]
        width = min(words.width / sum(shares), frame.height * 0.78 * SHAPE)
        height, x = width / SHAPE, frame.x
        for place, (letter, share) in enumerate(zip(letters, shares, strict=True)):
            along = (x + width / 2 - frame.x) / (width * sum(shares)) * 2 - 1
            y = frame.y + height / 2 + 0.3 + (frame.height - height - 2.2) * along**2
            if letter != " ":
                suit, is_dark = [*SUITS][place % 4], place > letters.rfind(" ")
                self._card(x + width / 2, y, width * 1.04, height, 9 * along, suit, INK if is_dark else WHITE)
                size = self.canvas.fitting(letter, width * 0.78 / POINT, width * 0.68)
                self.canvas.write(
                    letter, x + width / 2, y, size, "middle", bold=2.2, ink=WHITE if is_dark else INK
                )
            x += width * share
        for at, size in zip(range(int(x) + 5, int(words.right), 7), (2.4, 1.3, 3, 1.6) * 9, strict=False):
            self.canvas.shape(placed(SPARKLE, at, frame.y + frame.height * (0.9 - size / 5), size), INK, 0)

    def step(self, number: int, x: float, y: float) -> None:
        self.canvas.shape(placed(rounded(Frame(-2, -2.7, 4, 5.4), 0.6), x, y, 1, -6), INK, 0)
        self.canvas.write(str(number), x, y, 9.5, "middle", bold=1.3, ink=WHITE)

    def total(self, x: float, y: float, radius: float, tilt: float = 0) -> None:
        leaf, stem = SUITS["spade"]
        self.canvas.shape(placed(stem, x, y + radius * 0.1, radius * 1.05, tilt), INK, 0)
        self.canvas.shape(placed(leaf, x, y + radius * 0.02, radius * 1.2, tilt))

    def emblem(self, role: Role, frame: Frame) -> None:
        (x, y), name = frame.centre, role.label("en").lower()
        if name in COURTS:
            court(self.canvas, name, x, y - 0.2, min(frame.width / 2.2, frame.height / 2.9))
        else:
            pip(self.canvas, self._suit(name, self.rules.roles.index(role)), x, y, 3.4)

    def track_sign(self, track: Track, x: float, y: float) -> float:
        pip(self.canvas, self._suit_of(track), x + 1.9, y, 1.9)
        return 4.8

    def cost(self, cost: int, x: float, y: float, radius: float, size: float) -> None:
        """On a chip."""
        self.canvas.shape(circle(x, y, radius * 1.2), INK, 0.15)
        notch = straight([(-0.17, -1.2), (0.17, -1.2), (0.17, -0.9), (-0.17, -0.9)])
        for turn in range(30, 360, 60):
            self.canvas.shape(placed(notch, x, y, radius, turn), WHITE, 0)
        super().cost(cost, x, y, radius, size)

    def box(self, track: Track, gain: int, cell: Frame, tilt: float) -> Room:
        width = min(cell.width - 1.8, max(9, cell.height * SHAPE))
        height = min(cell.height - 0.4, width / SHAPE)
        x, y = cell.centre[0], cell.bottom - height / 2 - 0.4
        self._card(
            x, y, width, height, tilt * 0.6, self._suit_of(track), WHITE if track.effect == "score" else TINT
        )
        return Room(x, y, width * 0.55)

    def grade(self, x: float, y: float, share: float) -> None:
        count = max(1, round(4 * share))
        for place in range(count):
            offset = place - (count - 1) / 2
            self._card(x + offset * 1.1, y + abs(offset) * 0.3, 3.8, 5.4, 14 * offset, None, WHITE)
        pip(self.canvas, [*SUITS][count - 1], x + offset * 1.1, y + abs(offset) * 0.3, 1.2, 14 * offset)

    def _suit_of(self, track: Track) -> str:
        return self._suit(track.label("en").lower(), self.rules.tracks.index(track))

    @staticmethod
    def _suit(name: str, place: int) -> str:
        return next((suit for suit in SUITS if suit in name), [*SUITS][place % 4])

    def _card(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        tilt: float,
        suit: str | None,
        fill: int,
    ) -> None:
        face = rounded(Frame(-width / 2, -height / 2, width, height), width * 0.11)
        self.canvas.shape(placed(face, x, y, 1, tilt), fill, 0.35, WHITE if fill == INK else INK)
        if suit is None or height < 8:
            return
        radius, turn = width * 0.11, radians(tilt)
        for side in (-1, 1):
            u, v = side * (width / 2 - radius * 1.6), side * (height / 2 - radius * 1.7)
            at = x + u * cos(turn) - v * sin(turn), y + u * sin(turn) + v * cos(turn)
            is_red = suit in ("heart", "diamond")
            pip(
                self.canvas,
                suit,
                *at,
                radius,
                tilt + 90 * (side + 1),
                WHITE if fill == INK else GREY if is_red else INK,
            )

    def _hat(self, x: float, y: float, radius: float) -> None:
        canvas, wand = self.canvas, Frame(-0.06, -1.55, 0.12, 1.3)
        canvas.shape(placed(CROWN, x, y, radius), INK, 0)
        canvas.stroke(
            placed(([(-0.55, 0.1)], [(-0.25, 0.24), (0.25, 0.24), (0.55, 0.1)]), x, y, radius),
            radius * 0.14,
            WHITE,
        )
        canvas.shape(placed(BRIM, x, y, radius), INK, 0)
        canvas.shape(placed(BRIM, x, y - radius * 0.18, radius * 0.58), RULE, 0)
        canvas.shape(placed(rounded(wand, 0), x, y, radius * 0.9, 24), INK, 0.2)
        canvas.shape(placed(rounded(wand._replace(height=0.25), 0), x, y, radius * 0.9, 24), WHITE, 0.2)
        for across, down, size in ((-0.5, -1.02, 0.26), (0, -1.12, 0.13), (0.88, -0.92, 0.14)):
            canvas.shape(placed(SPARKLE, x + across * radius, y + down * radius, size * radius), INK, 0)
