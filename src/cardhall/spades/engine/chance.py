"""Random numbers and deals for compiled code, from a one-word generator that the caller owns."""

import numpy as np

from cardhall.spades.engine import Array, State, count, jittable, layout
from cardhall.spades.engine.play import start_hand


def new_generator(seed: int) -> Array:
    return np.random.SeedSequence(abs(seed)).generate_state(1, np.uint64)


@jittable
def random_bits(generator: Array) -> int:
    """32 bits, by SplitMix64."""
    generator[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = generator[0]
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64(bits >> np.uint64(32))  # type: ignore[return-value]


@jittable
def mix(key: int, value: int) -> int:
    """A hash of both. It relies on 64-bit overflow, so it is for compiled code alone."""
    mixed = (key + value + 1) * 0x2545F4914F6CDD1D
    return mixed ^ mixed >> 29


@jittable
def uniform(generator: Array) -> float:
    return random_bits(generator) / 4294967296


@jittable
def card_at(cards: int, bits: int) -> int:
    """The card that 32 random bits choose, found by halving so that no branch has to be guessed."""
    place, card = bits * count(cards) >> 32, 0
    for width in (32, 16, 8, 4, 2, 1):
        below = count(cards >> card & (1 << width) - 1)
        skip = (below - 1 - place) >> 63
        card += width & skip
        place -= below & skip
    return card


@jittable
def draw_cards(cards: int, number: int, generator: Array) -> int:
    drawn = 0
    for _ in range(number):
        drawn |= 1 << card_at(cards ^ drawn, random_bits(generator))
    return drawn


@jittable
def is_misdealt(state: State, hand: int) -> bool:
    return hand & state[layout.NEEDS_TRUMP] == 0 or hand & state[layout.NEEDS_FACE] == 0


@jittable
def deal(state: State, generator: Array) -> None:
    """Fills up every seat's hand, and starts the bidding. A misdeal is dealt again from nothing."""
    misdealt = True
    while misdealt:
        rest, misdealt = state[layout.PACK], False
        for seat in range(state[layout.PLAYERS]):
            rest &= ~state[layout.HELD + seat]
        for seat in range(state[layout.PLAYERS]):
            drawn = draw_cards(rest, state[layout.HAND_SIZE] - count(state[layout.HELD + seat]), generator)
            state[layout.HELD + seat] |= drawn
            rest ^= drawn
            misdealt |= is_misdealt(state, state[layout.HELD + seat])
        for seat in range(state[layout.PLAYERS] if misdealt else 0):
            state[layout.HELD + seat] = 0
    start_hand(state)
