"""Every way that a player can stand between rounds, numbered so that arrays can hold a figure for each.

A position is a role, a number of claims (insurance tokens given up), a number of peeks made
and a sheet of ticked boxes.
"""

import numpy as np
from numpy.typing import NDArray

from cardhall.burst.rules.ruleset import NO_ROLE, Effect, Role, Ruleset, Ticks

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]


class Positions:
    """The digits of a position's number are, from the lowest: claims, role, peeks, and each track's ticks."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.count = rules.position_count
        self.most_points = rules.most_points
        sizes = (
            np.array([rules.most_claims, len(rules.starts) - 1, rules.most_peeks, *rules.full], dtype=np.intp)
            + 1
        )
        self._strides = np.cumprod(sizes) // sizes
        digits = np.indices(sizes[::-1].tolist()).reshape(len(sizes), -1)[::-1]
        self.claims: Ints = digits[0]
        self.role: Ints = digits[1]
        self.peeks: Ints = digits[2]
        self.ticks: Ints = digits[3:]
        """By track and position."""
        self.starts: Ints = np.arange(len(rules.starts)) * self._strides[1]
        """By role, the position that a game starts from."""
        self.limit = self._amount("limit")
        self.highest_limit = rules.most("limit")
        self.bust_points = self._amount("bust")
        self.tokens = self._amount("insurance") - self.claims
        self.claimed: Ints = np.arange(self.count) + ((self.tokens > 0) & (self.claims < rules.most_claims))
        """The position after giving up a token, or the same one if there is none to give."""
        self.peeks_left = np.minimum(self._amount("peek"), rules.most_peeks) - self.peeks
        self.peeked: Ints = np.arange(self.count) + (self.peeks_left > 0) * self._strides[2]
        """Likewise after a peek."""
        self.score = self._amount("score")
        for bonus in rules.bonuses:
            self.score += bonus.score * self.having(rules.needs(bonus))
        self.cost: Ints = sum(map(self.spent_on, range(len(rules.tracks))), np.zeros(self.count, np.intp))
        self._income = self._most_earned()
        self._dearest_first = np.argsort(-self.cost, kind="stable")

    def number(self, ticks: Ticks, role: Role = NO_ROLE, claims: int = 0, peeks: int = 0) -> int:
        return int(np.dot(self._strides, (claims, self.rules.starts.index(role), peeks, *ticks)))

    def bought(self, before: int, after: int) -> Ticks:
        return tuple((self.ticks[:, after] - self.ticks[:, before]).tolist())

    def having(self, ticks: Ticks) -> Bools:
        """By position, whether it has at least these boxes."""
        enough: Bools = np.logical_and.reduce(self.ticks >= np.array(ticks, np.intp)[:, None])
        return enough

    def spent_on(self, track: int) -> Ints:
        spent: Ints = np.array(self.rules.tracks[track].costs)[self.ticks[track]]
        return spent

    def within_reach(self, round_number: int) -> Ints:
        """The positions that a player could hold as this round starts, and perhaps some more."""
        if round_number == 1:
            return self.starts
        # Income never falls, so no round on the way to a position paid more than that position can earn.
        earned = self._income[self.starts[self.role]] + (round_number - 2) * self._income
        has_paid = (self.cost <= earned) & (self.tokens >= 0) & (self.peeks_left >= 0)
        return np.flatnonzero(has_paid & (self.claims < round_number))

    def preference(self, worth: Floats) -> Ints:
        """The positions from worst to best. Of equals the cheaper is better, so no useless box is bought."""
        # Worth and the tie-break are packed into one integer, which sorts several times faster than a pair.
        steps = min(1e10, 2**62 / self.count / (1 + np.abs(worth).max()))
        levels = np.rint(worth[self._dearest_first] * steps).astype(np.int64)
        order: Ints = self._dearest_first[np.sort(levels * self.count + np.arange(self.count)) % self.count]
        return order

    def best_ranks(self, order: Ints) -> NDArray[np.unsignedinteger]:
        """By points and position, the highest place in `order` that those points can turn it into.

        This is a knapsack, a box at a time from the right of each track: a position can reach whatever it
        could without that box, and whatever the position with the box reaches with fewer points.
        """
        ranks = np.empty((self.most_points + 1, self.count), np.min_scalar_type(self.count))
        ranks[0, order] = np.arange(self.count)
        ranks[1:] = ranks[0]
        for track, stride in zip(self.rules.tracks, self._strides[3:], strict=True):
            by_ticks = ranks.reshape(len(ranks), -1, len(track.boxes) + 1, stride)
            for ticked, (cost, _) in reversed(list(enumerate(track.boxes))):
                without = by_ticks[cost:, :, ticked]
                np.maximum(without, by_ticks[:-cost, :, ticked + 1], out=without)
        return ranks

    def _amount(self, effect: Effect) -> Ints:
        amount = np.array([self.rules.start_of(effect, role) for role in self.rules.starts])[self.role]
        for track, ticks in zip(self.rules.tracks, self.ticks, strict=True):
            if track.effect == effect:
                amount += np.array(track.gains)[ticks]
        return amount

    def _most_earned(self) -> Ints:
        highest = np.minimum(self.limit, self.rules.highest_total)
        stops = [self.rules.most_for(total) for total in range(highest.max() + 1)]
        earned: Ints = np.maximum(np.array(stops)[highest], self.bust_points)
        return earned
