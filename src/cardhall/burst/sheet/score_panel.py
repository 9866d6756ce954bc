"""Where the game is written down: the rounds, the tokens held, the final score and the solo grades."""

from cardhall.burst.rules.ruleset import Ruleset, card_name, in_language
from cardhall.burst.sheet import art
from cardhall.burst.sheet.canvas import GREY, INK, SMALLEST, TINT, WHITE, Canvas, Frame
from cardhall.burst.sheet.themes import theme_of
from cardhall.i18n import Refusal

COLUMNS = {
    "round": 9.4, "add": 11.0, "dealer": 10.0, "limit": 10.0, "bust_points": 10.0,
    "total": 12.0, "bust": 9.0, "bonus": 10.0, "points": 10.4,
}  # fmt: skip
"""With the least width of each."""


class Rounds:
    HEADING, ROW, TALLEST = 7.2, 7.4, 18.0

    def __init__(self, canvas: Canvas, rules: Ruleset) -> None:
        self.canvas, self.rules, self.theme = canvas, rules, theme_of(canvas, rules)
        has_bust_track = any(track.effect == "bust" for track in rules.tracks)
        needed = {
            "dealer": rules.dealer,
            "bust_points": has_bust_track,
            "bonus": rules.exact_bonus or rules.top_bonus or rules.dealer,
        }
        self.columns = {key: width for key, width in COLUMNS.items() if needed.get(key, True)}
        self.width = max(68, sum(self.columns.values()))
        self.height = self.HEADING + rules.rounds * self.ROW

    def draw(self, frame: Frame) -> None:
        canvas, shares = self.canvas, list(self.columns.values())
        step = min(self.TALLEST, (frame.height - self.HEADING) / self.rules.rounds)
        heading = frame._replace(height=self.HEADING)
        canvas.shape(art.rounded(heading, 2), INK, 0)
        for key, column in zip(self.columns, heading.columns(shares), strict=True):
            lines, (x, y) = canvas.say(f"column.{key}").split(), column.centre
            for place, line in enumerate(lines):
                size, drop = canvas.fitting(line, 7.5, column.width), 2.9 * (place - (len(lines) - 1) / 2)
                canvas.write(line, x, y + drop, size, "middle", bold=0.9, ink=WHITE)
        for number in range(1, self.rules.rounds + 1):
            row = frame._replace(y=heading.bottom + (number - 1) * step, height=step)
            art.line(canvas, (row.x, row.bottom), (row.right, row.bottom))
            self._round(number, dict(zip(self.columns, row.columns(shares), strict=True)))

    def _round(self, number: int, cells: dict[str, Frame]) -> None:
        canvas, radius = self.canvas, min(cells["total"].width / 2.1, cells["total"].height / 2.5)
        canvas.write(str(number), *cells["round"].centre, 14, "middle", bold=1.6)
        self._cards(number, cells["add"])
        for key in (key for key in ("dealer", "limit", "bust_points", "bonus") if key in cells):
            cell = cells[key].inset(0.9, max(0.7, (cells[key].height - 9) / 2))
            canvas.shape(art.rounded(cell, 1.5), *((WHITE, 0.25) if key == "bonus" else (TINT, 0)))
            if key == "bonus":
                canvas.write("+", cell.x + 1.5, cell.centre[1], 8, "middle", ink=GREY)
        # With roles, the start may not be the same for all.
        for key in ("limit", "bust_points"):
            if number == 1 and key in cells and not any(getattr(role, key) for role in self.rules.roles):
                canvas.write(str(getattr(self.rules, key)), *cells[key].centre, 12, "middle", ink=GREY)
        self.theme.total(*cells["total"].centre, radius, 4 * (-1) ** number)
        art.burst(canvas, *cells["bust"].centre, min(3.8, radius))
        canvas.shape(art.circle(*cells["points"].centre, min(4.4, radius * 1.05)), line=0.5)

    def _cards(self, number: int, cell: Frame) -> None:
        canvas, cards, (x, y) = self.canvas, self.rules.added(number), cell.centre
        if not cards:
            canvas.write("–", x, y, 10, "middle", ink=GREY)
        elif len(cards) <= 3:
            height = min(8.2, cell.height - 1.4, cell.width / len(cards) / 0.78)
            for index, card in enumerate(cards):
                art.card(canvas, card, x + (index - (len(cards) - 1) / 2) * height * 0.78, y, height)
        else:
            names, inside = ", ".join(map(card_name, cards)), cell.inset(-1, 0)
            if canvas.depth(names, SMALLEST, inside.width) > cell.height:
                raise Refusal("burst_sheet_cards", round=number, count=len(cards))
            canvas.paragraph(names, inside, SMALLEST, middle=True)


