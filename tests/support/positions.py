"""Completes a reported position, which gives a few cards and facts, into a whole legal hand."""

from random import Random

from cardhall.cards import DECK, cards_in, parse_card, parse_set, set_of, suit_of
from cardhall.spades import Hand, Rules, Standing
from cardhall.spades.tricks import Trick, beats, ruled_out

NORTH, EAST, SOUTH, WEST = range(4)


def north_to_play(
    held, trick, bids, taken, *, seed=0, rules=None, standing=None, holds=(), out=(), passes=()
):
    """North is last to a trick that East led. `taken` is each seat's tricks so far.

    `holds` gives (seat, cards still held), `out` (seat, suit that it has shown out of), and `passes` the
    exchange in order, as (giver, cards).
    """
    rng, rules = Random(seed), rules or Rules()
    now = [parse_set(held), *(parse_set(card) for card in trick.split())]
    for seat, cards in holds:
        now[seat] |= parse_set(cards)
    while True:
        spare = cards_in(DECK & ~sum(now))
        rng.shuffle(spare)
        hands = [
            cards | set_of(spare.pop() for _ in range(now[0].bit_count() - cards.bit_count()))
            for cards in now
        ]
        tricks = _earlier_tricks(hands, spare, taken, [(seat, "CDHS".index(suit)) for seat, suit in out], rng)
        if tricks is None:
            continue
        tricks.append(Trick(EAST, tuple(map(parse_card, trick.split()))))
        if not all(ruled_out(rules, tricks)[seat] >> 13 * "CDHS".index(suit) & 1 for seat, suit in out):
            continue
        try:
            for giver, cards in passes[::-1]:
                moved = parse_set(cards)
                if hands[giver ^ 2] & moved != moved:
                    raise ValueError
                hands[giver], hands[giver ^ 2] = hands[giver] | moved, hands[giver ^ 2] ^ moved
            hand = Hand.dealt(rules, standing or Standing(), (tricks[0].leader - 1) % 4, hands)
            for _ in range(4):
                hand = hand.move(hand.turn, bids[hand.turn])
            for move in [parse_set(cards) for _, cards in passes] + [c for t in tricks for c in t.cards]:
                hand = hand.move(hand.turn, move)
        except ValueError:
            continue
        return hand


def _earlier_tricks(hands, spare, taken, out, rng):
    """Builds the tricks from the last to the first, putting their cards back into `hands`."""
    winners = [seat for seat, tricks in enumerate(taken) for _ in range(tricks - (seat == EAST))]
    rng.shuffle(winners)
    tricks, winner, to_show = [], EAST, list(out)
    for leader in [*winners, rng.randrange(4)] if any(taken) else []:
        for _ in range(40):
            trick = _some_trick(leader, hands, spare, to_show, rng)
            if trick and trick.winner == winner:
                break
        else:
            return None
        for seat, card in trick.plays():
            hands[seat] |= 1 << card
            spare.remove(card)
            if suit_of(card) != suit_of(trick.cards[0]) and (seat, suit_of(trick.cards[0])) in to_show:
                to_show.remove((seat, suit_of(trick.cards[0])))
        tricks.insert(0, trick)
        winner = leader
    return tricks


def _some_trick(leader, hands, spare, to_show, rng):
    cards = [rng.choice(spare)]
    led = suit_of(cards[0])
    for seat in ((leader + step) % 4 for step in (1, 2, 3)):
        following = [card for card in spare if card not in cards and suit_of(card) == led]
        void = not hands[seat] >> 13 * led & 0x1FFF
        if void and ((seat, led) in to_show or not following):
            others = [card for card in spare if card not in cards and suit_of(card) != led]
            following = [card for card in others if not beats(card, cards[0]) or rng.random() < 0.3]
        if not following:
            return None
        cards.append(rng.choice(following))
    return Trick(leader, tuple(cards))
