"""A likely layout of the unseen cards, played out after two choices to show the difference between them."""

from collections import Counter

import numpy as np

from cardhall.cards import NAMES
from cardhall.spades.coach.analysis.outcomes import Outcomes
from cardhall.spades.coach.analysis.ranking import rank_these
from cardhall.spades.coach.analysis.reasons.comparison import Comparison
from cardhall.spades.coach.analysis.reasons.stakes import stakes
from cardhall.spades.coach.analysis.wire import Example, Line
from cardhall.spades.rules import Ask, Move, View, move_json
from cardhall.spades.screen import Trick

DEALS = 144


def example(view: View, move: Move, best: Move, seed: int = 0) -> Example | None:
    """Layouts are sampled from what the seat knows. None if `best` gains on none of them."""
    return example_from(rank_these(view, [move, best], DEALS, seed).compare(move, best))


def example_from(pair: Comparison) -> Example | None:
    view, worse, better = pair.known.view, pair.worse, pair.better
    shared = min(len(worse), len(better))
    gain, more_points = (
        getattr(better, fact)[:shared] - getattr(worse, fact)[:shared] for fact in ("win", "points")
    )
    gains = telling = (gain > 0) | (gain == 0) & (more_points > 0)
    for stake in stakes(pair)[:1] if view.ask in (Ask.PLAY, Ask.PASS) else []:
        turns_on_it = gains & (stake.way * (1 * stake.fact(better)[:shared] - stake.fact(worse)[:shared]) > 0)
        telling = turns_on_it if turns_on_it.any() else gains
    if not telling.any():
        return None

    # Of the layouts that show the difference, one that goes the commonest way.
    ways = {
        int(deal): (worse.winners[deal, 0], better.winners[deal, 0], round(more_points[deal], -1))
        for deal in np.flatnonzero(telling)
    }
    [(commonest, _)] = Counter(ways.values()).most_common(1)
    deal = next(deal for deal, way in ways.items() if way == commonest)
    return Example(
        seat=view.seat,
        first_trick=worse.now + 1,
        on_table=len(view.tricks[-1].cards) if view.tricks else 0,
        share=round(float(gains.mean()), 2),
        lines=[_line(pair.move, worse, deal), _line(pair.best, better, deal)],
    )


def _line(move: Move, after: Outcomes, deal: int) -> Line:
    view, cards = after.view, after.lines.cards[deal, after.now :].tolist()
    assert view.ask is not None
    tricks = [
        Trick(
            leader=leader, cards=[NAMES[by_seat[seat]] for seat in view.seating.order(leader)], winner=winner
        )
        for by_seat, leader, winner in zip(
            cards, after.leaders[deal].tolist(), after.winners[deal].tolist(), strict=True
        )
    ]
    return Line(
        move=move_json(view.ask, move),
        bids=[None if bid < 0 else bid for bid in after.lines.bids[deal].tolist()],
        blind=[bool(blind) for blind in after.lines.blind[deal]],
        tricks=tricks,
        taken=after.taken[deal].tolist(),
        points=[side.points for side in after.sheets[deal].sides],
    )
