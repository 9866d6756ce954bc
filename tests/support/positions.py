"""Completes a reported position, which gives a few cards and facts, into a whole legal hand."""

from random import Random

from cardhall.cards import DECK, SPADES, SUIT_CARDS, SUITS, cards_in, parse_card, parse_set, set_of
from cardhall.spades.rules import Hand, Rules, Standing
from cardhall.spades.rules.options import STANDARD
from cardhall.spades.rules.tricks import Trick, ruled_out

NORTH, EAST, SOUTH, WEST = range(4)


def north_to_play(
    held, trick, bids, taken, *, seed=0, rules=None, standing=None, holds=(), out=(), gone="", passes=()
):
    """North is last to a trick that East led. `taken` is each seat's tricks so far.

    `holds` gives (seat, cards still held), `out` (seat, suit that it has shown out of), `gone` the suits that
    the others hold no more of, and `passes` the exchange in order, as (giver, cards).
    """
    rng, rules = Random(seed), rules or Rules()
    current = Trick(EAST, tuple(map(parse_card, trick.split())), rules.deck)
    known = [parse_set(held), *(1 << card for card in current.cards)]
    for seat, cards in holds:
        known[seat] |= parse_set(cards)
    voids = ruled_out(rules, [current])
    for seat, suit in out:
        voids[seat] |= SUIT_CARDS[SUITS.index(suit)]

    allowed = DECK & ~sum(SUIT_CARDS[SUITS.index(suit)] for suit in gone)
    for _ in range(20_000):
        hands = list(known)
        for seat in (EAST, SOUTH, WEST):
            lacking = known[NORTH].bit_count() - hands[seat].bit_count()
            hands[seat] |= set_of(rng.sample(cards_in(allowed & ~sum(hands) & ~voids[seat]), lacking))
        try:
            tricks = [*_earlier_tricks(hands, taken, rng), current]
            hand = _play_through(hands, bids, passes, tricks, rules, standing or Standing())
        except ValueError:
            continue
        if all(shown & void == void for shown, void in zip(ruled_out(rules, tricks), voids, strict=True)):
            return hand
    raise AssertionError("no hand fits this position")


def _play_through(hands, bids, passes, tricks, rules, standing):
    for giver, cards in passes[::-1]:
        hands[giver] ^= parse_set(cards)
        hands[giver ^ 2] ^= parse_set(cards)
    hand = Hand.dealt(rules, standing, (tricks[0].leader - 1) % 4, hands)
    for _ in range(4):
        hand = hand.move(hand.turn, bids[hand.turn])
    for move in [parse_set(cards) for _, cards in passes] + [card for t in tricks for card in t.cards]:
        hand = hand.move(hand.turn, move)
    return hand


def _earlier_tricks(hands, taken, rng):
    """Builds the tricks from the last to the first, putting their cards back into `hands`."""
    winners = [seat for seat, tricks in enumerate(taken) for _ in range(tricks - (seat == EAST))]
    rng.shuffle(winners)
    tricks, winner = [], EAST
    for leader in [*winners, rng.randrange(4)] if any(taken) else []:
        spare = cards_in(DECK & ~sum(hands))
        options = (_some_trick(leader, hands, spare, rng) for _ in range(60))
        trick = min((t for t in options if t and t.winner == winner), key=lambda t: _untidiness(t, spare))
        for seat, card in trick.plays():
            hands[seat] |= 1 << card
        tricks.insert(0, trick)
        winner = leader
    return tricks


def _untidiness(trick, spare):
    """The first tricks go easiest when every suit comes out in whole rounds, and no spade has to be led."""
    left = set_of(spare) ^ set_of(trick.cards)
    return (
        sum((left & suit).bit_count() % 4 for suit in SUIT_CARDS[:SPADES]) + (left >> 13 * SPADES).bit_count()
    )


def _some_trick(leader, hands, spare, rng):
    cards = [rng.choice(spare)]
    led = STANDARD.deck.suit_of(cards[0])
    for seat in ((leader + step) % 4 for step in (1, 2, 3)):
        must_follow = hands[seat] & SUIT_CARDS[led]
        allowed = [
            card for card in spare if card not in cards and (SUIT_CARDS[led] >> card & 1 or not must_follow)
        ]
        if not allowed:
            return None
        cards.append(rng.choice(allowed))
    return Trick(leader, tuple(cards), STANDARD.deck)
