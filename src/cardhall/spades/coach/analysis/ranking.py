"""The choices of one decision, valued by the search and put in order.

Hints, reviews, puzzles and lessons all come from `rank`, so a position has one verdict wherever it is shown.
"""

from collections.abc import Sequence
from functools import cached_property
from math import ceil
from operator import methodcaller

from cardhall.spades.coach.analysis.candidates import candidates
from cardhall.spades.coach.analysis.gaps import Gap, leader
from cardhall.spades.coach.analysis.grading import EQUAL_CHANCES
from cardhall.spades.coach.analysis.knowledge import Knowledge
from cardhall.spades.coach.analysis.outcomes import Outcomes, percent
from cardhall.spades.coach.analysis.reasons import reason_against
from cardhall.spades.coach.analysis.reasons.bids import count_hand, is_nil, makes
from cardhall.spades.coach.analysis.reasons.comparison import Comparison
from cardhall.spades.coach.analysis.wire import Count, Option, Reason
from cardhall.spades.engine.network import shipped
from cardhall.spades.engine.search import Trial
from cardhall.spades.rules import Ask, Move, View, move_json

STEP, LEAST_DEALS = 36, 72
"""A far-fetched bid gets one step to begin with."""

MOST_TRICKS, MOST_DEALS = 4500, 720
"""For one choice: the tricks that may be played out, and the deals."""

FOR_A_VERDICT = 0.45
"""The share of that for a choice that can hardly be much better than the best, and only lacks a verdict."""

GROWTH = 1.5


def rank(view: View, seed: int = 0, also: Move | None = None, least: int = LEAST_DEALS) -> "Ranking":
    """Each choice is played out until it is shown to be as good as the best, or worse, or the budget ends.

    `also` is a pass to try beside the likeliest.
    """
    trial, (likely, far_fetched) = Trial(view, shipped().quick, seed, record=True), candidates(view, also)
    trial.play(likely, least)
    trial.play(far_fetched, STEP)
    most = max(min(MOST_TRICKS // (view.deck.hand_size - sum(view.taken)), MOST_DEALS), 2 * least)
    while True:
        best, by_points = leader(trial)
        shared = {move: min(trial.deals(move), trial.deals(best)) for move in trial.playouts}
        in_doubt = [
            move
            for move, deals in shared.items()
            if deals < most
            and Gap.between(trial, best, move, by_points).is_worth_more(FOR_A_VERDICT * most / deals)
        ]
        if not in_doubt:
            return Ranking(view, trial)
        trial.play([best, *in_doubt], STEP * ceil(GROWTH * min(map(shared.__getitem__, in_doubt)) / STEP))


def rank_these(view: View, moves: Sequence[Move], deals: int, seed: int) -> "Ranking":
    trial = Trial(view, shipped().quick, seed, record=True)
    trial.play(list(dict.fromkeys(moves)), deals)
    return Ranking(view, trial)


class Ranking:
    """By the chance of winning, or by points once the game is all but decided. Ties keep their order."""

    def __init__(self, view: View, trial: Trial) -> None:
        self.view, self.known = view, Knowledge(view)
        self.best, self.by_points = leader(trial)
        self.outcomes = {
            move: Outcomes(view, rows, trial.lines(move)) for move, rows in trial.playouts.items()
        }
        self.gaps = {move: Gap.between(trial, self.best, move, self.by_points) for move in self.outcomes}

    def compare(self, move: Move, best: Move | None = None) -> Comparison:
        best = self.best if best is None else best
        in_points = self.by_points and not self.gaps[move].costs_chances()
        return Comparison(self.known, move, best, self.outcomes[move], self.outcomes[best], in_points)

    @cached_property
    def options(self) -> list[Option]:
        """The best first."""
        others = [self._option(move) for move in self.outcomes if move != self.best]
        best = self._option(self.best)

        def behind(option: Option) -> tuple[float, float]:
            lost = best["win"] - option["win"]
            return 0 if self.by_points and lost < EQUAL_CHANCES else lost, -option["points"]

        return [best, *sorted(others, key=behind)]

    def count(self) -> Count | None:
        """Of the hand, where the best choice is to bid for tricks."""
        counted = self.view.ask is Ask.BID and not is_nil(self.view, self.best)
        return count_hand(self.known, self.outcomes[self.best]) if counted else None

    def _option(self, move: Move) -> Option:
        view, gap, pair = self.view, self.gaps[move], self.compare(move)
        assert view.ask is not None
        equals = self.known.equals(move) if view.ask is Ask.PLAY else [move]
        is_bid = view.ask is Ask.BID or (view.ask is Ask.BLIND and move)
        win, points = self._shown(move)
        return Option(
            move=move_json(view.ask, move),
            equals=[move_json(view.ask, equal) for equal in equals if equal == move or equal in view.legal],
            win=win,
            error=round(gap.win.error, 4),
            points=points,
            as_good=gap.is_small and not _throws_a_bid_away(pair),
            worse=gap.is_worse(),
            makes=percent(makes(view, move, pair.worse)) / 100 if is_bid else None,
            reason=reason_against(pair, self._cost(pair)) if gap.is_worse() else None,
        )

    def _shown(self, move: Move) -> tuple[float, float]:
        """Rounded as the player sees it, and never ahead of the best on what they are ranked by."""
        best, gap = self.outcomes[self.best], self.gaps[move]
        lost_win = gap.win.mean if self.by_points else max(gap.win.mean, 0)
        lost_points = (
            max(gap.points.mean, 0) if self.by_points and lost_win < EQUAL_CHANCES else gap.points.mean
        )
        win = round(float(best.win.mean()), 3) - round(lost_win, 3)
        return round(min(max(win, 0.0), 1.0), 3), round(round(float(best.points.mean()), 1) - lost_points, 1)

    def _cost(self, pair: Comparison) -> Reason:
        (win, points), (best_win, best_points) = self._shown(pair.move), self._shown(self.best)
        if pair.in_points:
            return Reason(code="points", values={"points": round(best_points - points, 1)})
        return Reason(
            code="chances", values={"worse": round(100 * win, 1), "better": round(100 * best_win, 1)}
        )


def _throws_a_bid_away(pair: Comparison) -> bool:
    """Whether it ends all hope of a nil or of the contract, however little the game may hang on that."""
    view = pair.known.view
    nils = (methodcaller("takes_none", seat) for seat in view.live_nils() if seat in pair.known.own_side)
    facts = [*nils, methodcaller("made", view.side)] if view.ask in (Ask.PLAY, Ask.PASS) else []
    return pair.move != pair.best and any(
        fact(pair.better).any() and not fact(pair.worse).any() for fact in facts
    )
