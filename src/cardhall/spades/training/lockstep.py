"""Plays many lines at once, so that a network answers for all of them in one product."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor

from cardhall.spades.engine import critic, inputs, layout
from cardhall.spades.engine.chance import mix
from cardhall.spades.engine.choices import MOST_CHOICES
from cardhall.spades.engine.network import Network
from cardhall.spades.engine.odds import MEASURES
from cardhall.spades.training import kernels
from cardhall.spades.training.machines import Machine
from cardhall.spades.training.model import ALIGNMENT, Perceptron, move_scores

BATCHES_AT_ONCE = 8
"""Playing keeps no gradients, so it has room for more rows than learning."""


class Company(NamedTuple):
    """Who plays, by table and seat."""

    imitating: Tensor
    softness: Tensor
    """By phase, with which the seat draws its moves. At 0 it makes the likeliest."""
    styles: Tensor

    @classmethod
    def alike(cls, tables: int, device: torch.device) -> "Company":
        """The actor in every seat, making its likeliest move."""
        kinds = ((), torch.int64), ((layout.OVER,), torch.float32), ((0,), torch.float32)
        return cls(
            *(torch.zeros(tables, layout.MOST_SEATS, *row, dtype=kind, device=device) for row, kind in kinds)
        )


class Lines(NamedTuple):
    """Hands being played. The lines of one table share its deal, its company and its luck."""

    states: Tensor
    """A column for each line."""
    tables: Tensor
    """By line."""
    company: Company
    luck: Tensor
    """By table."""

    @classmethod
    def dealt(cls, states: Tensor, company: Company, given: Tensor, rng: torch.Generator) -> "Lines":
        """Starts a new hand in each state. `given` are cards that each table's seats must get."""
        tables = torch.arange(states.shape[1], device=states.device)
        seeds, luck = torch.randint(1 << 62, (2, len(tables)), generator=rng, device=states.device)
        kernels.deal_hands(tables, states, given, seeds[:, None].view(torch.uint64))
        return cls(states, tables, company, luck)


class Turn(NamedTuple):
    """The choice that some lines are about to make."""

    which: Tensor
    choices: Tensor
    scores: Tensor
    made: Tensor
    """A row of `choices`."""


def describe(machine: Machine, states: Tensor, which: Tensor) -> tuple[Tensor, Tensor]:
    """The actor's inputs, and the rows of `list_choices`. Those past the last are zeros."""
    columns, choices = _blank(inputs.SIZE, which), which.new_zeros(len(which), MOST_CHOICES, 4)
    kernels.describe(which, states, columns, choices)
    return columns.to(machine.precision).T[: len(which)], choices


def describe_all_hands(machine: Machine, lines: Lines, which: Tensor) -> Tensor:
    """The critic's inputs."""
    columns = _blank(critic.SIZE, which)
    kernels.describe_all_hands(which, lines.states, lines.company.imitating[lines.tables[which]], columns)
    return columns.to(machine.precision).T[: len(which)]


def _blank(size: int, which: Tensor) -> Tensor:
    return torch.zeros(size, len(which) + -len(which) % ALIGNMENT, device=which.device)


class Players:
    def __init__(self, network: Network, machine: Machine) -> None:
        self.machine, self._most = machine, BATCHES_AT_ONCE * machine.rows
        self._actor, self._imitation, self._critic = (
            Perceptron(matrices, machine).requires_grad_(False)
            for matrices in (network.actor, network.imitation, network.critic)
        )
        self._styles, self._odds = (
            torch.tensor(array, device=machine.device) for array in (network.styles, network.odds)
        )

    def play(
        self,
        lines: Lines,
        which: Tensor,
        until: Tensor,
        first_moves: Tensor | None = None,
        watch: Callable[[Turn], None] = lambda turn: None,
    ) -> None:
        """Plays each listed line on until so many tricks are left."""
        turns = torch.empty_like(lines.tables)
        moves = torch.full_like(which, kernels.NO_MOVE) if first_moves is None else first_moves
        kernels.advance(which, lines.states, moves, until, turns)
        while len(which := which[turns[which] != kernels.NO_TURN]):
            imitating = lines.company.imitating[lines.tables[which], turns[which]]
            for model in (False, True):
                for part in self._parts(which[imitating == model]):
                    turn = self._choose(lines, part, turns[part], model)
                    watch(turn)
                    moves = turn.choices[:, :, 0].gather(1, turn.made[:, None]).flatten()
                    kernels.advance(part, lines.states, moves, until, turns)

    def judge(self, lines: Lines, which: Tensor) -> Tensor:
        """By listed line and side, what the critic makes of a position between tricks."""
        by_role = torch.cat(
            [
                self._critic(describe_all_hands(self.machine, lines, part))
                for part in torch.split(which, self._most)
            ]
        )
        sides = torch.arange(layout.MOST_SEATS, device=which.device)
        fields = layout.ROLE + layout.MOST_SEATS * lines.states[layout.TURN, which, None] + sides
        return critic.UNIT * by_role.gather(1, lines.states[fields, which[:, None]])

    def settle(self, states: Tensor, which: Tensor) -> tuple[Tensor, Tensor]:
        """As `outcome` does: the results by listed line, measure and side, and each game's winner."""
        results = self._odds.new_zeros(len(which), MEASURES, layout.MOST_SEATS)
        winners = torch.empty_like(which)
        kernels.settle(which, states, self._odds, results, winners)
        return results.float(), winners

    def _parts(self, which: Tensor) -> tuple[Tensor, ...]:
        return torch.split(which, self._most) if len(which) else ()

    def _choose(self, lines: Lines, which: Tensor, seats: Tensor, imitating: bool) -> Turn:
        rows, choices = describe(self.machine, lines.states, which)
        tables, phases = lines.tables[which], lines.states[layout.PHASE, which]
        if imitating:
            styles = lines.company.styles[tables, seats]
            outputs = self._imitation(rows, 1 + styles @ self._styles[: styles.shape[1]])
        else:
            outputs = self._actor(rows)
        scores = move_scores(outputs, choices)
        moment = (layout.OVER * lines.states[layout.TRICKS_LEFT, which] + phases) * layout.MOST_SEATS + seats
        bits = mix(mix(lines.luck[tables], moment)[:, None], choices[:, :, 0]) & 0xFFFFF
        # The highest score plus Gumbel noise is a draw from the softmax.
        noise = -(-((bits + 0.5) / (1 << 20)).log()).log()
        made = (scores + lines.company.softness[tables, seats, phases, None] * noise).argmax(1)
        return Turn(which, choices, scores, made)
