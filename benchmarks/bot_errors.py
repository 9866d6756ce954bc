"""How often a level errs in eight kinds of position that cost a partner's trust.

    python benchmarks/bot_errors.py strong master --each 1000 --seed 0

Each kind is generated afresh, and judged here without the bots' own reasoning. In place of a level, `sound`
counts the positions in which any wrong move is left for the levels to choose among.
"""

import argparse
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations, islice
from random import Random

from cardhall.cards import SPADES, CardSet, cards_in, parse_set, set_of
from cardhall.spades.bots import choose
from cardhall.spades.bots.judgement import sound_moves
from cardhall.spades.rules import Ask, Game, Hand, Move, Rules, Standing, View, score_hand
from cardhall.spades.rules.tricks import Trick, legal_cards, ruled_out

RULES = Rules()
DECK = RULES.deck
TRUMPS_DOWN = DECK.ranked[SPADES][::-1]

Case = tuple[View, list[Move]]
"""A position and its right moves."""


def _first_bid(
    rng: Random, held: CardSet, rules: Rules, standing: Standing, dealer: int, low: int = 0
) -> View:
    """Seat 0's bid with these cards among others, the lower of them the larger `low` is."""
    rest = sorted(cards_in(DECK.cards & ~held), key=lambda card: DECK.rank[card] * low + 20 * rng.random())
    lacking = DECK.hand_size - held.bit_count()
    others = rng.sample(rest[lacking:], 3 * DECK.hand_size)
    deal = [held | set_of(rest[:lacking]), *(set_of(others[seat::3]) for seat in range(3))]
    hand = Hand.dealt(rules, standing, dealer, deal)
    while seat := hand.turn:
        hand = hand.move(seat, choose("casual", hand.view(seat)))
    return hand.view(0)


def _plays(rng: Random, *, oddly: bool = False) -> Iterator[Hand]:
    """Positions with a choice of cards, without end. Seats play as `casual`, or `oddly` any card."""
    while True:
        hand = Game().deal_shuffled(rng).hand
        while (seat := hand.turn) is not None:
            playing, legal = hand.ask is Ask.PLAY, hand.legal()
            if playing and len(legal) > 1:
                yield hand
            hand = hand.move(
                seat, rng.choice(legal) if playing and oddly else choose("casual", hand.view(seat))
            )


def _needing(view: View, tricks: int) -> View | None:
    """The position with this seat's bid changed so that its team needs that many more tricks."""
    bid = (view.bids[view.seat] or 0) + tricks - view.needs(view.side)
    bids = tuple(bid if seat == view.seat else made for seat, made in enumerate(view.bids))
    return replace(view, bids=bids) if 0 < bid <= DECK.hand_size - (view.partner_bid or 0) else None


def _winners(view: View) -> list[Move]:
    return [card for card in view.legal if DECK.beats(card, view.tricks[-1].top_card)]


def nil_with_a_sure_trick(rng: Random) -> Iterator[Case]:
    while True:
        held, standing = parse_set(rng.choice(["AS", "KS QS"])), Standing(rng.choice([(400, 470), (0, 0)]))
        view = _first_bid(rng, held, RULES, standing, rng.randrange(4), low=rng.randrange(3))
        yield view, [bid for bid in view.legal if bid]


def bid_under_sure_tricks(rng: Random) -> Iterator[Case]:
    while True:
        sure, rules = rng.randint(6, 13), Rules(ten_for_200=rng.random() < 0.5)
        view = _first_bid(rng, set_of(TRUMPS_DOWN[:sure]), rules, Standing(), rng.randrange(4))
        yield view, [bid for bid in view.legal if bid >= min(sure, view.legal[-1])]


