"""Spades played alone against a field: the same deals for everyone."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from cardhall.cards import NAMES, names
from cardhall.hall.adapter import Json, Setup
from cardhall.spades.hosting import moves
from cardhall.spades.hosting.position import Position
from cardhall.spades.rules import Rules, shuffled_deal

DAILY_HANDS = 6


class DuplicateSpades:
    levels: Sequence[str] = ("casual", "strong", "master")
    outlook = None

    def fix_chance(self, setup: Setup, parts: int | None, random: Random) -> tuple[Setup, int]:
        # No set puts anyone out of these deals, so the bots must not play as if it did.
        rules = replace(Rules.from_json(setup.rules), set_limit=None, sets_running_limit=None)
        first = random.randrange(rules.players)
        deals: list[Json] = [
            {
                "dealer": (first + hand) % rules.players,
                "deal": [names(cards) for cards in shuffled_deal(random, rules)],
            }
            for hand in range(parts or DAILY_HANDS)
        ]
        return Setup(rules.to_json(), {"deals": deals}), len(deals)

    def digest(self, state: Position) -> Sequence[Json]:
        return [{"bids": hand.bids, "taken": hand.taken} for hand in state.game.hands if hand.over]

    def position(self, state: Position, seat: int) -> str | None:
        hand = state.game.hand
        if len(hand.legal()) == 1:
            return None
        plays = [NAMES[card] for trick in hand.tricks for card in trick.cards]
        passes = [sorted(names(cards)) for cards in hand.passes]
        return str([len(state.game.hands), seat, *hand.looked, *hand.blind, *hand.bids, *passes, *plays])

    def best_effort(self, state: Position, level: str) -> Any:
        return moves.for_comparison(level, state.game.view(0))
