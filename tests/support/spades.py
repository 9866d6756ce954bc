"""Random rules, random games and written positions, for the tests of Spades, its bots and its coach."""

from dataclasses import replace
from random import Random
from types import SimpleNamespace

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from cardhall.cards import cards_in, parse_card, parse_set, set_of
from cardhall.spades.rules import Ask, Game, Hand, Rules, Standing
from cardhall.spades.rules.combinations import CONFLICTS
from cardhall.spades.rules.options import CHOICES, DEFAULTS, LISTS

OPTION_VALUES = {
    "target": [1, 100, 500],
    "losing_score": [None, None, -1, -60, -300],
    "max_hands": [None, None, None, 1, 2, 3],
    "nil": [0, 50, 100, 100_000],
    "nil_exchange": range(5),
    "blind_nil": [0, 100, 200],
    "blind_nil_behind": [0, 100],
    "blind_nil_exchange": range(5),
    "bag_limit": [1, 3, 10],
    "bag_penalty": [0, 50, 100],
    "min_team_bid": [0, 0, 4, 4, *range(14)],
    "pack": CHOICES["pack"],
    "players": [4, 4, 4, 3],
    "partners": [True, True, True, False],
    "bidding": ["free", "free", *CHOICES["bidding"]],
    "nil_allowed": [True, True, False],
    "blind_bid": [0, 0, 4, 6, 13],
    "first_hand_bids_itself": [False, False, False, True],
    "bag_points": [1, 1, 0, -1, 10, -10],
    "set_limit": [None, None, None, 1, 2],
    "sets_running_limit": [None, None, None, 1, 2],
    "ten_made": [None, None, 150],
    "ten_set": [None, None, 0, 150],
    "boston_points": [None, 250],
    "top_trumps": [()],
    "left_out": [()],
    "misdeal": [(), (), ("no_spades",), ("no_faces",), ("no_spades", "no_faces")],
    "renege_tricks": [0, 2, 3, 3],
}


def random_rules(rng):
    """Any allowed combination. Of two options that contradict each other, one goes back to its default."""
    options = {key: rng.choice(OPTION_VALUES.get(key, [False, True])) for key in DEFAULTS}
    options["partners"] &= options["players"] == 4
    drawn = SimpleNamespace(**options)
    for first, second in CONFLICTS:
        if first.holds(drawn) and second.holds(drawn):
            loser = first if second.option in ("players", "partners") else second
            setattr(drawn, loser.option, DEFAULTS[loser.option])
    return Rules(**vars(drawn) | (_own_pack(rng, drawn.players) if rng.random() < 0.25 else {}))


def _own_pack(rng, players):
    top = rng.sample(LISTS["top_trumps"], rng.randint(0, 6))
    cards = 52 + sum(card.endswith("J") for card in top)
    spare = cards - 52 if players == 4 else cards % 3 + 3 * (cards % 3 < 2 and rng.random() < 0.3)
    left_out = rng.sample([card for card in LISTS["left_out"] if card not in top], spare)
    return {"pack": "standard", "top_trumps": top, "left_out": left_out}


any_rules = st.integers(0, 2**32).map(lambda seed: random_rules(Random(seed)))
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


def random_game(rules, seed, hands=3, game=None):
    rng, game = Random(seed), game or Game(rules)
    while not game.over and len(game.sheets) < hands:
        game = game.deal_shuffled(rng) if game.needs_deal else game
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


def dealt_with(rules, *known, standing=None, dealer=None, seed=0):
    """A fresh hand in which the first seats hold these cards, among others. Seat 0 bids first by default."""
    deal = [parse_set(cards) for cards in (*known, *[""] * (rules.players - len(known)))]
    rest = cards_in(rules.deck.cards & ~sum(deal))
    Random(seed).shuffle(rest)
    deal = [
        cards | set_of(rest.pop() for _ in range(rules.deck.hand_size - cards.bit_count())) for cards in deal
    ]
    return Hand.dealt(rules, standing or Standing(), rules.players - 1 if dealer is None else dealer, deal)


def with_unseen_cards_swapped(hand, seat, rng):
    """The same position after the other seats have been dealt their cards afresh."""
    others = [other for other in hand.rules.seating.seats if other != seat]
    pool = [card for other in others for card in cards_in(hand.held[other])]
    rng.shuffle(pool)
    held = list(hand.held)
    for other in others:
        held[other] = set_of(pool.pop() for _ in range(hand.held[other].bit_count()))
    deal = tuple(dealt & ~before | now for dealt, before, now in zip(hand.deal, hand.held, held, strict=True))
    return replace(hand, held=tuple(held), deal=deal)
