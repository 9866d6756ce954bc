"""How each other seat plays, learnt from the earlier hands.

Every card of those has been shown, so a seat's choices can be scored with no sampling. The imitation's scores
are linear in the style, so the likeliest style is a logistic regression, and its doubt nearly a normal.
"""

from functools import lru_cache
from math import log
from typing import NamedTuple

import numpy as np

from cardhall.spades.engine import Array, count, highest, layout
from cardhall.spades.engine.bidding import exchange_size, place_bid
from cardhall.spades.engine.choices import MOST_CHOICES, distinct_moves, list_choices
from cardhall.spades.engine.jit import compiled
from cardhall.spades.engine.lines import ACTOR, Players
from cardhall.spades.engine.network import Network
from cardhall.spades.engine.numbering import numbering
from cardhall.spades.engine.play import apply_unchecked
from cardhall.spades.engine.policy import Scratch, new_scratch, packed, score_taken_in, take_in
from cardhall.spades.engine.search.likelihood import MODELS_A_SEAT, ODD_PLAY, likelihood
from cardhall.spades.engine.state import new_state
from cardhall.spades.rules import Rules, View
from cardhall.spades.rules.bidding import bidding_order
from cardhall.spades.rules.earlier import EarlierHand

STRANGER_ODDS = log(0.35 / 0.65)
"""That a seat plays like the imitation, before it has moved."""

TRUST, MOST_ODDS = 0.5, 4.0
"""Earlier hands move those odds by this share of their evidence, and never past these: people change."""

SPREAD = 0.7
"""Of the styles drawn, as a share of the doubt. The imitation's own probabilities hold some of it already."""

NEWTON_STEPS = 6


class Choices(NamedTuple):
    """One seat's real choices."""

    effects: Array
    """A row for each move on offer: what each number of a style adds to its score, and last the score."""
    offered: Array
    """By choice, how many rows it has."""
    made: Array
    """By choice, which of them was made."""
    as_actor: Array
    """By choice, the log-likelihood under the actor."""


class Style(NamedTuple):
    mean: Array
    doubt: Array
    """Turns standard normals into likely errors of the mean."""
    odds: float
    """The log-odds that the seat plays like this, and not like the actor."""


def read_seats(view: View, network: Network, seed: int) -> tuple[Array, Array]:
    """The `gates` of `Players`, with styles drawn for each seat, and the `odds` of `Reading`."""
    rng, size = np.random.default_rng(abs(seed)), len(network.styles)
    styles, odds = np.zeros((layout.MOST_SEATS, MODELS_A_SEAT, size)), np.zeros(layout.MOST_SEATS)
    for seat in view.seating.order(view.seat)[1:]:
        style = style_of(seat, view.earlier, view.rules, network)
        styles[seat] = style.mean + SPREAD * rng.standard_normal((MODELS_A_SEAT, size)) @ style.doubt
        odds[seat] = style.odds
    return network.gates(styles), odds


@lru_cache(maxsize=256)
def style_of(seat: int, earlier: tuple[EarlierHand, ...], rules: Rules, network: Network) -> Style:
    hands = [_choices(hand, rules, network)[seat] for hand in earlier]
    if not any(len(hand.made) for hand in hands):
        return Style(np.zeros(len(network.styles)), np.eye(len(network.styles)), STRANGER_ODDS)
    choices = Choices(*map(np.concatenate, zip(*hands, strict=True)))
    mean, precision, fit = _likeliest(choices)
    root = np.linalg.cholesky(precision)
    # Laplace's approximation, so that a style is not believed merely because it could be bent to fit.
    evidence = fit - np.log(root.diagonal()).sum() - choices.as_actor.sum()
    return Style(
        mean, np.linalg.inv(root), float(np.clip(STRANGER_ODDS + TRUST * evidence, -MOST_ODDS, MOST_ODDS))
    )


