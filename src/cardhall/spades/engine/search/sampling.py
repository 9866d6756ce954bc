"""Deals of the unseen cards, and a model for each other seat, as likely as the evidence makes them.

A Metropolis chain trades a few cards between two hands and keeps the trade as often as the bids and plays
seen allow. That repairs an unlikely deal, where drawing deals afresh would throw most of them away.
"""

from math import exp, log
from typing import NamedTuple

import numpy as np

from cardhall.spades.engine import Array, count, jittable, layout
from cardhall.spades.engine.chance import card_at, draw_cards, random_bits, uniform
from cardhall.spades.engine.jit import compiled
from cardhall.spades.engine.lines import ACTOR
from cardhall.spades.engine.search.evidence import Piles
from cardhall.spades.engine.search.likelihood import MODELS_A_SEAT, Reading, log_likelihood

WARM_UP, STEPS_BETWEEN = 48, 4
STEPS_PER_MODEL_DRAW = 24

NO_FLOOR = -1e9

HANDS, MODELS = range(2)
"""The rows of a sampled deal, each by seat. The models are those of `Players`."""


class Guess(NamedTuple):
    """Where a chain has the unseen cards."""

    cards: Array
    """By pile."""
    hands: Array
    logs: Array
    """By seat, the log-likelihood of its moves."""


@jittable
def _copy(source: Guess, target: Guess) -> None:
    for pile in range(len(source.cards)):
        target.cards[pile] = source.cards[pile]
    for seat in range(layout.MOST_SEATS):
        target.hands[seat], target.logs[seat] = source.hands[seat], source.logs[seat]


@jittable
def _fits(piles: Piles, cards: Array, rest: int) -> bool:
    """Hall's marriage condition: every group of piles can still be filled from the cards that it may hold."""
    for group in range(1, 1 << len(cards)):
        possible = room = 0
        for pile in range(len(cards)):
            if group >> pile & 1:
                possible |= piles.possible[pile] & rest
                room += piles.size[pile] - count(cards[pile])
        if count(possible) < room:
            return False
    return True


@jittable
def _any_deal(piles: Piles, cards: Array, generator: Array) -> None:
    rest = -1
    for pile in range(len(cards)):
        options = piles.possible[pile] & rest
        while count(cards[pile]) < piles.size[pile] and options != 0:
            card = 1 << card_at(options, random_bits(generator))
            options ^= card
            cards[pile] |= card
            if _fits(piles, cards, rest ^ card):
                rest ^= card
            else:
                cards[pile] ^= card


@jittable
def _trading_partners(piles: Piles, pile: int) -> int:
    """A bit for each other pile that could hold one of this one's cards."""
    others = 0
    for other in range(len(piles.seat)):
        others |= int(other != pile and piles.possible[other] & piles.possible[pile] != 0) << other
    return others


@jittable
def _propose(piles: Piles, cards: Array, generator: Array) -> None:
    """Trades cards between two piles, or at times round three. Each trade is as likely as its undoing."""
    possible, every = piles.possible, (1 << len(cards)) - 1
    first = card_at(every, random_bits(generator))
    if len(cards) > 2 and uniform(generator) < 0.15:
        second = card_at(every ^ 1 << first, random_bits(generator))
        third = card_at(every ^ 1 << first ^ 1 << second, random_bits(generator))
        a, b = draw_cards(cards[first], 1, generator), draw_cards(cards[second], 1, generator)
        c = draw_cards(cards[third], 1, generator)
        if a & possible[second] and b & possible[third] and c & possible[first]:
            cards[first] ^= a | c
            cards[second] ^= b | a
            cards[third] ^= c | b
    elif _trading_partners(piles, first) != 0:
        second = card_at(_trading_partners(piles, first), random_bits(generator))
        going, coming = cards[first] & possible[second], cards[second] & possible[first]
        most = min(count(going), count(coming))
        number = min(1 + int(uniform(generator) * min(most / 2, 4.0)), most)
        traded = draw_cards(going, number, generator) | draw_cards(coming, number, generator)
        cards[first] ^= traded
        cards[second] ^= traded


