"""The first look: the title, the credit, and who it is for."""

from cardhall.burst.rules.game import MAX_PLAYERS
from cardhall.burst.rules.ruleset import Ruleset, in_language
from cardhall.burst.sheet import art
from cardhall.burst.sheet.canvas import GREY, SMALLEST, Canvas, Frame
from cardhall.burst.sheet.themes import theme_of

SIDE = 50.0
"""The width kept on the right for the player's name and the facts."""


def title_of(canvas: Canvas, rules: Ruleset) -> str:
    return in_language(rules.about.title, canvas.language) or canvas.say("title")


class Masthead:
    def __init__(self, canvas: Canvas, rules: Ruleset, size: float, width: float) -> None:
        self.canvas, self.rules, self.size = canvas, rules, size
        self.tagline = in_language(rules.about.tagline, canvas.language) or canvas.say("tagline")
        self.notes = in_language(rules.about.notes, canvas.language)
        self.sky = min(25, size * 6 - 31)
        self.tagline_depth = canvas.depth(self.tagline, size + 1.5, width - SIDE - 3)
        self.height = (
            self.sky + self.tagline_depth + (canvas.depth(self.notes, size, width) + 1 if self.notes else 0)
        )

    def draw(self, frame: Frame) -> None:
        left = frame._replace(width=frame.width - SIDE - 3, height=self.sky)
        theme_of(self.canvas, self.rules).title(title_of(self.canvas, self.rules), left)
        self.canvas.paragraph(self.tagline, left.below(self.sky), self.size + 1.5)
        depth = self.sky + self.tagline_depth
        self._side(frame._replace(height=depth).after(frame.width - SIDE))
        if self.notes:
            self.canvas.paragraph(self.notes, frame.below(depth + 1), self.size, ink=GREY)

    def _side(self, frame: Frame) -> None:
        canvas, about = self.canvas, self.rules.about
        designer = in_language(about.designer, canvas.language)
        credit = canvas.say("designer", name=designer) if designer else ""
        credit_depth = canvas.depth(credit, SMALLEST, frame.width) if credit else 0
        name = frame._replace(height=max(6, min(14, frame.height - 8 - credit_depth)))
        canvas.shape(art.rounded(name, 1.8, notched=True))
        canvas.write(canvas.say("name"), name.x + 3, name.y + 2.7, SMALLEST, ink=GREY)
        facts = [
            (art.person, canvas.say("players", most=MAX_PLAYERS)),
            (
                art.clock,
                canvas.say("minutes", count=about.minutes)
                if about.minutes
                else canvas.say("rounds", count=self.rules.rounds),
            ),
            *([(art.cake, canvas.say("age", age=about.age))] if about.age else []),
        ]
        row = frame._replace(y=name.bottom + 1.5, height=5)
        cells = row.columns([canvas.width(words, 8) + 6 for _, words in facts])
        for (sign, words), cell in zip(facts, cells, strict=True):
            sign(canvas, cell.x + 2, cell.centre[1], 1.8)
            canvas.write(
                words, cell.x + 4.8, cell.centre[1], canvas.fitting(words, 8, cell.width - 4.8), bold=0.7
            )
        if credit:
            canvas.paragraph(credit, frame._replace(y=row.bottom + 1), SMALLEST)
