"""Random rules, random games and written positions, for the tests of Spades, its bots and its coach."""

from dataclasses import replace
from random import Random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from cardhall.cards import cards_in, parse_card, parse_set, set_of
from cardhall.spades import Ask, Game, Hand, Rules, Standing

any_rules = st.builds(
    Rules,
    target=st.sampled_from([1, 100, 500]),
    losing_score=st.none() | st.integers(-300, -1),
    max_hands=st.none() | st.integers(1, 3),
    nil=st.sampled_from([0, 50, 100, 100_000]),
    nil_exchange=st.integers(0, 4),
    nil_tricks_count=st.booleans(),
    blind_nil=st.sampled_from([0, 100, 200]),
    blind_nil_behind=st.sampled_from([0, 100]),
    blind_nil_exchange=st.integers(0, 4),
    bag_limit=st.sampled_from([1, 3, 10]),
    bag_penalty=st.sampled_from([0, 50, 100]),
    min_team_bid=st.integers(0, 13),
    ten_for_200=st.booleans(),
    lead_spades_any_time=st.booleans(),
)
seeds = st.integers(0, 2**32)


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=HealthCheck,
    )


def random_move(hand, rng):
    legal = hand.legal()
    if hand.ask is Ask.PASS:
        return set_of(rng.sample(legal, hand.pass_count))
    if hand.ask is Ask.BID:
        # Low bids, so that nils and made contracts are common.
        return rng.choice(legal[:4] if rng.random() < 0.9 else legal)
    return rng.choice(legal)


def random_game(rules, seed, hands=3):
    rng, game = Random(seed), Game(rules)
    while not game.over and len(game.hands) < hands:
        game = game.deal_shuffled(rng)
        while game.turn is not None:
            game = game.move(game.turn, random_move(game.hand, rng))
    return game


def written_hand(deal, bids=(), plays="", *, rules=None, standing=None, dealer=3):
    """A hand from four seats' cards as text, after these moves before play and these cards."""
    hand = Hand.dealt(rules or Rules(), standing or Standing(), dealer, [parse_set(cards) for cards in deal])
    for move in bids:
        hand = hand.move(hand.turn, parse_set(move) if isinstance(move, str) else move)
    for name in plays.split():
        hand = hand.move(hand.turn, parse_card(name))
    return hand


def with_unseen_cards_swapped(hand, seat, rng):
    """The same position after the other three seats have been dealt their cards afresh."""
    others = [other for other in range(4) if other != seat]
    pool = [card for other in others for card in cards_in(hand.held[other])]
    rng.shuffle(pool)
    held = list(hand.held)
    for other in others:
        held[other] = set_of(pool.pop() for _ in range(hand.held[other].bit_count()))
    deal = tuple(dealt & ~before | now for dealt, before, now in zip(hand.deal, hand.held, held, strict=True))
    return replace(hand, held=tuple(held), deal=deal)