class Tokens:
    """Circles in which to keep count of the tokens of each kind."""

    MOST_CIRCLES, STEP = 8, 5.2

    def __init__(self, canvas: Canvas, rules: Ruleset) -> None:
        self.canvas = canvas
        kinds = (("insurance", art.token, rules.most("insurance")), ("peek", art.eye, rules.most("peek")))
        self.kinds = [(kind, sign, most) for kind, sign, most in kinds if most]
        self.height = 6.0 * len(self.kinds)

    def draw(self, frame: Frame) -> None:
        canvas = self.canvas
        for place, (kind, sign, most) in enumerate(self.kinds):
            x, y = frame.x + 3.5, frame.y + 3 + 6 * place
            sign(canvas, x, y, 2.4)
            x += 6.5 + canvas.write(canvas.say(f"held.{kind}"), x + 4.5, y, 9, bold=1.3)
            if most > self.MOST_CIRCLES:
                canvas.shape(art.rounded(Frame(x, y - 2.4, self.MOST_CIRCLES * self.STEP, 4.8), 1))
            for circle in range(most if most <= self.MOST_CIRCLES else 0):
                canvas.shape(art.circle(x + (circle + 0.5) * self.STEP, y, 2.2))
            canvas.write(canvas.say("held.text"), x + min(most, self.MOST_CIRCLES) * self.STEP + 2, y, 7.5)


class FinalScore:
    height = 16.0
    MOST_TERMS, TERM = 5, 16.0

    def __init__(self, canvas: Canvas, rules: Ruleset, target: int) -> None:
        self.canvas, self.target = canvas, target
        terms = [track.label(canvas.language) for track in rules.tracks if track.effect == "score"]
        terms += [canvas.say("bonus")] * bool(rules.bonuses)
        terms += [canvas.say("role")] * any(role.score for role in rules.roles)
        # A sum of one term says nothing, and a sum of many would leave no room to write.
        fits = all(canvas.width(term, SMALLEST) < self.TERM - 1 for term in terms)
        self.terms = terms if fits and 2 <= len(terms) <= self.MOST_TERMS else []

    def draw(self, frame: Frame) -> None:
        canvas, terms = self.canvas, self.terms
        canvas.shape(art.rounded(frame, 2), TINT, 0)
        labels = [*terms, canvas.say("score"), canvas.say("busts")]
        signs = [*["+"] * (len(terms) - 1), *["="] * bool(terms), "", ""]
        inside = frame.inset(3, 1.8)
        wide = min(inside.width - 50, 28 * len(labels))
        canvas.write(canvas.say("final"), inside.x, inside.y + 1.9, 11, bold=1.5)
        notes = inside._replace(width=inside.width - wide - 2).below(4.4)
        canvas.paragraph(canvas.say("final.text", target=self.target), notes, SMALLEST)
        cells = inside.after(inside.width - wide).columns([1] * len(labels), 3.6)
        for index, (label, sign, cell) in enumerate(zip(labels, signs, cells, strict=True)):
            canvas.shape(art.rounded(cell, 1.8), line=0.8 if index == len(terms) else 0.3)
            canvas.write(label, cell.centre[0], cell.y + 2.3, SMALLEST, "middle", ink=GREY)
            if sign:
                canvas.write(sign, cell.right + 1.8, cell.centre[1], 11, "middle", bold=1)


class Grades:
    """For someone who plays alone."""

    def __init__(self, canvas: Canvas, rules: Ruleset, width: float) -> None:
        self.canvas, self.theme = canvas, theme_of(canvas, rules)
        self.grades = [
            (f"{lowest}+", in_language(name, canvas.language)) for lowest, name in rules.about.grades
        ]
        self.indent = canvas.width(canvas.say("grades"), 9) + 7
        inside = (width - self.indent) / len(self.grades) - 8
        self.height = max(7.5, 3.6 + max(canvas.depth(name, 7.5, inside) for _, name in self.grades))

    def draw(self, frame: Frame) -> None:
        canvas, middle, count = self.canvas, frame.centre[1], len(self.grades)
        canvas.write(canvas.say("grades"), frame.x + 3, middle, 9, bold=1.3)
        cells = frame.after(self.indent).columns([1] * count)
        for place, ((lowest, name), cell) in enumerate(zip(self.grades, cells, strict=True), 1):
            self.theme.grade(cell.x + 2.6, middle, place / count)
            canvas.write(lowest, cell.x + 8, cell.y + 1.9, 8.5, bold=1.3)
            canvas.paragraph(name, cell.after(8).below(3.6), 7.5)
