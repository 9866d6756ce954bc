"""Best play in one round, given what each position is worth after it."""

from collections import Counter
from copy import copy
from functools import lru_cache
from typing import Self

import numpy as np

from cardhall.burst.rules.ruleset import Ruleset
from cardhall.burst.solver.challenge import BUST, EQUAL, FlipSets, Prizes, Sweep, flip_sets_of
from cardhall.burst.solver.positions import Bools, Floats, Ints, Positions

NO_BAR = 999
"""A `bar` is the total that a stop must pass to win the top bonus. No stop passes this one."""


class RoundPlan:
    """Arguments named `held` are positions by number. Purchases are the best by `buys_for`.

    Where there is a dealer, the challenge is that of `against` the dealer's card.
    """

    def __init__(self, positions: Positions, number: int, worth_after: Floats, buys_for: Floats) -> None:
        self.positions, self.number = positions, number
        self.worth_after = worth_after
        self._order = positions.preference(buys_for)
        self._ranks = positions.best_ranks(self._order)
        self._lay(None)

    def against(self, dealers_card: int | None) -> Self:
        if dealers_card is None:
            return self
        plan = copy(self)
        plan._lay(dealers_card)
        return plan

    def dealings(self) -> list[tuple[float, Self]]:
        """Each challenge that this round may be, with its chance."""
        return [
            (chance, self.against(card)) for card, chance in dealers_cards(self.positions.rules, self.number)
        ]

    def outcomes(self, limit: int | None = None) -> Ints:
        """Every outcome within the limit, as a column."""
        return np.arange(min(self.flip_sets.top, self.flip_sets.top if limit is None else limit) + 1)[:, None]

    def points(self, outcomes: Ints, held: Ints, bar: Ints | int = NO_BAR) -> Ints:
        exact = outcomes == self.positions.limit[held]
        stop = self._stop_points.take(4 * outcomes + (outcomes > bar) + 2 * exact)
        return np.where(outcomes == BUST, self.positions.bust_points[held], stop)

    def buy(self, points: Ints, held: Ints) -> Ints:
        """The position after the best purchase."""
        useful = np.minimum(points, self.positions.most_points)
        after: Ints = self._order.take(self._ranks.take(useful * self.positions.count + held))
        return after

    def value(self, outcomes: Ints, held: Ints, bar: Ints | int = NO_BAR) -> Floats:
        """The final score to expect after each outcome."""
        return self.worth_after.take(self.buy(self.points(outcomes, held, bar), held))

    def claims(self, totals: Ints, held: Ints, bar: Ints | int = NO_BAR) -> Bools:
        """Whether to give up a token, on busting after each total. All else equal it saves a bust, so yes."""
        return self._claims(totals, held, self.value(totals, self.positions.claimed[held], bar))

    def prizes(
        self,
        held: Ints,
        limit: int | None = None,
        bar: Ints | int = NO_BAR,
        bust_penalty: Floats | float = 0,
        peeks: int | None = None,
    ) -> Prizes:
        """For the totals up to `limit`, and so many peeks at most. `bust_penalty` is taken off a bust."""
        positions, totals = self.positions, self.outcomes(limit)
        stop = self.value(totals, held, bar)
        overshoot = np.broadcast_to(stop[BUST] - bust_penalty, stop.shape)
        if positions.rules.most_claims:
            insured = self.value(totals, positions.claimed[held], bar)
            overshoot = np.where(self._claims(totals, held, insured), insured, overshoot)
        peeks = self.flip_sets.most_cards if peeks is None else peeks
        if not (peeks and positions.rules.most_peeks and (may_peek := positions.peeks_left[held] > 0).any()):
            return Prizes(stop, overshoot)
        return Prizes(
            stop,
            overshoot,
            self.prizes(positions.peeked[held], limit, bar, bust_penalty, peeks - 1),
            may_peek,
        )

    def sweep(
        self, held: Ints, limit: int, bar: Ints | int = NO_BAR, bust_penalty: Floats | float = 0
    ) -> Sweep:
        """The positions share that limit."""
        return self.flip_sets.sweep(self.prizes(held, limit, bar, bust_penalty), limit)

    def goes(self, held: Ints, limit: int) -> Bools:
        """By flip set within the limit and position, whether one who does not peek goes on."""
        return self.flip_sets.goes(self.flip_sets.sweep(self.prizes(held, limit, peeks=0), limit), limit)

    def _claims(self, totals: Ints, held: Ints, insured: Floats) -> Bools:
        allowed = (totals > 0) & (self.positions.claimed[held] != held)
        claims: Bools = allowed & (insured >= self.value(np.array(BUST), held) - EQUAL)
        return claims

    def _lay(self, dealers_card: int | None) -> None:
        self.dealers_card = dealers_card
        self.flip_sets = flip_sets_in(self.positions, self.number, dealers_card)
        self._stop_points = _stop_points(self.positions.rules, self.flip_sets.top, dealers_card)


def dealers_cards(rules: Ruleset, number: int) -> list[tuple[int | None, float]]:
    """With the chance of each. It is None in a ruleset with no dealer."""
    deck = rules.deck_in(number)
    return (
        [(card, count / len(deck)) for card, count in Counter(deck).items()]
        if rules.dealer
        else [(None, 1.0)]
    )


def flip_sets_in(positions: Positions, number: int, dealers_card: int | None = None) -> FlipSets:
    deck = list(positions.rules.deck_in(number))
    if dealers_card is not None:
        deck.remove(dealers_card)
    return flip_sets_of(tuple(deck), positions.highest_limit, positions.rules.high_ace)


@lru_cache(maxsize=64)
def _stop_points(rules: Ruleset, highest: int, card: int | None) -> Ints:
    """By total, whether that is the limit, and whether it is the top stop."""
    return np.array(
        [
            rules.stop_points(total, limit, top=top, dealers_card=card)
            for total in range(highest + 1)
            for limit in (-1, total)
            for top in (False, True)
        ]
    )
