"""The tracks, as rows to be bought from left to right, and the bonuses that they add up to."""

import itertools
from collections.abc import Callable
from functools import partial
from math import ceil
from typing import NamedTuple

from cardhall.burst.rules.ruleset import Bonus, Box, Ruleset, Track, in_language
from cardhall.burst.sheet import art
from cardhall.burst.sheet.canvas import GREY, INK, SMALLEST, Canvas, Frame, straight
from cardhall.burst.sheet.themes import theme_of
from cardhall.i18n import Refusal

HEADING = 5.2
GAP = 1.6
TALLEST = 23.0
"""A row of boxes grows no taller than this."""
BONUS_WIDTH = 50.0


class Part(NamedTuple):
    """A track or a bonus. Short ones share a shelf."""

    width: float
    rows: int
    draw: Callable[[Frame], None]


class Tracks:
    def __init__(self, canvas: Canvas, rules: Ruleset, width: float, box: float) -> None:
        """`box` is the least height of a row of boxes."""
        self.canvas, self.rules, self.theme = canvas, rules, theme_of(canvas, rules)
        longest = max(len(track.boxes) for track in rules.tracks)
        self.in_row = min(max(longest, 7), int(width // max(11.5, box * self.theme.box_shape)))
        self.cell = width / self.in_row
        self.shelves: list[list[Part]] = []
        bonuses = (Part(BONUS_WIDTH, 1, partial(self._bonus, bonus)) for bonus in rules.bonuses)
        for part in (*(self._part(track, width) for track in rules.tracks), *bonuses):
            if self.shelves and sum(other.width + 3 for other in self.shelves[-1]) + part.width <= width:
                self.shelves[-1].append(part)
            else:
                self.shelves.append([part])
        self.rows = sum(shelf[0].rows for shelf in self.shelves)
        self.headings = len(self.shelves) * (HEADING + GAP) - GAP
        self.height = self.headings + self.rows * box

    def draw(self, frame: Frame) -> None:
        step = min(TALLEST, (frame.height - self.headings) / self.rows)
        spare = frame.height - self.headings - step * self.rows
        top = frame.y
        for shelf in self.shelves:
            room = frame._replace(y=top, height=HEADING + step * shelf[0].rows)
            for part, cell in zip(shelf, room.columns([part.width for part in shelf], 3), strict=True):
                part.draw(cell)
            top = room.bottom + GAP + min(8, spare / max(1, len(self.shelves) - 1))

    def _part(self, track: Track, most: float) -> Part:
        heading = (
            self.canvas.width(track.label(self.canvas.language), 11)
            + self.canvas.width(self._effect(track), SMALLEST)
            + 8
        )
        width = min(most, max(heading, len(track.boxes) * self.cell))
        return Part(width, ceil(len(track.boxes) / self.in_row), partial(self._track, track))

    def _effect(self, track: Track) -> str:
        return self.canvas.say(f"effect.{track.effect}")

    def _track(self, track: Track, frame: Frame) -> None:
        canvas, name, effect = self.canvas, track.label(self.canvas.language), self._effect(track)
        heading = frame.after(self.theme.track_sign(track, frame.x, frame.y + 2.2))
        size = canvas.fitting(name, 11, heading.width - canvas.width(effect, SMALLEST) - 2.9)
        taken = canvas.write(name, heading.x, frame.y + 2.2, size, bold=1.5)
        canvas.write(effect, heading.x + taken + 2.2, frame.y + 2.6, SMALLEST, ink=GREY)
        rows = [track.boxes[start : start + self.in_row] for start in range(0, len(track.boxes), self.in_row)]
        step = (frame.height - HEADING) / len(rows)
        for line, boxes in enumerate(rows):
            width = min(frame.width, self.cell * len(boxes) * (1.25 if len(rows) == 1 else 1))
            self._string(track, boxes, Frame(frame.x, frame.y + HEADING + line * step, width, step - 0.4))

    def _string(self, track: Track, boxes: tuple[Box, ...], frame: Frame) -> None:
        canvas, small = self.canvas, frame.height < 14
        coin = 1.9 if small else 2.5
        cells, y = frame.columns([1] * len(boxes)), frame.bottom - coin
        canvas.shape(straight([(frame.x, y - 1.2), (frame.x + 1.9, y), (frame.x, y + 1.2)]), INK, 0)
        stops = [frame.x + 1, *(cell.centre[0] for cell in cells)]
        for start, end in itertools.pairwise(stops):
            self.theme.link(start, end, y)
        for place, (box, cell) in enumerate(zip(boxes, cells, strict=True)):
            self._box(track, box, cell._replace(height=cell.height - 2 * coin), 5 * (-1) ** place, y)
            self.theme.cost(box.cost, cell.centre[0], y, coin, SMALLEST if small else 9)

    def _box(self, track: Track, box: Box, cell: Frame, tilt: float, string_y: float) -> None:
        canvas, gain = self.canvas, f"{'★' if track.effect == 'score' else '+'}{box.gain}"
        art.line(
            canvas,
            (cell.centre[0], cell.bottom - min(4, cell.height / 3)),
            (cell.centre[0], string_y),
            0.25,
            INK,
        )
        x, y, radius = self.theme.box(track, box.gain, cell, tilt)
        inside = SMALLEST * 1.4 * radius / canvas.width(gain, SMALLEST)
        size = canvas.fitting(gain, max(SMALLEST, min(radius * 1.9, inside)), cell.width)
        canvas.write(gain, x, y, size, "middle", bold=0.9)

    def _bonus(self, bonus: Bonus, frame: Frame) -> None:
        canvas, language = self.canvas, self.canvas.language
        name = in_language(bonus.name, language) or canvas.say("bonus")
        canvas.shape(art.rounded(Frame(frame.x, frame.y + 0.2, 4, 4), 0.6))
        canvas.write(
            name, frame.x + 5.5, frame.y + 2.2, canvas.fitting(name, 11, frame.width - 5.5), bold=1.5
        )
        body = frame.below(HEADING)
        radius = min(7, body.height / 2.5)
        x, y, score = body.x + radius + 0.5, body.centre[1] - radius * 0.2, f"★{bonus.score}"
        art.rosette(canvas, x, y, radius)
        canvas.write(
            score,
            x,
            y,
            canvas.fitting(score, max(SMALLEST, radius * 1.7), 2 * radius + 2),
            "middle",
            bold=0.9,
        )
        wanted = zip(self.rules.tracks, self.rules.needs(bonus), strict=True)
        needs = ", ".join(
            f"{track.label(language)}\N{NO-BREAK SPACE}×{count}" for track, count in wanted if count
        )
        words, room = canvas.say("bonus.text", needs=needs), body.after(2 * radius + 3)
        if canvas.depth(words, SMALLEST, room.width) > room.height:
            raise Refusal("burst_sheet_text", words=words)
        canvas.paragraph(words, room, SMALLEST, middle=True)
