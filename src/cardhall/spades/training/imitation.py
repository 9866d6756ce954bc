"""Networks that copy other players: the imitation, and the actor's start.

From a cold start self-play gives up nil before it has learnt to play one, so the actor starts as a copy of
`casual`, which already bids and covers nils.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from cardhall.cards import cards_in
from cardhall.spades.engine import Array, highest, layout
from cardhall.spades.engine.choices import distinct_moves
from cardhall.spades.engine.network import Matrices
from cardhall.spades.engine.numbering import numbering
from cardhall.spades.engine.play import apply_unchecked, start_hand
from cardhall.spades.engine.state import new_state
from cardhall.spades.rules import Hand, shuffled_deal
from cardhall.spades.training.family import STYLE_SIZE, TRAITS, Player
from cardhall.spades.training.lockstep import describe
from cardhall.spades.training.machines import Machine
from cardhall.spades.training.model import Optimiser, Perceptron, Sparsity, move_scores, untrained
from cardhall.spades.training.setups import draw_rules, draw_standing

STEPS_A_BATCH = 4
"""These labels hold less luck than self-play's, so a step needs fewer of them."""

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


def imitate(
    sizes: tuple[int, ...], examples: Examples, machine: Machine, active: Sequence[int] | None = None
) -> tuple[Matrices, Array]:
    """The matrices of a new network that has learnt to make these moves, and its `styles`.

    `active` is how many units of each hidden layer may be above zero.
    """
    device, model = machine.device, Perceptron(untrained(sizes), machine)
    states, moves, traits = (torch.as_tensor(column, device=device) for column in examples)
    traits = traits - traits.mean(0)
    to_style = (0.3 * torch.randn(TRAITS, STYLE_SIZE, device=device)).requires_grad_()
    to_gates = (0.05 * torch.randn(STYLE_SIZE, sizes[-2], device=device)).requires_grad_()
    optimiser, sparsity = Optimiser(model, to_style, to_gates), Sparsity(active or sizes[1:-1], device)
    # Bids are a tenth of the decisions, and the harder part to copy, so each is met twice as often.
    bids = (states[:, layout.PHASE] != layout.PLAY_PHASE).nonzero().flatten()
    pool = torch.cat([torch.arange(len(moves), device=device), bids])
    places = torch.arange(machine.rows // STEPS_A_BATCH, device=device)
    steps = max(PASSES * len(moves) // len(places), 1)
    for step in range(steps):
        chosen = pool[torch.randint_like(places, len(pool))]
        rows, choices = describe(machine, states[chosen].T.contiguous(), places)
        *hidden, outputs = model.layers(rows, 1 + _partly_hidden(traits[chosen]) @ to_style @ to_gates)
        made = (choices[:, :, 0] == moves[chosen, None]).long().argmax(1)
        losses = torch.nn.functional.cross_entropy(move_scores(outputs, choices), made, reduction="none")
        optimiser.step(losses + sparsity.losses(hidden), 3e-3 * (1 - step / steps))
    # Rescaled so that the players' styles are standard normals.
    spreads, axes = np.linalg.eigh(np.cov((traits @ to_style).numpy(force=True)[:100_000], rowvar=False))
    styles = (axes * np.sqrt(spreads.clip(0))).T @ to_gates.numpy(force=True)
    return model.arrays(), styles.astype(np.float32)


def _partly_hidden(traits: Tensor) -> Tensor:
    shown = (torch.rand_like(traits[:, :1]) - ALL_HIDDEN) / SOME_HIDDEN
    return traits * (torch.rand_like(traits) < shown)
