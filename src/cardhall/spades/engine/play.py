"""The rules again, on a state row and unchecked. Tests hold them move for move to `cardhall.spades`.

Two things differ: cards go by their places (see `numbering`), and are passed one move at a time.
"""

from typing import Any, TypeVar

from cardhall.cards import SPADES
from cardhall.spades.engine import Array, State, count, jittable, layout
from cardhall.spades.engine.bidding import (
    BLIND_NIL,
    LOOK,
    blind_offers,
    exchange_size,
    legal_bids,
    next_bidder,
    place_bid,
)
from cardhall.spades.engine.numbering import TRUMPS, suit_at, suit_places
from cardhall.spades.engine.scoring import bids_itself, has_blind_contract, project

PLAIN_SUITS = (1 << SPADES) - 1
"""As bits of `VOIDS`."""

Sets = TypeVar("Sets", int, Array)
"""A set of cards, or an array of them. What takes these must not branch on them."""


@jittable
def clear_hand(state: State) -> None:
    """Clears all but the header. The caller then deals `HELD` and calls `start_hand`."""
    for field in range(layout.HEADER, layout.SIZE):
        state[field] = 0
    for seat in range(layout.NOBODY + 1):
        state[layout.BID + seat] = -1
    state[layout.TRICKS_LEFT] = state[layout.HAND_SIZE]
    project(state)


@jittable
def start_hand(state: State) -> None:
    if bids_itself(state):
        start_play(state)
    else:
        _ask_for_bid(state, state[layout.NEXT + state[layout.DEALER]])


@jittable
def cards_beating(top: int) -> int:
    return (suit_places(suit_at(top)) | TRUMPS) & -2 << top


@jittable
def _trumps_barred(state: State) -> bool:
    return state[layout.TRUMP_FIRST_TRICK] == 0 and state[layout.TRICKS_LEFT] == state[layout.HAND_SIZE]


@jittable
def _unbroken(played: Sets, any_lead: int) -> Any:
    """Whether spades have yet to be broken, as a flag for each set."""
    return (any_lead == 0) & (played & TRUMPS == 0)


@jittable
def may_lead_trumps(state: State) -> bool:
    return not (_unbroken(state[layout.PLAYED], state[layout.ANY_LEAD]) or _trumps_barred(state))


@jittable
def following(held: Sets, wanted: Sets) -> Sets:
    """A seat must play one of the wanted cards if it holds any, and is otherwise free."""
    matching = held & wanted
    cards: Sets = matching | held * (matching == 0)
    return cards


@jittable
def leading(held: Sets, played: Sets, any_lead: int) -> Sets:
    """The cards that may be led, the first trick's own rules aside."""
    return following(held, ~((held & TRUMPS) * _unbroken(played, any_lead)))


@jittable
def _legal_cards(state: State, held: int) -> int:
    if state[layout.IN_TRICK] > 0:
        cards = following(held, suit_places(state[layout.LED]))
    elif held & state[layout.OPENING_CARD] != 0:
        return state[layout.OPENING_CARD]
    else:
        cards = leading(held, state[layout.PLAYED], state[layout.ANY_LEAD])
    return following(cards, ~TRUMPS) if _trumps_barred(state) else cards


@jittable
def legal_moves(state: State) -> int:
    """A bit for each legal move of the seat on turn."""
    seat, phase = state[layout.TURN], state[layout.PHASE]
    if phase == layout.PLAY_PHASE:
        return _legal_cards(state, state[layout.HELD + seat])
    if phase == layout.BID_PHASE:
        return legal_bids(state, seat)
    return state[layout.HELD + seat] if phase == layout.PASS_PHASE else 1 << LOOK | blind_offers(state, seat)


@jittable
def apply_unchecked(state: State, move: int) -> None:
    seat, phase = state[layout.TURN], state[layout.PHASE]
    if phase == layout.PLAY_PHASE:
        _play(state, seat, move)
    elif phase == layout.PASS_PHASE:
        pass_cards(state, seat, 1 << move)
    elif phase == layout.BLIND_PHASE and move == LOOK:
        state[layout.PHASE] = layout.BID_PHASE
    else:
        blind = phase == layout.BLIND_PHASE
        place_bid(state, seat, 0 if blind and move == BLIND_NIL else move, blind)
        _after_bid(state, seat)


