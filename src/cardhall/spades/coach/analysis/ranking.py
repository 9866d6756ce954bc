"""The choices of one decision, valued by the search and put in order."""

from collections.abc import Iterable
from typing import NamedTuple

from cardhall.spades.coach.analysis.grading import DECIDED, EQUAL_CHANCES
from cardhall.spades.coach.analysis.knowledge import Knowledge
from cardhall.spades.coach.analysis.outcomes import Outcomes, percent
from cardhall.spades.coach.analysis.reasons import reason_against
from cardhall.spades.coach.analysis.reasons.bids import count_hand, is_nil, makes
from cardhall.spades.coach.analysis.reasons.comparison import Comparison, beyond_noise, paired
from cardhall.spades.coach.analysis.wire import Count, Option, Reason
from cardhall.spades.engine.network import shipped
from cardhall.spades.engine.search import Budget, run_trial
from cardhall.spades.rules import Ask, Move, View, move_json

MIN_WIN_GAP, MIN_POINTS_GAP = 0.001, 0.5
"""A choice is not called worse for less than its figures can show."""

Search = dict[Move, Outcomes]
"""Choices that were played out on the same deals, though some may have been dropped early."""


class Value(NamedTuple):
    win: float
    points: float


def search(view: View, moves: Iterable[Move], budget: Budget, seed: int, keep: Iterable[Move] = ()) -> Search:
    trial = run_trial(view, shipped(), dict.fromkeys(moves, 0.0), budget, seed, keep=list(keep), record=True)
    return {move: Outcomes(view, rows, trial.lines[move]) for move, rows in trial.playouts.items()}


class Ranking:
    """By the chance of winning, or by points once the game is all but decided. Ties keep their order.

    `second` measures the leader of `first` and its rivals again on fresh deals. The best is one of those.
    """

    def __init__(self, view: View, first: Search, second: Search | None = None) -> None:
        self.view, self.known = view, Knowledge(view)
        self._first, self._second = first, second or {}
        self.outcomes = first | self._second
        self.values = _values(first)
        self.by_points = _decided(self.values)
        self.best = self._best_of(self.values)
        if second:
            fresh, was = _values(second), self.values[self.best]
            # A short search may call a game decided where a longer one does not.
            self.by_points &= _decided(fresh)
            for move, (win, points) in self.values.items():
                behind = Value(win if self.by_points else min(win, was.win), points)
                self.values[move] = fresh.get(move) or _rebased(behind, was, fresh[self.best])
            self.best = self._best_of(fresh)

    def compare(self, move: Move) -> Comparison:
        shared = self._second if move in self._second else self._first
        best = self.best
        return Comparison(self.known, move, best, shared[move], shared[best], self.outcomes[best])

    def overlooked(self) -> list[Move]:
        """Choices that were measured only once, and now show more points at no cost in chances."""
        best = self.values[self.best]
        return [
            move
            for move, (win, points) in self.values.items()
            if self.by_points and move not in self._second and win >= best.win and points > best.points
        ]

    def options(self) -> list[Option]:
        """The best first."""
        rest = dict(self.values)
        order = [self.best]
        del rest[self.best]
        while rest:
            order.append(self._best_of(rest))
            del rest[order[-1]]
        return [self._option(move) for move in order]

    def count(self) -> Count | None:
        """Of the hand, where the best choice is to bid for tricks."""
        counted = self.view.ask is Ask.BID and not is_nil(self.view, self.best)
        return count_hand(self.known, self.outcomes[self.best]) if counted else None

    def _best_of(self, values: dict[Move, Value]) -> Move:
        if not self.by_points:
            return max(values, key=values.__getitem__)
        top = max(value.win for value in values.values())
        level = [move for move, value in values.items() if top - value.win < EQUAL_CHANCES]
        return max(level, key=lambda move: (values[move].points, values[move].win))

    def _option(self, move: Move) -> Option:
        view, value, pair = self.view, self.values[move], self.compare(move)
        assert view.ask is not None
        equals = self.known.equals(move) if view.ask is Ask.PLAY else [move]
        is_bid = view.ask is Ask.BID or (view.ask is Ask.BLIND and move)
        figures = self._cost_beyond_noise(pair)
        return Option(
            move=move_json(view.ask, move),
            equals=[move_json(view.ask, equal) for equal in equals if equal == move or equal in view.legal],
            win=value.win,
            error=round(paired(pair.better.win, pair.worse.win).error, 4),
            points=value.points,
            worse=figures is not None,
            makes=percent(makes(view, move, pair.worse)) / 100 if is_bid else None,
            reason=figures and reason_against(pair, figures),
        )

    def _cost_beyond_noise(self, pair: Comparison) -> Reason | None:
        value, best = self.values[pair.move], self.values[self.best]
        points, win = round(best.points - value.points, 1), round(best.win - value.win, 3)
        costs_chances = win >= MIN_WIN_GAP and beyond_noise(paired(pair.better.win, pair.worse.win))
        costs_points = points >= MIN_POINTS_GAP and beyond_noise(
            paired(pair.better.points, pair.worse.points)
        )
        if self.by_points and costs_points and not (costs_chances and win >= EQUAL_CHANCES):
            return Reason(code="points", values={"points": points})
        if costs_chances:
            chances = {"worse": round(100 * value.win, 1), "better": round(100 * best.win, 1)}
            return Reason(code="chances", values={**chances})
        return None


def _values(tried: Search) -> dict[Move, Value]:
    """Each is measured against the choice that was played out longest, on the deals that they share."""
    anchor = max(tried.values(), key=len)
    win, points = float(anchor.win.mean()), float(anchor.points.mean())
    return {
        move: _shown(
            win + paired(after.win, anchor.win).mean, points + paired(after.points, anchor.points).mean
        )
        for move, after in tried.items()
    }


def _decided(values: dict[Move, Value]) -> bool:
    top = max(value.win for value in values.values())
    return min(top, 1 - top) < DECIDED


def _rebased(value: Value, was: Value, now: Value) -> Value:
    return _shown(value.win + now.win - was.win, value.points + now.points - was.points)


def _shown(win: float, points: float) -> Value:
    """Rounded as the player sees it, so that the order and every sentence agree with the table of choices."""
    return Value(round(min(max(win, 0.0), 1.0), 3), round(points, 1))