def _likeliest(choices: Choices) -> tuple[Array, Array, float]:
    """The style, its precision and its log-posterior. A move that no style explains counts for little."""
    effects, plain = choices.effects[:, :-1].astype(np.float64), choices.effects[:, -1]
    starts = choices.offered.cumsum() - choices.offered
    made = starts + choices.made

    def weigh(style: Array) -> tuple[Array, float]:
        scores = plain + effects @ style
        chances = np.exp(scores - np.logaddexp.reduceat(scores, starts).repeat(choices.offered))
        return chances, float(np.log(chances[made] + ODD_PLAY).sum() - style @ style / 2)

    style = np.zeros(effects.shape[1])
    chances, fit = weigh(style)
    for _ in range(NEWTON_STEPS):
        meant = chances[made] / (chances[made] + ODD_PLAY)
        apart = effects - np.add.reduceat(chances[:, None] * effects, starts).repeat(choices.offered, axis=0)
        precision = np.eye(len(style)) + apart.T * (chances * meant.repeat(choices.offered)) @ apart
        step = np.linalg.solve(precision, meant @ apart[made] - style)
        tried = [(*weigh(style + share * step), style + share * step) for share in (1, 0.4, 0)]
        chances, fit, style = max(tried, key=lambda each: each[1])
    return style, precision, fit


@lru_cache(maxsize=512)
def _choices(hand: EarlierHand, rules: Rules, network: Network) -> list[Choices]:
    """By seat."""
    states, moves = _replay(hand, rules)
    networks = packed(network)[:2]
    gates = np.vstack([network.styles, np.ones((2, network.styles.shape[1]), np.float32)])
    gates[-1] = 0
    scores, offered, made, chances = _score(
        states, moves, Players.alike(networks), gates, new_scratch(*networks)
    )
    # With every gate shut only the biases are left, and no style changes those.
    scores[:, :, :-2] -= scores[:, :, -1:]
    listed = np.arange(MOST_CHOICES) < offered[:, None]
    by_seat = [(states[:, layout.TURN] == seat) & (made >= 0) for seat in rules.seating.seats]
    return [
        Choices(scores[listed & own[:, None], :-1], offered[own], made[own], np.log(chances[own]))
        for own in by_seat
    ]


def _replay(hand: EarlierHand, rules: Rules) -> tuple[Array, Array]:
    """The state before each move, and the move. A bid is left out if the cards behind it are not known."""
    state, places = new_state(rules, hand.standing, hand.dealer), numbering(rules)
    seen: list[tuple[list[int], int]] = []
    for seat in rules.seating.seats:
        state[layout.HELD + seat] = places.places_of(hand.cards_of(seat))
    for seat in bidding_order(rules, hand.dealer):
        if (bid := hand.bids[seat]) is not None:
            state[layout.PHASE], state[layout.TURN] = layout.BID_PHASE, seat
            seen += [] if hand.blind[seat] else [(state.copy(), bid)]
            place_bid(state, seat, bid, hand.blind[seat])
    seen = [(before, bid) for before, bid in seen if not exchange_size(state, before[layout.TURN])]
    state[layout.PHASE], state[layout.TURN] = layout.PLAY_PHASE, hand.tricks[0].leader
    for card in (card for trick in hand.tricks[:-1] for card in trick.cards):
        seen.append((state.copy(), places.places[card]))
        apply_unchecked(state, places.places[card])
    states, moves = zip(*seen, strict=True)
    return np.array(states, np.int64), np.array(moves, np.int64)


@compiled
def _score(
    states: Array, seen: Array, players: Players, gates: Array, scratch: Scratch
) -> tuple[Array, Array, Array, Array]:
    """The imitation's scores under each row of `gates`, then as in `Choices`. No choice is `made` at -1."""
    scores = np.zeros((len(states), MOST_CHOICES, len(gates)), np.float32)
    offered, made = np.zeros(len(states), np.int64), np.full(len(states), -1, np.int64)
    chances, imitation = np.ones(len(states)), players.networks[1]
    for row in range(len(states)):
        state, moves = states[row], distinct_moves(states[row])
        # Of cards that touch only the lowest is listed.
        move = highest(moves & (2 << seen[row]) - 1)
        if count(moves) < 2 or move < 0:
            continue
        chances[row] = likelihood(state, 1 << move, players, ACTOR, scratch)
        offered[row] = list_choices(state, moves, scratch.choices)
        made[row] = np.argmax(scratch.choices[:, 0] == move)
        take_in(state, imitation, scratch)
        hidden = scratch.units.copy()
        for column in range(len(gates)):
            for place in range(imitation.widths[-2]):
                scratch.units[place] = hidden[place]
            score_taken_in(state, offered[row], imitation, gates[column], scratch)
            for choice in range(offered[row]):
                scores[row, choice, column] = scratch.scores[choice]
    return scores, offered, made, chances
