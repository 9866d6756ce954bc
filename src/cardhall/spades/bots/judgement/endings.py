"""Solves the last tricks exactly, on every layout of the unseen cards that the seat cannot rule out.

Nothing is read into the bids or the choices of the others, since a person may have played oddly. Each layout
is played out with all cards known, by minimax. The layouts advance together, a card at a time, in arrays.
The rules of play are the engine's, so cards go by their places.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice
from math import factorial
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from cardhall.cards import CardSet, cards_in, set_of
from cardhall.spades.engine.numbering import numbering, suit_at, suit_places
from cardhall.spades.engine.play import cards_beating, following, leading
from cardhall.spades.rules import View
from cardhall.spades.rules.inference import Slot, slots
from cardhall.spades.rules.scoring import score_unchecked

GAME_POINTS = 1e12
"""What winning the game is worth: more than any lead."""
CARRIED_BAG = 0.5
"""The part of its share of the penalty that a bag costs, since the game may end before the penalty falls."""
MOST_TRICKS = 5
TALLY_BITS = 4
"""Each seat's tricks from here on are packed into one number, this many bits each."""

Ints: TypeAlias = NDArray[np.int64]
Worths: TypeAlias = NDArray[np.float64]


class States(NamedTuple):
    """Positions at the same depth, one a row."""

    hands: Ints
    """By seat."""
    turn: Ints
    led: Ints
    """The cards of the suit led."""
    beating: Ints
    """The cards that would take the trick from its `winner` so far."""
    winner: Ints
    tally: Ints


class Cards(NamedTuple):
    """Those still to be played, one a column, from the lowest place to the highest."""

    bit: Ints
    suit: Ints
    beating: Ints


def solve(view: View, budget: int) -> Worths | None:
    """What each legal card is worth, in a column for each and a row for each layout.

    Against several sides a layout has two rows, since they may all hinder this seat or all happen to help it.
    It gives None if the ending has more than `budget` positions.
    """
    trick, players = view.tricks[-1], view.rules.players
    plies = view.hand.bit_count() * players - len(trick.cards)
    if view.hand.bit_count() > MOST_TRICKS:
        return None
    # Few endings have fewer lines of play than this, and listing the layouts is slow beside playing them.
    most = budget // (players * len(view.legal) * factorial(view.hand.bit_count()) ** 2 // 2)
    numbers = numbering(view.rules)
    wanted = [slot._replace(cards=numbers.places_of(slot.cards)) for slot in slots(view)]
    layouts = list(islice(_layouts(wanted, [0] * players, 0), most + 1))
    if not 0 < len(layouts) <= most:
        return None

    legal = [numbers.places[card] for card in view.legal]
    cards = _cards(cards_in(numbers.places_of(view.hand | view.unseen)))
    states, steps = _opening(view, layouts), []
    for ply in range(plies):
        in_trick = (len(trick.cards) + ply) % players
        choices = _legal(view, states, in_trick) if ply else np.full_like(states.turn, set_of(legal))
        if ply >= plies - players:
            # The last trick leaves no choice.
            states = _play(states, np.searchsorted(cards.bit, choices), cards, in_trick)
            continue
        rows, columns = np.nonzero(choices[:, None] & cards.bit)
        if len(rows) * (plies - ply) > budget:
            return None
        budget -= len(rows)
        if ply:
            steps.append((states.turn, np.searchsorted(rows, np.arange(len(choices)))))
        states = _play(States(*(part[rows] for part in states)), columns, cards, in_trick)

    tallies, which = np.unique(states.tally, return_inverse=True)
    shifts = TALLY_BITS * np.arange(players)
    taken = view.taken + (tallies[:, None] >> shifts) % (1 << TALLY_BITS)
    leaves = np.array([worth(view, by_seat) for by_seat in taken.tolist()])[which]
    ours = np.array([view.seating.side_of(seat) == view.side for seat in view.seating.seats])
    helpers = [ours] if len(view.seating.sides) == 2 else [ours, np.ones_like(ours)]
    by_place = np.concatenate([_back_up(leaves, steps, helping) for helping in helpers])
    return by_place.reshape(-1, len(legal))[:, np.searchsorted(sorted(legal), legal)]


def _layouts(wanted: Sequence[Slot], hands: list[CardSet], dealt: CardSet) -> Iterator[list[CardSet]]:
    if not wanted:
        yield hands
        return
    # The tightest slot first, or much of the work would go into dead ends.
    slot, *rest = sorted(wanted, key=lambda slot: (slot.cards & ~dealt).bit_count() - slot.size)
    for picked in combinations([1 << card for card in cards_in(slot.cards & ~dealt)], slot.size):
        grown = hands.copy()
        grown[slot.seat] |= sum(picked)
        yield from _layouts(rest, grown, dealt | grown[slot.seat])


def _cards(places: list[int]) -> Cards:
    columns = [(1 << place, suit_places(suit_at(place)), cards_beating(place)) for place in places]
    return Cards(*np.array(columns, np.int64).T)


def _opening(view: View, layouts: list[list[CardSet]]) -> States:
    numbers, trick, hands = numbering(view.rules), view.tricks[-1], np.array(layouts, np.int64)
    hands[:, view.seat] = numbers.places_of(view.hand)
    so_far = (0, 0, 0)
    if trick.cards:
        so_far = (suit_places(trick.led), cards_beating(numbers.places[trick.top_card]), trick.winner)
    return States(hands, *(np.full(len(hands), value, np.int64) for value in (view.seat, *so_far, 0)))


def _legal(view: View, states: States, in_trick: int) -> Ints:
    held = states.hands[np.arange(len(states.turn)), states.turn]
    if in_trick:
        return following(held, states.led)
    played = numbering(view.rules).pack ^ np.bitwise_or.reduce(states.hands, axis=1)
    return leading(held, played, view.rules.lead_spades_any_time)


def _play(states: States, columns: Ints, cards: Cards, in_trick: int) -> States:
    hands, turn, led, beating, winner, tally = states
    bit, players = cards.bit[columns], hands.shape[1]
    hands[np.arange(len(turn)), turn] ^= bit
    if in_trick == 0:
        led, beating, winner = cards.suit[columns], cards.beating[columns], turn
    else:
        wins = bit & beating != 0
        beating, winner = np.where(wins, cards.beating[columns], beating), np.where(wins, turn, winner)
    if in_trick == players - 1:
        return States(hands, winner, led, beating, winner, tally + (1 << TALLY_BITS * winner))
    return States(hands, (turn + 1) % players, led, beating, winner, tally)


def _back_up(worths: Worths, steps: list[tuple[Ints, Ints]], helping: NDArray[np.bool_]) -> Worths:
    for turn, starts in reversed(steps):
        best, worst = np.maximum.reduceat(worths, starts), np.minimum.reduceat(worths, starts)
        worths = np.where(helping[turn], best, worst)
    return worths


def worth(view: View, taken: Sequence[int]) -> float:
    """The game if these tricks end it, and otherwise the side's lead over the mean of the others."""
    rules = view.rules
    sheet = score_unchecked(rules, view.standing, view.bids, taken, view.blind)
    if sheet.winner is not None:
        return GAME_POINTS if sheet.winner == view.side else -GAME_POINTS
    bag = CARRIED_BAG * rules.bag_penalty / rules.bag_limit
    totals = [score - bag * bags for score, bags in zip(sheet.after.scores, sheet.after.bags, strict=True)]
    return totals.pop(view.side) - sum(totals) / len(totals)