def trick_left_to_a_failed_nil(rng: Random) -> Iterator[Case]:
    """Last to play and one trick short, with no spade. The opponents' contract is already made."""
    for hand in _plays(rng, oddly=True):
        trick = hand.tricks[-1]
        seat, nil = trick.turn, RULES.seating.partner(trick.turn)
        if trick.to_play or trick.winner != nil or not hand.taken[nil] or hand.held[seat] & DECK.trumps:
            continue
        bids = tuple(int(other != nil) for other in RULES.seating.seats)
        view = _needing(replace(hand.view(seat), rules=Rules(nil_tricks_count=False), bids=bids), 1)
        if view and view.needs(1 - view.side) <= 0 and len(_winners(view)) < len(view.legal):
            yield view, _winners(view)


def losing_last_bid(rng: Random) -> Iterator[Case]:
    """Where the bid that the cards suggest would lose the game even if made."""
    while True:
        behind = 10 * rng.randint(1, 7)
        view = _first_bid(rng, 0, Rules(max_hands=5), Standing((170 - behind, 170), hand_number=5), 0)
        theirs, partners = view.contract(1), view.contract(0)
        right = []
        for bid in view.legal:
            left = DECK.hand_size - partners - bid
            their_points = 10 * theirs + left - theirs if left >= theirs else -10 * theirs
            if 10 * partners + (10 * bid or view.rules.nil) >= behind + their_points:
                right.append(bid)
        if 0 not in view.bids and right and choose("casual", view) not in right:
            yield view, right


def certain_ending(rng: Random) -> Iterator[Case]:
    """With two cards left, where one is better by the game or 60 points on every layout."""
    for hand in _plays(rng, oddly=True):
        if hand.turn is None or hand.held[hand.turn].bit_count() != 2:
            continue
        scores, bags = [rng.randint(350, 499) for _ in range(2)], [rng.choice([0, 4, 8, 9]) for _ in range(2)]
        view = replace(hand.view(hand.turn), standing=Standing(tuple(scores), tuple(bags), 3))
        gain = _gain(view, *view.legal)
        sign = 1 if gain(hand.held) > 0 else -1
        if sign * gain(hand.held) >= 60 and all(
            sign * gain(held) >= 60 for held in _layouts(view, hand.held)
        ):
            yield view, [view.legal[sign < 0]]


def _gain(view: View, first: int, second: int) -> Callable[[Sequence[CardSet]], float]:
    """What the first card gains over the second on a layout, by minimax with all cards known."""

    @cache
    def worth(taken: tuple[int, ...]) -> float:
        sheet = score_hand(view.rules, view.standing, view.bids, taken)
        lead = sheet.after.scores[view.side] - sheet.after.scores[1 - view.side]
        return lead if sheet.winner is None else 10_000 if sheet.winner == view.side else -10_000

    def after(card: int, held: Sequence[CardSet], trick: Trick, taken: tuple[int, ...]) -> float:
        held = [cards & ~(1 << card) for cards in held]
        trick = Trick(trick.leader, (*trick.cards, card), view.deck)
        if trick.complete:
            trick = Trick(trick.winner, (), view.deck)
            taken = tuple(tricks + (seat == trick.leader) for seat, tricks in enumerate(taken))
            if not any(held):
                return worth(taken)
        legal = legal_cards(view.rules, held[trick.turn], trick, DECK.cards & ~sum(held))
        worths = [after(reply, held, trick, taken) for reply in cards_in(legal)]
        return max(worths) if view.seating.side_of(trick.turn) == view.side else min(worths)

    trick, taken = view.tricks[-1], view.taken
    return lambda held: after(first, held, trick, taken) - after(second, held, trick, taken)


def _layouts(view: View, held: Sequence[CardSet]) -> Iterator[list[CardSet]]:
    """Every way to deal the unseen cards, in hands as large as those `held`."""
    out, unseen = ruled_out(view.rules, view.tricks), view.unseen
    _, left, partner, right = view.seating.order(view.seat)
    for first in map(set_of, combinations(cards_in(unseen), held[left].bit_count())):
        for second in map(set_of, combinations(cards_in(unseen ^ first), held[partner].bit_count())):
            layout = [view.hand] * len(held)
            layout[left], layout[partner], layout[right] = first, second, unseen ^ first ^ second
            if not any(cards & barred for cards, barred in zip(layout, out, strict=True)):
                yield layout


