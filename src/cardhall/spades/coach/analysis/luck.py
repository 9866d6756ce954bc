"""What the cards of a deal were worth to a side, before anyone had made a choice.

Bots play the deal many times, and as often with the four hands moved round the table. The luck is how much
better the side does with the cards that it got. So over fair deals it averages zero, whoever holds them.
"""

from collections.abc import Sequence

import numpy as np

from cardhall.spades.coach.analysis.wire import Worth
from cardhall.spades.engine import layout
from cardhall.spades.engine.network import shipped
from cardhall.spades.engine.numbering import numbering
from cardhall.spades.engine.search import Lines
from cardhall.spades.engine.search.playouts import JUST_DEAL, POINTS, WIN, play_out
from cardhall.spades.engine.search.sampling import HANDS
from cardhall.spades.engine.search.trial import prepare_playouts
from cardhall.spades.engine.state import new_state
from cardhall.spades.rules import Hand

REPEATS, MOST_REPEATS_A_GAME = 24, 1000
VARIETY = 0.5
"""The softness of the bots' choices, so that no one line of play decides what a deal is worth."""


def luck_of_deals(hands: Sequence[Hand], side: int) -> list[Worth]:
    repeats = max(min(REPEATS, MOST_REPEATS_A_GAME // max(len(hands), 1)), 1)
    return [_luck(hand, side, repeats) for hand in hands]


def _luck(hand: Hand, side: int, repeats: int) -> Worth:
    rules, seats = hand.rules, hand.rules.players
    search = prepare_playouts(
        new_state(rules, hand.standing, hand.dealer), side, shipped().quick, 0, hand.deal[0]
    )
    search.softness[:] = VARIETY
    held = [numbering(rules).places_of(cards) for cards in hand.deal]
    deals = np.zeros((seats, repeats, 2, layout.MOST_SEATS), np.int64)
    for turn in range(seats):
        deals[turn, :, HANDS, :seats] = np.roll(held, turn)
    results = play_out(search, np.array([JUST_DEAL]), np.concatenate(deals), Lines.empty(0, hand.view(0)))
    by_turn = results.reshape(seats, repeats, -1).mean(axis=1)
    luck = by_turn[0] - by_turn.mean(axis=0)
    return Worth(win=round(float(luck[WIN]), 3), points=round(float(luck[POINTS]), 1))