@jittable
def pass_cards(state: State, seat: int, cards: int) -> None:
    state[layout.HELD + seat] &= ~cards
    state[layout.HELD + state[layout.PARTNER + seat]] |= cards
    state[layout.PASSED + seat] |= cards
    _ask_for_pass(state)


@jittable
def _ask_for_bid(state: State, seat: int) -> None:
    state[layout.TURN] = seat
    state[layout.PHASE] = layout.BLIND_PHASE if blind_offers(state, seat) else layout.BID_PHASE


@jittable
def _after_bid(state: State, seat: int) -> None:
    while seat != state[layout.DEALER]:
        seat = next_bidder(state, seat)
        if not has_blind_contract(state, state[layout.PARTNER + seat]):
            _ask_for_bid(state, seat)
            return
    _ask_for_pass(state)


@jittable
def _ask_for_pass(state: State) -> None:
    seat = state[layout.DEALER]
    for _ in range(state[layout.PLAYERS]):
        seat = next_bidder(state, seat)
        if state[layout.NIL + seat]:
            for giver in (seat, state[layout.PARTNER + seat]):
                left = exchange_size(state, seat) - count(state[layout.PASSED + giver])
                if left > 0:
                    state[layout.PHASE], state[layout.TURN] = layout.PASS_PHASE, giver
                    state[layout.PASS_LEFT] = left
                    return
    start_play(state)


@jittable
def start_play(state: State) -> None:
    state[layout.PHASE], state[layout.PASS_LEFT] = layout.PLAY_PHASE, 0
    state[layout.TURN] = state[layout.NEXT + state[layout.DEALER]]
    for seat in range(state[layout.PLAYERS]):
        if state[layout.HELD + seat] & state[layout.OPENING_CARD] != 0:
            state[layout.TURN] = seat


@jittable
def _play(state: State, seat: int, card: int) -> None:
    suit = suit_at(card)
    if state[layout.IN_TRICK] == 0:
        if suit == SPADES and not may_lead_trumps(state):
            state[layout.VOIDS + seat] |= PLAIN_SUITS
        state[layout.LED], state[layout.TOP], state[layout.TOP_SEAT] = suit, card, seat
        state[layout.SUITS_LED + seat] |= 1 << suit
    else:
        _follow(state, seat, card, suit)
    state[layout.HELD + seat] &= ~(1 << card)
    state[layout.PLAYED] |= 1 << card
    state[layout.PLAYED_BY + seat] |= 1 << card
    state[layout.LAST_CARD + 4 * seat + suit] = card
    state[layout.IN_TRICK] += 1
    state[layout.TURN] = state[layout.NEXT + seat]
    if state[layout.IN_TRICK] == state[layout.PLAYERS]:
        state[layout.IN_TRICK], state[layout.TURN] = 0, state[layout.TOP_SEAT]
        state[layout.TAKEN + state[layout.TOP_SEAT]] += 1
        state[layout.TRICKS_LEFT] -= 1
        project(state)
        if state[layout.TRICKS_LEFT] == 0:
            state[layout.PHASE] = layout.OVER


@jittable
def _follow(state: State, seat: int, card: int, suit: int) -> None:
    top, led = state[layout.TOP], state[layout.LED]
    winners = cards_beating(top)
    if suit != led:
        state[layout.VOIDS + seat] |= PLAIN_SUITS if suit == SPADES and _trumps_barred(state) else 1 << led
    if suit == suit_at(top):
        state[layout.SKIPPED + seat] |= (1 << max(card, top)) - (2 << min(card, top))
    if winners >> card & 1:
        state[layout.TOP], state[layout.TOP_SEAT] = card, seat
    elif state[layout.TOP_SEAT] != state[layout.PARTNER + seat]:
        state[layout.UNUSED_WINNERS + seat] |= winners & suit_places(led if suit == led else SPADES)
