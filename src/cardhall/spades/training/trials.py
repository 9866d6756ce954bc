"""What the actor and the critic learn from a hand of self-play.

At the actor's decisions, moves that it did not make are played too, for a few tricks, and then judged by
the critic. Every line has the same deal, so the gap between two of them is what the choice was worth.
"""

from collections.abc import Iterator
from typing import NamedTuple

import torch
from torch import Tensor

from cardhall.spades.engine import layout
from cardhall.spades.engine.lines import PLAYED_OUT
from cardhall.spades.engine.network import POINTS_PER_SCORE
from cardhall.spades.engine.odds import WORTH
from cardhall.spades.training import kernels
from cardhall.spades.training.forecasts import FORECASTS, TRICK_FORECASTS
from cardhall.spades.training.lockstep import Lines, Players, describe, describe_all_hands
from cardhall.spades.training.model import NO_CHOICE
from cardhall.spades.training.selfplay import Played

MOST_TRIED = 6
"""Moves played at one decision, the one made among them."""

REACH = (4.0, 1.8, 1.5, 1.5)
"""By phase: a move whose score is this far below the best is tried e times less often."""

LEAST_CHANCE = (0.3, 0.005, 0.01, 0.01)
"""By phase: how often even the least liked move is tried, so that a bad habit can be unlearnt."""

HORIZON = (6, 8, 6, 3)
"""By phase: the tricks that a tried move is played for. Further on there is less error, and more luck."""

DECAY = 0.7
"""The lambda of temporal-difference learning, for each trick."""


class Decisions(NamedTuple):
    """The actor's batch."""

    inputs: Tensor
    forecasts: Tensor
    prices: Tensor
    """Of a gap in score, in points."""
    choices: Tensor
    """The moves tried, as rows of `list_choices`. The first is the one that was made."""
    tried: Tensor
    """Which of those rows are in use."""
    worth: Tensor
    """What each move's line was worth to the mover, in points."""


class Positions(NamedTuple):
    """The critic's batch."""

    inputs: Tensor
    forecasts: Tensor
    worth: Tensor
    """By role, in points."""


def in_batches(which: Tensor, rows: int, rng: torch.Generator) -> tuple[Tensor, ...]:
    """Shuffled. The last batch is filled up from the first."""
    order = torch.randperm(len(which), generator=rng, device=which.device)
    places = torch.arange(len(which) + -len(which) % rows, device=which.device)
    return torch.split(which[order[places % len(which)]], rows) if len(which) else ()


def judged_leads(played: Played) -> Tensor:
    """Which of the `leads` the critic is for."""
    left = torch.arange(len(played.leads.tables), device=played.worth.device) // len(played.worth)
    return ((played.leads.states[layout.TRICKS_LEFT] == left) & (left > PLAYED_OUT)).nonzero().flatten()