def declined_ruff(rng: Random) -> Iterator[Case]:
    """Last to play after odd play, two tricks short with two spades, where a discard may lose the bid."""
    for hand in _plays(rng, oddly=True):
        trick = hand.tricks[-1]
        seat, left = trick.turn, DECK.cards & ~hand.played
        if trick.to_play or hand.held[seat].bit_count() != 3 or 0 in hand.bids or trick.led == SPADES:
            continue
        # The seat is given the top spade, a low one and a discard from among the cards not yet played.
        possible = left & ~ruled_out(RULES, hand.tricks)[seat]
        spades, others = (
            cards_in(possible & DECK.trumps),
            cards_in(possible & ~DECK.trumps & ~DECK.suits[trick.led]),
        )
        if len(spades) < 3 or not others or trick.winner == RULES.seating.partner(seat):
            continue
        cards = discard, low, top = rng.choice(others), rng.choice(spades[:-2]), spades[-1]
        view = _needing(replace(hand.view(seat), hand=set_of(cards), legal=cards), 2)
        if view and _winners(view) == [low, top]:
            gain = _gain(view, low, discard)
            if any(gain(layout) >= 60 for layout in _layouts(view, hand.held)):
                yield view, [low, top]


def ace_underlead(rng: Random) -> Iterator[Case]:
    while True:
        view = next(hand.view(hand.turn or 0) for hand in _plays(rng))
        low = 0
        for *small, king, ace in DECK.ranked[:SPADES]:
            low |= set_of(small) if view.hand >> ace & 1 and not view.hand >> king & 1 else 0
        if 0 not in view.bids and view.hand & low:
            yield view, [card for card in view.legal if not low >> card & 1]


def trumped_partner(rng: Random) -> Iterator[Case]:
    """Third to play to the partner's master card, where the last seat may well follow suit."""
    for hand in _plays(rng):
        trick = hand.tricks[-1]
        if len(trick.cards) != 2 or trick.winner != trick.leader or trick.led == SPADES or 0 in hand.bids:
            continue
        view = hand.view(trick.turn)
        still_out = view.unseen & DECK.suits[trick.led] & ~ruled_out(RULES, view.tricks)[trick.to_play[0]]
        discards = [card for card in view.legal if DECK.suit_of(card) not in (SPADES, trick.led)]
        if still_out and not view.unseen & DECK.above[trick.top_card] and discards and _winners(view):
            yield view, discards


KINDS = (
    nil_with_a_sure_trick,
    bid_under_sure_tricks,
    trick_left_to_a_failed_nil,
    losing_last_bid,
    certain_ending,
    declined_ruff,
    ace_underlead,
    trumped_partner,
)


def cases(kind: Callable[[Random], Iterator[Case]], count: int, seed: str) -> list[Case]:
    return list(islice((case for case in kind(Random(seed)) if case[1]), count))


def errors(level: str, found: Sequence[Case]) -> int:
    if level == "sound":
        return sum(not set(sound_moves(view)) <= set(right) for view, right in found)
    return sum(choose(level, view) not in right for view, right in found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("levels", nargs="+")
    parser.add_argument("--each", type=int, default=1000)
    parser.add_argument("--seed", default="0")
    parser.add_argument("--only", nargs="+", choices=[kind.__name__ for kind in KINDS])
    given = parser.parse_args()
    print(f"{f'Errors in {given.each}':<28}" + "".join(f"{level:>10}" for level in given.levels))
    for kind in KINDS:
        if kind.__name__ in (given.only or [kind.__name__]):
            found = cases(kind, given.each, given.seed)
            counts = "".join(f"{errors(level, found):>10}" for level in given.levels)
            print(f"{kind.__name__.replace('_', ' '):<28}{counts}", flush=True)


if __name__ == "__main__":
    main()