@jittable
def _gather_hands(piles: Piles, cards: Array, hands: Array) -> None:
    hands[:] = 0
    for pile in range(len(cards)):
        hands[piles.seat[pile]] |= cards[pile]


@jittable
def _any_style(generator: Array) -> int:
    return 1 + (random_bits(generator) * (MODELS_A_SEAT - 1) >> 32)


@jittable
def _try_model(
    reading: Reading, guess: Guess, models: Array, seat: int, model: int, generator: Array
) -> None:
    """Keeps another model for the seat as often as its moves allow, given its hand."""
    favour = reading.odds[seat] * (int(model != ACTOR) - int(models[seat] != ACTOR))
    floor = guess.logs[seat] - favour + log(uniform(generator) + 1e-12)
    fit = log_likelihood(reading, seat, guess.hands[seat], model, floor)
    if fit >= floor:
        models[seat], guess.logs[seat] = model, fit


@jittable
def _trade_models(reading: Reading, me: int, guess: Guess, models: Array, generator: Array) -> None:
    for seat in range(layout.MOST_SEATS):
        if seat != me:
            other = _any_style(generator) if models[seat] == ACTOR else ACTOR
            _try_model(reading, guess, models, seat, other, generator)
        if models[seat] != ACTOR:
            _try_model(reading, guess, models, seat, _any_style(generator), generator)


@jittable
def _step(reading: Reading, piles: Piles, now: Guess, trial: Guess, models: Array, generator: Array) -> None:
    _copy(now, trial)
    _propose(piles, trial.cards, generator)
    _gather_hands(piles, trial.cards, trial.hands)
    # What the log-likelihood may fall by, so that a hopeless trade is given up part way.
    slack = -log(uniform(generator) + 1e-12)
    for seat in range(layout.MOST_SEATS):
        slack -= now.logs[seat] if trial.hands[seat] != now.hands[seat] else 0.0
    for seat in range(layout.MOST_SEATS):
        if trial.hands[seat] != now.hands[seat] and slack >= 0:
            trial.logs[seat] = log_likelihood(reading, seat, trial.hands[seat], models[seat], -slack)
            slack += trial.logs[seat]
    if slack >= 0:
        _copy(trial, now)


@compiled
def sample_deals(
    reading: Reading, piles: Piles, cards: Array, models: Array, me: int, number: int, generator: Array
) -> Array:
    """`number` more deals from the chain with these `cards`, by pile, and `models`. Zeros start a new one."""
    deals = np.zeros((number, 2, layout.MOST_SEATS), np.int64)
    hands, logs = np.zeros((2, layout.MOST_SEATS), np.int64), np.zeros((2, layout.MOST_SEATS))
    now, trial = Guess(cards, hands[0], logs[0]), Guess(cards.copy(), hands[1], logs[1])
    warm_up = 0 if cards.any() else WARM_UP
    if warm_up:
        _any_deal(piles, cards, generator)
    _gather_hands(piles, cards, now.hands)
    for seat in range(layout.MOST_SEATS):
        if warm_up and seat != me and uniform(generator) * (1 + exp(-reading.odds[seat])) < 1:
            models[seat] = _any_style(generator)
        now.logs[seat] = log_likelihood(reading, seat, now.hands[seat], models[seat], NO_FLOOR)

    for step in range(warm_up + STEPS_BETWEEN * number if len(cards) else 0):
        if step % STEPS_PER_MODEL_DRAW == 0:
            _trade_models(reading, me, now, models, generator)
        _step(reading, piles, now, trial, models, generator)
        if step >= warm_up:
            # Each of a row's steps writes over the one before.
            row = (step - warm_up) // STEPS_BETWEEN
            for seat in range(layout.MOST_SEATS):
                deals[row, HANDS, seat], deals[row, MODELS, seat] = now.hands[seat], models[seat]
    return deals