class Trials:
    def __init__(self, players: Players, played: Played, rng: torch.Generator) -> None:
        self._players, self._played, self._rng = players, played, rng
        self._judged = judged_leads(played)
        values = played.worth.repeat(len(played.leads.tables) // len(played.worth), 1)
        values[self._judged] = players.judge(played.leads, self._judged)
        self._values = values.view(-1, *played.worth.shape)
        """By tricks left, table and side."""

    def positions(self) -> Iterator[Positions]:
        """A position's target blends the values of the later ones."""
        machine, leads, targets = self._players.machine, self._played.leads, self._values.clone()
        for left in range(1, len(targets)):
            targets[left] = self._values[left - 1].lerp(targets[left - 1], DECAY)
        for which in in_batches(self._judged, machine.rows, self._rng):
            forecasts, worth = (
                targets.new_zeros(len(which), size) for size in (TRICK_FORECASTS, layout.ROLES)
            )
            finals, by_side = self._played.finals(leads.tables[which]), targets.flatten(0, 1)[which]
            kernels.critic_targets(which, leads.states, finals, by_side, forecasts, worth)
            yield Positions(describe_all_hands(machine, leads, which), forecasts, worth)

    def decisions(self) -> Iterator[Decisions]:
        machine, forks = self._players.machine, self._played.forks
        choices, tried = self._pick_moves()
        worth, prices = self._try_moves(choices[:, :, 0], tried), by_phase(POINTS_PER_SCORE, forks)
        for which in in_batches(tried[:, 1].nonzero().flatten(), machine.rows, self._rng):
            forecasts = worth.new_zeros(len(which), FORECASTS)
            kernels.actor_targets(which, forks.states, self._played.finals(forks.tables[which]), forecasts)
            rows, _ = describe(machine, forks.states, which)
            yield Decisions(rows, forecasts, prices[which], choices[which], tried[which], worth[which])

    def _pick_moves(self) -> tuple[Tensor, Tensor]:
        """At each fork, the move made and then some of its rivals, and which of those rows are in use."""
        forks, (_, choices, scores, made) = self._played.forks, self._played.turns
        behind = scores - scores.amax(1, keepdim=True)
        chances = by_phase(LEAST_CHANCE, forks)[:, None] + (behind / by_phase(REACH, forks)[:, None]).exp()
        by_actor = forks.company.imitating[forks.tables, forks.states[layout.TURN], None] == 0
        draws = torch.rand(scores.shape, generator=self._rng, device=scores.device)
        keenness = (chances - draws) * (by_actor & (scores > NO_CHOICE))
        keenness, rows = keenness.scatter(1, made[:, None], torch.inf).topk(MOST_TRIED)
        return choices.take_along_dim(rows[:, :, None], 1), keenness > 0

    def _try_moves(self, moves: Tensor, tried: Tensor) -> Tensor:
        """By fork and move, its worth to the mover. A line that meets the main one takes that one's."""
        forks = self._played.forks
        sides = forks.states.gather(0, layout.SIDE + forks.states[None, layout.TURN])[0]
        stops = forks.states[layout.TRICKS_LEFT] - by_phase(HORIZON, forks)
        stops *= stops > PLAYED_OUT
        worth = self._values[stops, forks.tables, sides, None].repeat(1, MOST_TRIED)

        rows, places = tried[:, 1:].nonzero().unbind(1)
        lines = forks._replace(states=forks.states.index_select(1, rows), tables=forks.tables[rows])
        apart = self._play_until_met(lines, moves[rows, places + 1], stops[rows])
        judged, finished = (
            (apart & ends).nonzero().flatten() for ends in (stops[rows] > 0, stops[rows] == 0)
        )
        results = (
            self._players.judge(lines, judged),
            self._players.settle(lines.states, finished)[0][:, WORTH],
        )
        for which, by_side in zip((judged, finished), results, strict=True):
            worth[rows[which], places[which] + 1] = by_side.gather(1, sides[rows[which], None])[:, 0]
        return worth

    def _play_until_met(self, lines: Lines, first_moves: Tensor, stops: Tensor) -> Tensor:
        """Plays trick by trick to each line's stop. Returns which never met their table's main line."""
        leads, device = self._played.leads, stops.device
        main_keys = _keys(leads, torch.arange(len(leads.tables), device=device)).view(self._values.shape[:2])
        until = lines.states[layout.TRICKS_LEFT] - (lines.states[layout.PHASE] == layout.PLAY_PHASE).long()
        which, apart = torch.arange(len(stops), device=device), torch.ones_like(stops, dtype=torch.bool)
        moves = first_moves
        while len(which):
            self._players.play(lines, which, until, moves)
            apart[which] = _keys(lines, which) != main_keys[until[which], lines.tables[which]]
            which = which[apart[which] & (until[which] > stops[which])]
            moves, until = torch.full_like(which, kernels.NO_MOVE), until - 1
        return apart


def by_phase(figures: tuple[float, ...], lines: Lines) -> Tensor:
    return torch.tensor(figures, device=lines.states.device)[lines.states[layout.PHASE]]


def _keys(lines: Lines, which: Tensor) -> Tensor:
    keys = torch.empty_like(which)
    kernels.find_keys(which, lines.states, keys)
    return keys
