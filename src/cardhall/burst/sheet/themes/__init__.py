"""A theme draws the sheet's pictures. None may contradict the ruleset's own names."""

from cardhall.burst.rules.ruleset import Ruleset
from cardhall.burst.sheet.canvas import Canvas
from cardhall.burst.sheet.themes.balloons import Balloons
from cardhall.burst.sheet.themes.cards import Cards
from cardhall.burst.sheet.themes.plain import Theme

THEMES: dict[str | None, type[Theme]] = {"cards": Cards, "balloons": Balloons}


def theme_of(canvas: Canvas, rules: Ruleset) -> Theme:
    return THEMES.get(rules.about.theme, Theme)(canvas, rules)
