"""The part of the page that is read: set-up, roles, phases and the example. Each knows its own height."""

from math import ceil

from cardhall.burst.rules.example import example
from cardhall.burst.rules.ruleset import ROLE_KEYS, Role, Ruleset
from cardhall.burst.sheet import art
from cardhall.burst.sheet.canvas import INK, SMALLEST, TINT, WHITE, Canvas, Frame
from cardhall.burst.sheet.themes import theme_of

PHASES = {"challenge": 1.9, "spend": 1.0, "clean_up": 0.85}
"""With each one's share of the width."""
GUTTER = 4.5


class SetUp:
    def __init__(self, canvas: Canvas, rules: Ruleset, size: float, width: float) -> None:
        self.canvas, self.deck, self.size = canvas, rules.deck_in(1), size
        self.words = canvas.say("set_up", limit=rules.limit)
        if rules.roles:
            self.words += " " + canvas.say("set_up.roles")
        self.indent = canvas.width(canvas.say("deck"), size + 1) + 7 + 5.6 * len(self.deck)
        self.height = max(9.5, canvas.depth(self.words, size, width - self.indent - 3) + 2.4)

    def draw(self, frame: Frame) -> None:
        canvas, middle = self.canvas, frame.centre[1]
        canvas.shape(art.rounded(frame, 2), TINT, 0)
        left = frame.x + 3 + canvas.write(canvas.say("deck"), frame.x + 3, middle, self.size + 1, bold=1)
        for index, card in enumerate(self.deck):
            art.card(canvas, card, left + 4.6 + 5.6 * index, middle, 6.8)
        canvas.paragraph(self.words, frame.inset(3, 0).after(self.indent - 3), self.size, middle=True)


class Roles:
    """Each has a circle to tick."""

    TICK, NAME, GAP = 6.0, 5.4, 2.0

    def __init__(self, canvas: Canvas, rules: Ruleset, size: float, width: float) -> None:
        self.canvas, self.roles, self.size = canvas, rules.roles, max(SMALLEST, size - 1)
        self.theme = theme_of(canvas, rules)
        rows = ceil(len(rules.roles) / (4 if self.theme.emblem_size else 5))
        self.in_row = ceil(len(rules.roles) / rows)
        self.gifts = [self._gifts(role) for role in rules.roles]
        inside = (
            Frame(0, 0, width, 0).columns([1] * self.in_row, self.GAP)[0].width - self.theme.emblem_size - 4.5
        )
        self.ticket = self.NAME + 1.2 + max(canvas.depth(gifts, self.size, inside) for gifts in self.gifts)
        self.ticket = max(self.ticket, self.theme.emblem_size * 1.3)
        self.height = rows * (self.ticket + self.GAP) - self.GAP

    def draw(self, frame: Frame) -> None:
        canvas = self.canvas
        for index, (role, gifts) in enumerate(zip(self.roles, self.gifts, strict=True)):
            line, place = divmod(index, self.in_row)
            row = frame._replace(y=frame.y + line * (self.ticket + self.GAP), height=self.ticket)
            ticket = row.columns([1] * self.in_row, self.GAP)[place]
            canvas.shape(art.rounded(ticket, 1.6, notched=True), line=0.45)
            canvas.shape(art.circle(ticket.right - self.TICK / 2 - 0.8, ticket.y + 3.2, 1.9))
            self.theme.emblem(role, ticket.after(1.4)._replace(width=self.theme.emblem_size))
            words, name = ticket.inset(2, 0).after(self.theme.emblem_size + 0.5), role.label(canvas.language)
            size = canvas.fitting(name, self.size + 2.5, words.width - self.TICK + 1)
            canvas.write(name, words.x, words.y + 3.1, size, bold=1.2)
            canvas.paragraph(gifts, words.below(self.NAME), self.size)

    def _gifts(self, role: Role) -> str:
        adds = {effect: role.adds(effect) for effect in ROLE_KEYS if role.adds(effect)}
        gifts = [
            self.canvas.say(f"role.{effect}", count=count, signed=f"{count:+}".replace("-", "−"))
            for effect, count in adds.items()
        ]
        return ", ".join(gift.replace(" ", "\N{NO-BREAK SPACE}") for gift in gifts) or self.canvas.say(
            "role.plain"
        )


class Phases:
    HEADING = 6.8

    def __init__(self, canvas: Canvas, rules: Ruleset, size: float, width: float) -> None:
        self.canvas, self.size, self.theme = canvas, size, theme_of(canvas, rules)
        grows = any(track.effect == "bust" for track in rules.tracks)
        keys = "challenge.text", "spend.text", "clean_up.growing" if grows else "clean_up.text"
        self.words = [canvas.say(key, rounds=rules.rounds) for key in keys]
        columns = zip(self.words, self._columns(Frame(0, 0, width, 0)), strict=True)
        self.height = self.HEADING + max(canvas.depth(words, size, column.width) for words, column in columns)

    def draw(self, frame: Frame) -> None:
        canvas = self.canvas
        for number, (phase, column) in enumerate(zip(PHASES, self._columns(frame), strict=True), 1):
            y = column.y + 2.8
            self.theme.step(number, column.x + 2.5, y)
            taken = canvas.write(canvas.say(phase), column.x + 7, y, self.size + 3.5, bold=1.5)
            art.line(canvas, (column.x + 9 + taken, y), (column.right, y), 0.3, INK)
            canvas.paragraph(self.words[number - 1], column.below(self.HEADING), self.size)

    @staticmethod
    def _columns(frame: Frame) -> list[Frame]:
        return frame.columns(list(PHASES.values()), GUTTER)


class Example:
    """Each card beside the total that it makes."""

    PICTURE = 20.5

    def __init__(self, canvas: Canvas, rules: Ruleset, size: float, width: float) -> None:
        self.canvas, self.size = canvas, max(SMALLEST, size - 1)
        self.moments, self.theme = example(rules, canvas.language), theme_of(canvas, rules)
        captions = zip(self.moments, self._captions(Frame(0, 0, width, 0)), strict=True)
        self.height = 5 + max(12, *(canvas.depth(m.caption, self.size, c.width) for m, c in captions))

    def draw(self, frame: Frame) -> None:
        canvas, inside, label = self.canvas, frame.below(1.5), self.canvas.say("example")
        canvas.shape(art.rounded(inside, 2), line=0.25)
        canvas.shape(
            art.rounded(Frame(frame.x + 3, frame.y, canvas.width(label, self.size + 1) + 3, 3), 0), line=0
        )
        canvas.write(label, frame.x + 4.5, inside.y, self.size + 1, bold=1)
        for place, (moment, caption) in enumerate(zip(self.moments, self._captions(inside), strict=True)):
            x, y = caption.x - 6.9, caption.centre[1]
            art.card(canvas, moment.card, x - 10, y, 7.5)
            canvas.write("→", x - 5.9, y, SMALLEST, "middle")
            if moment.bust:
                art.burst(canvas, x + 0.4, y, 5.6, INK)
            else:
                self.theme.total(x, y, 3.6 + 1.1 * place, 6)
            ink = WHITE if moment.bust else INK
            canvas.write(
                str(moment.total), x, y - 0.3 * (not moment.bust), 9 + place, "middle", bold=1.2, ink=ink
            )
            canvas.paragraph(moment.caption, caption, self.size, middle=True)

    def _captions(self, frame: Frame) -> list[Frame]:
        shares = [0.86, 1.12, 1.02] if len(self.moments) == 3 else [1] * len(self.moments)
        return [column.after(self.PICTURE) for column in frame.inset(2, 0).columns(shares, 2)]
