"""Plays that a partner does not expect, each with the points that it must gain to be worth the surprise."""

from cardhall.cards import SPADES, Card, set_of
from cardhall.spades.bots.judgement.bids import sure_tricks
from cardhall.spades.rules import Ask, Move, View
from cardhall.spades.rules.tricks import ruled_out

TRUMPING_PARTNER = 35.0
WASTING_TOP_TRUMP = 8.0
UNDERLEADING_ACE = 6.0
RISKING_CONTRACT = 8.0
LATE_TRICKS = 5
"""From this many tricks left, a partner expects the contract to be made safe before bags are ducked."""


def convention_costs(view: View) -> dict[Move, float]:
    """By legal card. A card that surprises nobody is left out."""
    if view.ask is not Ask.PLAY or view.seat in view.live_nils():
        return {}
    if not view.tricks[-1].cards:
        return dict.fromkeys(_ace_underleads(view), UNDERLEADING_ACE)
    wanted = view.needs(view.side) > 0 or view.rules.bids_itself(view.standing.hand_number)
    costs: dict[Move, float] = dict.fromkeys(_partner_ruffs(view), TRUMPING_PARTNER)
    for card in _needless_top_trumps(view) if wanted else ():
        costs[card] = costs.get(card, 0) + WASTING_TOP_TRUMP
    for card in _needless_risks(view):
        costs[card] = costs.get(card, 0) + RISKING_CONTRACT
    return costs


def _needless_risks(view: View) -> list[Card]:
    """Last to play, leaving the contract to chance when another card makes it certain."""
    deck, trick, needed = view.deck, view.tricks[-1], view.needs(view.side)
    if trick.to_play or needed <= 0 or view.hand.bit_count() > LATE_TRICKS or view.live_nils():
        return []
    if view.is_nil(view.seat) or (trick.winner == view.partner and view.is_nil(trick.winner)):
        return []
    ours, unseen = trick.winner == view.partner, view.unseen
    risks = [
        card
        for card in view.legal
        if (ours or deck.beats(card, trick.top_card)) + sure_tricks(deck, view.hand ^ 1 << card, unseen)
        < needed
    ]
    return risks if len(risks) < len(view.legal) else []


def _ace_underleads(view: View) -> list[Card]:
    """Opening low from a side ace without the king, where there is no nil to cover or to attack."""
    deck = view.deck
    if len(view.tricks) > 1 or view.live_nils():
        return []
    low = 0
    for *small, king, ace in deck.ranked[:SPADES]:
        if view.hand >> ace & 1 and not view.hand >> king & 1:
            low |= set_of(small)
    return [card for card in view.legal if low >> card & 1]


def _ruffs(view: View) -> list[Card]:
    """The spades that would take a trick in another suit, unless a later seat is known to be out of it."""
    deck, trick = view.deck, view.tricks[-1]
    if trick.led == SPADES:
        return []
    ruffs = [card for card in view.legal if deck.suit_of(card) == SPADES and deck.beats(card, trick.top_card)]
    if not ruffs or not trick.to_play:
        return ruffs
    out, unseen = ruled_out(view.rules, view.tricks), view.unseen
    threatened = any(
        not unseen & deck.suits[trick.led] & ~out[seat] and unseen & deck.trumps & ~out[seat]
        for seat in trick.to_play
    )
    return [] if threatened else ruffs


def _partner_ruffs(view: View) -> list[Card]:
    """Trumping the partner's winner with another card to throw. The partner has bid on that card."""
    deck, trick, unseen = view.deck, view.tricks[-1], view.unseen
    if trick.winner != view.partner or view.is_nil(trick.winner):
        return []
    if trick.to_play and deck.suit_of(trick.top_card) != SPADES and unseen & deck.above[trick.top_card]:
        return []
    return _ruffs(view) if any(deck.suit_of(card) != SPADES for card in view.legal) else []


def _needless_top_trumps(view: View) -> list[Card]:
    """Trumping with a spade that nobody can beat, where one that could be beaten later would do."""
    ruffs, unseen = _ruffs(view), view.unseen
    tops = [card for card in ruffs if not unseen & view.deck.above[card]]
    return tops if len(tops) < len(ruffs) else []
