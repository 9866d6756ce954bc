"""The games that training plays: a spread of options, standings, company and rare deals."""

from contextlib import suppress
from random import Random
from typing import Any

import numpy as np

from cardhall.cards import cards_in, set_of
from cardhall.i18n import Refusal
from cardhall.spades.engine import Array, State, layout
from cardhall.spades.engine.numbering import suit_places
from cardhall.spades.rules import PRESETS, Rules, Standing

PRESET_SHARES = {
    "standard": 44,
    "easy-nil": 2,
    "pagat": 2,
    "quick": 1,
    "jokers": 1,
    "joker-joker-deuce": 1,
    "street": 4,
    "tournament": 14,
    "whiz": 1,
    "mirror": 1,
    "suicide": 1,
    "solo": 8,
    "three": 3,
}
"""In a hundred games. The rest have house rules."""

HOUSE_RULES: dict[str, tuple[float, list[Any]]] = {
    "pack": (0.35, ["jokers", "joker-joker-deuce", "joker-joker-deuce-deuce", "deuces-high"]),
    "players": (0.12, [3]),
    "partners": (0.12, [False]),
    "bidding": (0.15, ["whiz", "mirror", "suicide"]),
    "target": (0.3, [100, 200, 250, 300, 400, 1000]),
    "losing_score": (0.25, [-100, -200, -200, -300]),
    "max_hands": (0.25, [1, 3, 5, 8]),
    "nil_allowed": (0.12, [False]),
    "nil": (0.3, [0, 30, 50, 50, 60, 150, 200]),
    "nil_exchange": (0.25, [1, 1, 2, 2, 3, 4]),
    "nil_tricks_count": (0.3, [False]),
    "blind_nil": (0.3, [100, 150, 200, 200, 300]),
    "blind_nil_behind": (0.3, [0, 0, 50, 200]),
    "blind_nil_exchange": (0.3, [1, 2, 2, 3, 4]),
    "blind_bid": (0.15, [4, 5, 6, 6, 7, 7, 8, 10, 13]),
    "bag_limit": (0.25, [3, 5, 5, 7, 15]),
    "bag_penalty": (0.3, [0, 0, 50, 50, 200]),
    "bag_points": (0.15, [-10, -10, -1, 0, 0, 5, 10]),
    "min_team_bid": (0.25, [4, 4, 5, 6]),
    "min_bid_with_nil": (0.3, [True]),
    "ten_for_200": (0.3, [True]),
    "first_hand_bids_itself": (0.1, [True]),
    "boston_wins": (0.15, [True]),
    "lead_spades_any_time": (0.25, [True]),
    "low_club_leads": (0.15, [True]),
    "trump_first_trick": (0.15, [False]),
    "set_limit": (0.25, [1, 2, 2, 2, 3, 3]),
    "sets_running_limit": (0.15, [2, 2, 2, 3]),
    "teams_bid_in_turn": (0.25, [True]),
    "blind_bid_or_more": (0.4, [True]),
    "ten_made": (0.15, [120, 150, 150, 250]),
    "ten_set": (0.2, [0, 120, 150, 200, 200]),
    "boston_points": (0.2, [200, 250, 260, 500]),
    "top_trumps": (0.12, [["2S"], ["2D", "2S"], ["BJ", "LJ", "2D"], ["BJ", "LJ", "2H", "2C", "2D", "2S"]]),
    "left_out": (0.2, [["2C", "2D"], ["3C", "3D"], ["2H"], ["2C", "2D", "2H"]]),
    "misdeal": (0.15, [["no_spades"], ["no_faces"], ["no_spades", "no_faces"]]),
}
"""How often each option is changed, and to what. Only real cards allow a renege."""

# By phase: blind, bid, pass, play.
EXPLORING = (1.0, 0.5, 0.5, 0.0)
ERRATIC = (4.0, 2.5, 2.0, 2.0)
HABITUAL = (1.0, 0.5, 0.5, 0.5)


def random_rules(rng: Random) -> Rules:
    while True:
        options = {
            key: rng.choice(values) for key, (share, values) in HOUSE_RULES.items() if rng.random() < share
        }
        with suppress(Refusal):  # Options that contradict each other are drawn again.
            return Rules.from_json(options)


def draw_rules(rng: Random) -> Rules:
    shares = list(PRESET_SHARES.values())
    name = rng.choices([*PRESET_SHARES, None], [*shares, 100 - sum(shares)])[0]
    return PRESETS[name] if name else random_rules(rng)


def draw_standing(rng: Random, rules: Rules) -> Standing:
    """Some games start in the middle, so that lopsided scores and last hands are met often enough."""
    if rng.random() < 0.55:
        return Standing.opening(rules)
    scores = [rng.randrange(rules.target) for _ in rules.seating.sides]
    if rng.random() < 0.5:
        scores[rng.randrange(len(scores))] = rules.target - rng.randint(1, min(rules.target, 120))
    if rules.max_hands:
        scores = [min(scores[0] + rng.randint(-80, 80), rules.target - 1) for _ in scores]
    bags = tuple(rng.randrange(rules.bag_limit) for _ in scores)
    sets = tuple(rng.randrange(rules.set_limit or 1) for _ in scores)
    running = tuple(rng.randrange(rules.sets_running_limit or 1) for _ in scores)
    return Standing(tuple(scores), bags, rules.max_hands or 2, sets, running)


def draw_company(rng: Random, rules: Rules) -> tuple[Array, Array]:
    """The `models` and `noise` of `Players`. At times a partner, the opponents or all play otherwise."""
    imitating, noise = np.zeros(layout.MOST_SEATS, np.int64), np.array([EXPLORING] * layout.MOST_SEATS)
    if rng.random() < (0.3 if rules.partners else 0.5):
        seating = rules.seating
        opponents, others = seating.opponents(0), seating.seats[1:]
        for seat in rng.choices([opponents, others, [seating.partner(0) or rng.choice(others)]], [6, 2, 2])[
            0
        ]:
            imitating[seat] = rng.random() < 0.85
            noise[seat] = HABITUAL if imitating[seat] else ERRATIC
    return imitating, noise


def draw_rare_cards(rng: Random, state: State) -> int:
    """Cards to put in one hand, usually none.

    They are a long run of top trumps, often with top cards beside it, or a sure trick among low cards.
    """
    kind = rng.random()
    if kind > 0.035:
        return 0
    trumps, *suits = (cards_in(int(state[layout.PACK]) & suit_places(suit))[::-1] for suit in (3, 2, 1, 0))
    if kind < 0.02:
        number = rng.randint(5, min(len(trumps), int(state[layout.HAND_SIZE])))
        winners = [card for suit in suits for card in suit[: rng.choice([0, 1, 1, 2, 3])]]
        cards = [*rng.sample(trumps[: number + rng.randrange(4)], number), *winners]
        return set_of(cards[: state[layout.HAND_SIZE]])
    low = [card for suit in suits for card in suit[-6:]]
    return set_of([*rng.choice([trumps[:1], trumps[1:3]]), *rng.sample(low, 8)])
