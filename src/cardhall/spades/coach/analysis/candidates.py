"""Which moves the coach searches."""

from cardhall.cards import Card
from cardhall.spades.bots.strong import preferences
from cardhall.spades.coach.analysis.knowledge import Knowledge
from cardhall.spades.engine.network import shipped
from cardhall.spades.rules import Ask, Move, View

PASSES_TRIED = 6

PLAUSIBLE = -7.0
"""The log-probability below which the network's liking for a bid says nothing."""


def candidates(view: View, also: Move | None = None) -> tuple[list[Move], list[Move]]:
    """The likely moves, the network's favourite first, and the far-fetched bids.

    Of cards that touch there is only the lowest, and of passes only the likeliest and `also`.
    """
    if view.ask is Ask.PASS:
        return list(dict.fromkeys([*preferences(view, shipped(), PASSES_TRIED), *filter(None, [also])])), []
    liked = preferences(view, shipped(), len(view.legal))
    if view.ask is Ask.PLAY:
        known = Knowledge(view)
        return list({lowest_equal(known, card): None for card in (*liked, *view.legal)}), []
    likely = [bid for bid, log in liked.items() if log > PLAUSIBLE]
    return likely, [bid for bid in liked if bid not in likely]


def lowest_equal(known: Knowledge, card: Card) -> Card:
    return next(equal for equal in known.equals(card) if equal in known.view.legal)
