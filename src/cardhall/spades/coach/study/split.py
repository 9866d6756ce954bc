"""A game's result, split into what the deals were worth, what each seat's mistakes cost, and the rest."""

from collections.abc import Iterable, Mapping, Sequence

from cardhall.spades.coach.analysis.wire import Verdict, Worth
from cardhall.spades.coach.study.review import winning_chances
from cardhall.spades.coach.study.wire import Split
from cardhall.spades.rules import Game


def split(game: Game, side: int, deals: Sequence[Worth], judged: Mapping[int, Sequence[Verdict]]) -> Split:
    """As one side sees it. `judged` has each seat whose review is whole."""
    seating, chances = game.rules.seating, winning_chances(game)
    rivals = len(seating.sides) - 1

    def mistakes(seat: int) -> Worth:
        # What an opponent gives up is shared among all the other sides.
        share = -1 if seating.side_of(seat) == side else 1 / rivals
        made = [verdict for verdict in judged[seat] if verdict["mistake"]]
        return _sum((Worth(win=verdict["win_loss"], points=verdict["loss"]) for verdict in made), share)

    scored = [sum(sheet.sides[each].points for sheet in game.sheets) for each in range(rivals + 1)]
    ahead = scored[side] - (sum(scored) - scored[side]) / rivals
    result = _sum([Worth(win=chances[side][-1] - chances[side][0], points=ahead)])
    seats = [mistakes(seat) if seat in judged else None for seat in seating.seats]
    rest = _sum([result, _sum([_sum(deals), *filter(None, seats)], -1)])
    return Split(start=chances[side][0], deals=_sum(deals), seats=seats, rest=rest, result=result)


def _sum(parts: Iterable[Worth], times: float = 1) -> Worth:
    """In whole percents and points, so that the figures add up as they are shown."""
    listed = list(parts)
    win, points = sum(part["win"] for part in listed), sum(part["points"] for part in listed)
    return Worth(win=round(times * win, 2) + 0.0, points=round(times * points))
