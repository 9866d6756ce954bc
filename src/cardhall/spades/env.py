"""Spades as a PettingZoo AEC environment. An episode is a game. It needs the `env` extra."""

from dataclasses import replace
from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv  # type: ignore[import-untyped]
from pettingzoo.utils.wrappers import OrderEnforcingWrapper  # type: ignore[import-untyped]

from cardhall import shapes
from cardhall.cards import NAMES, CardSet, cards_in, names, set_of
from cardhall.spades.bots.match import LONGEST_GAME
from cardhall.spades.rules import PRESETS, Ask, Game, IllegalMove, Move, Rules, View
from cardhall.spades.rules.deck import PACKS, deck_of
from cardhall.spades.rules.tricks import ruled_out

BIDS = 1 + max(deck_of(name, players).hand_size for name, pack in PACKS.items() for players in pack.removed)
FIRST_BID = len(NAMES)
"""Actions below this are cards, by their number. `FIRST_BID + n` bids n."""
LOOK, BLIND_NIL, BLIND_CONTRACT = range(FIRST_BID + BIDS, FIRST_BID + BIDS + 3)
"""`BLIND_CONTRACT + n` is the blind contract of n tricks more than the least, where the rules have one."""

Observation = dict[str, NDArray[Any]]


def env(rules: str | Rules = "standard", render_mode: str | None = None) -> AECEnv:
    """`rules` is a preset's name or `Rules`."""
    chosen = rules if isinstance(rules, Rules) else PRESETS[shapes.choice(rules, "rules", PRESETS)]
    return OrderEnforcingWrapper(SpadesEnv(chosen, render_mode))


class SpadesEnv(AECEnv):  # type: ignore[misc]
    """Cards are passed one action at a time. The winning side's seats get 1 at the end, and the others -1."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "cardhall_spades_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, rules: Rules, render_mode: str | None = None) -> None:
        super().__init__()
        self.rules = rules
        self.render_mode = render_mode and shapes.choice(
            render_mode, "render_mode", self.metadata["render_modes"]
        )
        self.possible_agents = [f"player_{seat}" for seat in rules.seating.seats]
        self._rng = Random()
        size = len(encode(Game(rules).deal_shuffled(Random(0)).view(0)))
        self._actions = BLIND_CONTRACT + max(len(rules.blind_contracts), 1)
        self.action_spaces = {agent: spaces.Discrete(self._actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (self._actions,), np.int8),
            )
            for agent in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = Random(int(seed))
        self.game = Game(self.rules).deal_shuffled(self._rng)
        self._picked: CardSet = 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self._next_turn()

    def observe(self, agent: str) -> Observation:
        view = self.game.view(self.possible_agents.index(agent))
        mask = np.zeros(self._actions, np.int8)
        mask[list(self._moves(view))] = 1
        if view.ask is Ask.PASS:
            view = replace(view, hand=view.hand ^ self._picked, passed=self._picked)
        return {"observation": encode(view), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An action outside the mask raises `IllegalMove`, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        view = self.game.view(self.possible_agents.index(agent))
        move = None if action is None else self._moves(view).get(int(action))
        if move is None:
            raise IllegalMove("action_masked", action=action)
        if view.ask is Ask.PASS:
            move = self._picked = self._picked | 1 << move
            if move.bit_count() < view.count:
                return
            self._picked = 0
        self.game = self.game.move(view.seat, move)
        if self.game.needs_deal and len(self.game.hands) < LONGEST_GAME:
            self.game = self.game.deal_shuffled(self._rng)
        if self.game.turn is None:
            self._finish()
        self._next_turn()

    def render(self) -> str | None:
        """Every seat's cards, for whoever is debugging. In `human` mode they are printed."""
        hand = self.game.hand
        lines = [f"Hand {hand.standing.hand_number}, scores {self.game.standing.scores}"]
        for seat, agent in enumerate(self.possible_agents):
            lines.append(
                f"{agent} bid {hand.bids[seat]}, took {hand.taken[seat]}: {' '.join(names(hand.held[seat]))}"
            )
        on_table = hand.tricks[-1].cards if hand.tricks else ()
        shown = "\n".join([*lines, f"Trick: {' '.join(NAMES[card] for card in on_table)}"])
        return print(shown) if self.render_mode == "human" else shown

    def close(self) -> None:
        """There is nothing to release."""

    def _moves(self, view: View) -> dict[int, Move]:
        """The legal actions, each with its move."""
        if view.ask is Ask.BLIND:
            contracts = dict(enumerate(view.rules.blind_contracts, BLIND_CONTRACT))
            offers = {LOOK: False, BLIND_NIL: True, **contracts}
            return {action: move for action, move in offers.items() if move in view.legal}
        if view.ask is Ask.BID:
            return {FIRST_BID + bid: bid for bid in view.legal}
        return {card: card for card in view.legal if not self._picked >> card & 1}

    def _next_turn(self) -> None:
        turn = self.game.turn
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if turn is not None:
            self.agent_selection = self.possible_agents[turn]
            self.infos[self.agent_selection] = {"request": self.game.view(turn).to_json()}
        if self.render_mode == "human":
            self.render()

    def _finish(self) -> None:
        """A game that drifts on is cut off and given to the leader."""
        ranks = self.game.sheets[-1].ranks
        for seat, agent in enumerate(self.agents):
            first = ranks[self.rules.seating.side_of(seat)] == 1
            self.rewards[agent] = (0.0 if ranks.count(1) > 1 else 1.0) if first else -1.0
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, self.game.over)
        self.truncations = dict.fromkeys(self.agents, not self.game.over)


def encode(view: View) -> NDArray[np.float32]:
    """All that the seat knows but the order of past tricks. Seats go in playing order from its own."""
    rules, standing, seats = view.rules, view.standing, view.seating.order(view.seat)
    out, taken = ruled_out(rules, view.tricks), view.taken
    blocks: list[list[float]] = [
        [view.ask is ask for ask in Ask],
        [standing.hand_number / min(rules.max_hands or LONGEST_GAME, LONGEST_GAME)],
        [rules.bids_itself(standing.hand_number)],
        *map(_card_flags, (view.hand, view.passed, view.received)),
    ]
    for seat in seats:
        side = view.seating.side_of(seat)
        played = [set_of(card for player, card in trick.plays() if player == seat) for trick in view.tricks]
        blocks += [
            _card_flags(sum(played[:-1])),
            _card_flags(sum(played[-1:])),
            [bool(out[seat] & suit) for suit in view.deck.suits],
            [view.bids[seat] == bid for bid in range(BIDS)],
            [view.blind[seat], seat == view.dealer, taken[seat] / view.deck.hand_size],
            [standing.scores[side] / rules.target, standing.bags[side] / rules.bag_limit],
            [standing.sets[side] / rules.set_limit] if rules.set_limit else [],
            [standing.sets_running[side] / rules.sets_running_limit] if rules.sets_running_limit else [],
        ]
    return np.array([value for block in blocks for value in block], np.float32).clip(-1, 1)


def _card_flags(cards: CardSet) -> list[float]:
    flags = [0.0] * len(NAMES)
    for card in cards_in(cards):
        flags[card] = 1.0
    return flags
