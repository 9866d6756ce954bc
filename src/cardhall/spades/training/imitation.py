"""Networks that copy other players: the imitation, and the actor's start.

From a cold start self-play gives up nil before it has learnt to play one, so the actor starts as a copy of
`casual`, which already bids and covers nils.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np
import torch

from cardhall.cards import cards_in
from cardhall.spades.engine import Array, highest, inputs, layout
from cardhall.spades.engine.choices import MOST_CHOICES, distinct_moves, list_choices
from cardhall.spades.engine.features import encode
from cardhall.spades.engine.jit import compiled
from cardhall.spades.engine.numbering import numbering
from cardhall.spades.engine.play import apply_unchecked, start_hand
from cardhall.spades.engine.state import new_state
from cardhall.spades.rules import Hand, shuffled_deal
from cardhall.spades.training.family import STYLE_SIZE, TRAITS, Player
from cardhall.spades.training.model import Optimiser, Perceptron, move_scores
from cardhall.spades.training.setups import draw_rules, draw_standing

STEP_ROWS = 1024
PASSES = 6

SOME_HIDDEN, ALL_HIDDEN = 0.25, 0.1
"""The shares of rows in which traits are hidden, so that the plainest style plays like an unknown player."""


class Examples(NamedTuple):
    """A row for each decision."""

    states: Array
    moves: Array
    traits: Array
    """Of the player who made it."""


def _watch_hand(rng: Random, draw: Callable[[Random], Player]) -> list[tuple[list[int], int, list[float]]]:
    rules = draw_rules(rng)
    hand = Hand.dealt(
        rules, draw_standing(rng, rules), rng.choice(rules.seating.seats), shuffled_deal(rng, rules)
    )
    state, places, seen = new_state(rules, hand.standing, hand.dealer), numbering(rules), []
    for seat, cards in enumerate(hand.deal):
        state[layout.HELD + seat] = places.places_of(cards)
    start_hand(state)
    players = [draw(rng) for _ in hand.deal]
    while hand.turn is not None:
        player, view = players[hand.turn], hand.view(hand.turn)
        move = player.choose(view) if len(view.legal) > 1 else view.legal[0]
        for step in cards_in(places.steps_of(hand.ask, move))[::-1]:
            moves = distinct_moves(state)
            if moves.bit_count() > 1:
                # Of cards that are equals, only the lowest is listed.
                seen.append((state.copy(), highest(moves & (2 << step) - 1), player.traits))
            apply_unchecked(state, step)
        hand = hand.move(hand.turn, move)
    return seen


def watch(
    draw: Callable[[Random], Player], decisions: int, seed: int, progress: Callable[[float, float], None]
) -> Examples:
    """With new players drawn for every hand."""
    rng, rows = Random(seed), 0
    states, traits = np.zeros((decisions, layout.SIZE), np.int64), np.zeros((decisions, TRAITS), np.float32)
    examples = Examples(states, np.zeros(decisions, np.int64), traits)
    while rows < decisions:
        for seen in _watch_hand(rng, draw)[: decisions - rows]:
            examples.states[rows], examples.moves[rows], examples.traits[rows] = seen
            rows += 1
        progress(rows, decisions)
    return examples


@compiled
def _encode_rows(states: Array) -> tuple[Array, Array]:
    rows = np.zeros((len(states), inputs.SIZE), np.float32)
    choices = np.zeros((len(states), MOST_CHOICES, 4), np.int64)
    for row, state in enumerate(states):
        encode(state, rows[row])
        list_choices(state, distinct_moves(state), choices[row])
    return rows, choices


def imitate(sizes: tuple[int, ...], examples: Examples, seed: int) -> tuple[tuple[Array, ...], Array]:
    """The matrices of a new network that has learnt to make these moves, and its `styles`."""
    model, picker = Perceptron.untrained(sizes), np.random.default_rng(seed)
    traits = (examples.traits - examples.traits.mean(0, np.float64)).astype(np.float32)
    to_style = (0.3 * torch.randn(TRAITS, STYLE_SIZE)).requires_grad_()
    to_gates = (0.05 * torch.randn(STYLE_SIZE, sizes[-2])).requires_grad_()
    optimiser = Optimiser(model, to_style, to_gates)
    # Bids are a tenth of the decisions, and the harder part to copy.
    weights = np.where(examples.states[:, layout.PHASE] == layout.PLAY_PHASE, 1.0, 2.0)
    steps = max(PASSES * len(weights) // STEP_ROWS, 1)
    for step, chosen in enumerate(picker.choice(len(weights), (steps, STEP_ROWS), p=weights / weights.sum())):
        rows, choices = _encode_rows(examples.states[chosen])
        gates = 1 + torch.from_numpy(_partly_hidden(traits[chosen], picker)) @ to_style @ to_gates
        scores = move_scores(model(torch.from_numpy(rows), gates), choices)
        made = (choices[:, :, 0] == examples.moves[chosen, None]).argmax(1)
        losses = torch.nn.functional.cross_entropy(scores, torch.from_numpy(made), reduction="none")
        optimiser.step(losses, 3e-3 * (1 - step / steps))
    # Rescaled so that the players' styles are standard normals.
    spreads, axes = np.linalg.eigh(np.cov(traits[:100_000] @ to_style.detach().numpy(), rowvar=False))
    styles = (axes * np.sqrt(spreads.clip(0))).T @ to_gates.detach().numpy()
    return model.arrays(), styles.astype(np.float32)


def _partly_hidden(traits: Array, picker: np.random.Generator) -> Array:
    kind = picker.random((len(traits), 1))
    shown = np.where(kind < ALL_HIDDEN + SOME_HIDDEN, (kind - ALL_HIDDEN) / SOME_HIDDEN, 1)
    hidden: Array = traits * (picker.random(traits.shape) < shown)
    return hidden
