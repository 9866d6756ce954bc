"""Many games of self-play, a hand of each at a time."""

from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from cardhall.spades.engine import layout
from cardhall.spades.engine.choices import MOST_CHOICES
from cardhall.spades.engine.odds import WORTH
from cardhall.spades.engine.scoring import PLAY_ON
from cardhall.spades.engine.search.styles import SPREAD
from cardhall.spades.engine.state import new_state
from cardhall.spades.training.lockstep import Company, Lines, Players, Turn
from cardhall.spades.training.machines import Machine
from cardhall.spades.training.setups import draw_company, draw_rare_cards, draw_rules, draw_standing

LONGEST_GAME = 14
"""Games that drag on, as Mirror's do, would otherwise crowd out the rest."""

MOST_OPENINGS = 512
"""Drawn after each hand. That is slow, so on a GPU several new games start from each."""

MOST_TRICKS = MOST_CHOICES - 1


class Games(NamedTuple):
    """A row for each."""

    states: Tensor
    imitating: Tensor
    softness: Tensor
    rare_cards: Tensor
    """By hand and seat."""
    hands: Tensor
    """Played so far."""
    styles: Tensor


class Played(NamedTuple):
    """A hand at each table."""

    forks: Lines
    """The state before each move that was a choice."""
    turns: Turn
    """What was chosen at each of those."""
    leads: Lines
    """The state between tricks, by tricks left and then table. A shorter hand's first lead is repeated."""
    worth: Tensor
    """Of the hand, by table and side."""

    def finals(self, tables: Tensor) -> Tensor:
        return self.leads.states.index_select(1, tables)


class SelfPlay:
    def __init__(self, machine: Machine, style_size: int, seed: int) -> None:
        self._machine, self._style_size, self._rng = machine, style_size, Random(seed)
        self.generator = torch.Generator(machine.device).manual_seed(self._rng.getrandbits(63))
        self._games = self._new_games(machine.tables)

    def play(self, players: Players, hands: int) -> Played:
        """The next hand of so many of the games."""
        games = Games(*(column[:hands] for column in self._games))
        company, tables = (
            Company(games.imitating, games.softness, games.styles),
            torch.arange(hands).to(games.hands),
        )
        main = Lines.dealt(
            games.states.T.contiguous(), company, games.rare_cards[tables, games.hands], self.generator
        )
        forks, turns, leads = list[Tensor](), list[Turn](), list[Tensor]()

        def watch(turn: Turn) -> None:
            forks.append(main.states.index_select(1, turn.which))
            turns.append(turn)

        for left in range(MOST_TRICKS, -1, -1):
            players.play(main, tables, torch.full_like(tables, left), watch=watch)
            leads.insert(0, main.states.clone())
        results, winners = players.settle(main.states, tables)
        every = Turn(*map(torch.cat, zip(*turns, strict=True)))

        games.states.copy_(main.states.T)
        games.hands.add_(1)
        self._replace(tables[(winners != PLAY_ON) | (games.hands >= LONGEST_GAME)])
        return Played(
            main._replace(states=torch.cat(forks, 1), tables=every.which),
            every,
            main._replace(states=torch.cat(leads, 1), tables=tables.repeat(len(leads))),
            results[:, WORTH],
        )

    def _replace(self, tables: Tensor) -> None:
        if len(tables):
            # Not in place, since the hand just played still looks to its company.
            pairs = zip(self._games, self._new_games(len(tables)), strict=True)
            self._games = Games(*(old.index_put((tables,), new) for old, new in pairs))

    def _new_games(self, number: int) -> Games:
        device, openings = self._machine.device, [self._opening() for _ in range(min(number, MOST_OPENINGS))]
        repeats = torch.arange(number, device=device) % len(openings)
        states, imitating, softness, rare_cards = (
            torch.tensor(np.array(column), device=device)[repeats] for column in zip(*openings, strict=True)
        )
        styles = torch.randn(
            number, layout.MOST_SEATS, self._style_size, generator=self.generator, device=device
        )
        return Games(
            states, imitating, softness.float(), rare_cards, torch.zeros_like(repeats), SPREAD * styles
        )

    def _opening(self) -> tuple[object, ...]:
        rng, rare_cards = self._rng, np.zeros((LONGEST_GAME, layout.MOST_SEATS), np.int64)
        rules = draw_rules(rng)
        state = new_state(rules, draw_standing(rng, rules), rng.choice(rules.seating.seats))
        for hand in rare_cards:
            hand[rng.randrange(rules.players)] = draw_rare_cards(rng, state)
        return state, *draw_company(rng, rules), rare_cards
