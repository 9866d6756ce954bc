"""Many games of self-play, visited in turn so that one batch mixes them."""

from collections.abc import Iterator
from random import Random
from typing import Any

import numpy as np

from cardhall.spades.engine import layout
from cardhall.spades.engine.chance import new_generator
from cardhall.spades.engine.lines import Players, new_junctions
from cardhall.spades.engine.network import Network
from cardhall.spades.engine.policy import new_scratch
from cardhall.spades.engine.products import pack_layers
from cardhall.spades.engine.search.styles import SPREAD
from cardhall.spades.engine.state import new_state
from cardhall.spades.training.family import STYLE_SIZE
from cardhall.spades.training.setups import draw_company, draw_rare_cards, draw_rules, draw_standing
from cardhall.spades.training.trials import MOST_ROWS, Decisions, Positions, Workspace, play_hand

ROWS = 4096
"""In every batch: a fixed shape lets PyTorch reuse its compiled products."""

GAMES = 1024
LONGEST_GAME = 14
"""Games that drag on, as Mirror's do, would otherwise crowd out the rest."""

HORIZON = 3
"""How many tricks a tried move is played for. The critic's errors weigh less further on, and luck more."""


class TrainingGame:
    def __init__(self, rng: Random) -> None:
        self.styles = np.random.default_rng(rng.getrandbits(32)).normal(
            0, SPREAD, (layout.MOST_SEATS, 2, STYLE_SIZE)
        )
        rules = draw_rules(rng)
        self.state = np.array(new_state(rules, draw_standing(rng, rules), rng.choice(rules.seating.seats)))
        self.company, self.hands = draw_company(rng, rules), 0


class SelfPlay:
    def __init__(self, seed: int) -> None:
        self.rng, self.generator = Random(seed), new_generator(seed)
        self.games = [TrainingGame(self.rng) for _ in range(GAMES)]
        self.buffers: tuple[Any, Any] = Decisions.empty(ROWS + MOST_ROWS), Positions.empty(ROWS + MOST_ROWS)
        self.filled = np.zeros(len(self.buffers), np.int64)

    def batches(self, network: Network, hands: int, trials: bool) -> Iterator[Decisions | Positions]:
        """Plays so many hands, giving each batch as it fills. It holds only until the next is asked for.

        Without `trials` no other moves are tried, which is quicker and teaches only the critic.
        """
        networks, critic = (
            (pack_layers(network.actor), pack_layers(network.imitation)),
            pack_layers(network.critic),
        )
        scratch = new_scratch(*networks, critic)
        work = Workspace(
            critic, network.odds, scratch, new_junctions(), self.generator, *self.buffers, self.filled
        )
        for _ in range(hands):
            place = self.rng.randrange(GAMES)
            game = self.games[place]
            seat = self.rng.randrange(game.state[layout.PLAYERS])
            game.state[layout.HELD + seat] = draw_rare_cards(self.rng, game.state)
            players = Players(
                networks, network.gates(game.styles[:, :, : len(network.styles)]), *game.company
            )
            over = play_hand(game.state, players, work, HORIZON if trials else 0)
            game.hands += 1
            if over or game.hands >= LONGEST_GAME:
                self.games[place] = TrainingGame(self.rng)
            for kind, buffer in enumerate(self.buffers):
                if self.filled[kind] >= ROWS:
                    self.filled[kind] = 0
                    yield type(buffer)(*(column[:ROWS] for column in buffer))
