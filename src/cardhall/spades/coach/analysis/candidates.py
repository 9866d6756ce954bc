"""Which moves the coach searches."""

from cardhall.spades.bots.strong import preferences
from cardhall.spades.coach.analysis.knowledge import Knowledge
from cardhall.spades.engine.network import shipped
from cardhall.spades.rules import Ask, Move, View

PASSES_TRIED = 6

PLAUSIBLE = -7.0
"""The log-probability below which the network's liking for a bid says nothing."""


def every_move(view: View) -> list[Move]:
    """The network's favourite first. Of cards that touch only one, and of passes only the likeliest."""
    if view.ask is Ask.PASS:
        return list(preferences(view, shipped(), PASSES_TRIED))
    liked = [*preferences(view, shipped(), len(view.legal)), *view.legal]
    if view.ask is not Ask.PLAY:
        return list(dict.fromkeys(liked))
    known = Knowledge(view)
    return list({known.equals(card)[0]: None for card in liked})


def beside(view: View, played: Move) -> list[Move]:
    """The move that was made, and those to judge it against."""
    if view.ask is Ask.BID:
        others = _likely_bids(view)
    elif view.ask is Ask.PLAY:
        equals = Knowledge(view).equals(played)
        others = [card for card in every_move(view) if card not in equals]
    else:
        others = every_move(view)
    return list(dict.fromkeys([played, *others]))


def _likely_bids(view: View) -> list[Move]:
    """The network's choices, and the numbers on each side of its count. A nil hand counts least of all."""
    liked = preferences(view, shipped(), len(view.legal))
    plausible = [bid for bid, log in liked.items() if log > PLAUSIBLE]
    numbers = [bid for bid in view.legal if not view.rules.is_nil(bid)]
    if not numbers:
        return plausible
    counted = next((bid for bid in plausible if bid in numbers), numbers[0])
    place = numbers.index(counted)
    least = numbers[:2] if plausible[0] not in numbers else []
    return [*plausible[:3], *numbers[max(place - 1, 0) : place + 2], *least]
