"""Cards that are wrong whatever the other hands hold."""

from itertools import combinations_with_replacement

from cardhall.cards import Card
from cardhall.spades.bots.judgement.endings import solve
from cardhall.spades.rules import View
from cardhall.spades.rules.scoring import score_unchecked

STAKE = 30
"""Points that mean a contract, a nil, a penalty or the game, and not just a bag."""
BAGS = 10
"""Points of bags that are worth paying in order not to risk a stake."""


def sound_cards(view: View, budget: int) -> list[Card]:
    cards = _best_in_ending(view, budget)
    trick = view.tricks[-1]
    if len(cards) == 1 or trick.to_play:
        return cards
    winners = [card for card in cards if view.deck.beats(card, trick.top_card)]
    return winners if winners and (_taking_wins_the_game(view) or _would_not_count(view)) else cards


def _best_in_ending(view: View, budget: int) -> list[Card]:
    """Strikes out a card if another is never much worse, and on some layout is better by a stake."""
    worths = solve(view, budget)
    if worths is None:
        return list(view.legal)
    # Row A and column B: the most that A gains over B on any layout.
    gain = (worths[:, :, None] - worths[:, None, :]).max(axis=0)
    beaten = (gain >= STAKE) & (gain.T <= BAGS)
    if view.hand.bit_count() == 2:
        # With no choice left to guess at, even a bag that can only be lost is certain.
        beaten |= (gain > 0) & (gain.T <= 0)
    return [card for card, out in zip(view.legal, beaten.any(axis=0), strict=True) if not out] or list(
        view.legal
    )


def _would_not_count(view: View) -> bool:
    """Whether a trick that the contract needs is falling to the partner's failed nil, as a mere bag."""
    partner = view.partner
    if view.rules.nil_tricks_count or partner != view.tricks[-1].winner or not view.is_nil(partner):
        return False
    return view.taken[partner] > 0 and 0 < view.needs(view.side) <= view.hand.bit_count()


def _taking_wins_the_game(view: View) -> bool:
    # Far ahead, a sure win and a nearly sure one look alike to the network, and it might chase a nil.
    return _is_won(view, view.seat) and not _is_won(view, view.tricks[-1].winner)


def _is_won(view: View, taker: int) -> bool:
    """Whether the seat's side wins the game once `taker` has this trick, whoever takes the rest."""
    so_far, seats = view.taken, view.seating.seats
    opponents_first = view.seating.order(view.seating.after(view.seat))
    for later in combinations_with_replacement(opponents_first, view.hand.bit_count() - 1):
        taken = [so_far[seat] + (seat == taker) + later.count(seat) for seat in seats]
        if score_unchecked(view.rules, view.standing, view.bids, taken, view.blind).winner != view.side:
            return False
    return True
