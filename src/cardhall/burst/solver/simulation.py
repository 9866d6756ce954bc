"""Many games at once, flip by flip, as arrays by seat and game. The seats of a game share its flips."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cardhall.burst.rules.ruleset import Ruleset
from cardhall.burst.solver.challenge import BUST, EQUAL, STILL_IN, Prizes, Sweep
from cardhall.burst.solver.duel import Duel, duel_goes, ending_count, ending_of
from cardhall.burst.solver.plan import NO_BAR, RoundPlan, dealers_cards
from cardhall.burst.solver.positions import Bools, Floats, Ints
from cardhall.burst.solver.values import Solution


class Style(NamedTuple):
    """How a player departs from best play."""

    bust_penalty: float = 0
    """How much worse than it is a bust feels, as a share of the score that a round brings."""
    bias: Floats | None = None
    """Added to each position's worth when buying, in every round but the last."""
    to_win: bool = False
    """Stops as `duel` says. Only for the first of two seats."""


class Deal(NamedTuple):
    """All the chance in some games."""

    roles: Ints
    """By seat and game."""
    shuffles: list[Ints]
    """By round, game and place in the deck, the card."""


@dataclass
class Played:
    """Each is by seat and game."""

    held: Ints
    busts: Ints
    tops: Ints
    """The rounds in which the top bonus was won."""

    def scores(self, solution: Solution) -> Ints:
        return solution.positions.score[self.held]

    def standing(self, solution: Solution) -> Ints:
        """Higher wins, and equal is shared."""
        return self.scores(solution) * (solution.rules.rounds + 1) - self.busts


def deal(rules: Ruleset, seats: int, games: int, seed: int) -> Deal:
    random = np.random.default_rng(seed)

    def shuffled(items: Sequence[int]) -> Ints:
        return random.permuted(np.tile(items, (games, 1)), axis=1)

    shuffles = [shuffled(rules.deck_in(number)) for number in range(1, rules.rounds + 1)]
    draws = [shuffled(range(len(rules.starts))) for _ in range(0, seats, len(rules.starts))]
    return Deal(np.hstack(draws).T[:seats], shuffles)


def play(solution: Solution, styles: Sequence[Style], seated: Ints, dealt: Deal) -> Played:
    """With secret choices. `seated` gives the style in each seat of each game, and -1 for an empty seat."""
    played = Played(solution.positions.starts[dealt.roles], np.zeros_like(seated), np.zeros_like(seated))
    for number, cards in enumerate(dealt.shuffles, 1):
        plans = [solution.plan(number), *(_plan_of(solution, number, style) for style in styles)]
        for card, _ in dealers_cards(solution.rules, number):
            games = slice(None) if card is None else np.flatnonzero(cards[:, 0] == card)
            some = Played(played.held[:, games], played.busts[:, games], played.tops[:, games])
            if some.held.size:
                against = [plan.against(card) for plan in plans]
                _Round(solution, against, styles, seated[:, games], some).play(
                    cards[games, card is not None :]
                )
                played.held[:, games], played.busts[:, games], played.tops[:, games] = (
                    some.held,
                    some.busts,
                    some.tops,
                )
    return played


def _plan_of(solution: Solution, number: int, style: Style) -> RoundPlan:
    if style.bias is None or number == solution.rules.rounds:
        return solution.plan(number)
    worth = solution.worth[number]
    return RoundPlan(solution.positions, number, worth, worth + style.bias)


class _Round:
    def __init__(
        self,
        solution: Solution,
        plans: Sequence[RoundPlan],
        styles: Sequence[Style],
        seated: Ints,
        played: Played,
    ) -> None:
        """`plans` are best play's, and then each style's."""
        self.solution, self.styles, self.seated, self.played = solution, styles, seated, played
        self.plan, *self.plans = plans
        self.outcome = np.where(seated < 0, BUST, STILL_IN)
        self.insured = np.zeros(seated.shape, bool)

    def play(self, cards: Ints) -> None:
        positions, held, outcome = self.solution.positions, self.played.held, self.outcome
        limits, sums, path = positions.limit[held], cards.cumsum(axis=1), self.plan.flip_sets.numbers(cards)
        highs = sums + np.logical_or.accumulate(cards == 1, axis=1) * max(0, self.solution.rules.high_ace - 1)
        duels = self._duels(path) if any(style.to_win for style in self.styles) else None
        total = np.zeros_like(limits)
        for flip, (low, high) in enumerate(zip(sums.T, highs.T, strict=True)):
            before, total = total, np.where(high <= limits, high, low)
            bust = (outcome == STILL_IN) & (total > limits)
            asked = bust & (positions.tokens[held] > 0) & (flip > 0)
            outcome[bust & ~asked] = BUST
            if flip == len(sums.T) - 1:
                np.copyto(outcome, total, where=(outcome == STILL_IN) & ~bust)
            if asked.any():
                self._insure(asked, before)
            if not (still_in := outcome == STILL_IN).any():
                break
            goes, peeks = self._calls(still_in, path[:, flip], path[:, flip + 1], total)
            held[peeks] = positions.peeked[held[peeks]]
            if duels is not None:
                rival = ending_of(self.plan, outcome[1], self.insured[1])
                goes[0] = np.where(peeks[0], goes[0], duels[np.arange(len(rival)), flip, rival])
            np.copyto(outcome, total, where=still_in & ~goes)
        self._spend()

    def _bars(self) -> Ints:
        """What each seat must pass for the top bonus, which is certain only once all the others are out."""
        if not self.solution.rules.top_bonus or len(self.seated) == 1:
            return np.broadcast_to(NO_BAR, self.seated.shape)
        stops = np.where(self.outcome == STILL_IN, NO_BAR, self.outcome)
        highest, second = np.zeros((2, stops.shape[1]), np.intp)
        for stop in stops:
            highest, second = np.maximum(highest, stop), np.maximum(second, np.minimum(highest, stop))
        return np.where(stops == highest, second, highest)

    def _insure(self, asked: Bools, before: Ints) -> None:
        held, totals = self.played.held, before[asked]
        claims = self.insured[asked] = self.plan.claims(totals, held[asked], self._bars()[asked])
        self.outcome[asked] = np.where(claims, totals, BUST)
        held[asked] += claims

    def _calls(self, asked: Bools, flip_set: Ints, following: Ints, total: Ints) -> tuple[Bools, Bools]:
        """By seat and game, who goes on, and who peeked at `following` first."""
        # Players who differ in nothing but the cards in front of them share a column.
        shape = len(self.styles), self.solution.positions.count, NO_BAR + 1
        keys = np.ravel_multi_index((self.seated[asked], self.played.held[asked], self._bars()[asked]), shape)
        keys, column = np.unique(keys, return_inverse=True)
        style, held, bar = np.unravel_index(keys, shape)
        parts = [
            plan.prizes(
                held[style == index], None, bar[style == index], each.bust_penalty * self.solution.stake
            )
            for index, (each, plan) in enumerate(zip(self.styles, self.plans, strict=True))
        ]
        flip_sets, prizes, totals = self.plan.flip_sets, _side_by_side(parts), total[asked]
        rows, next_rows = (np.broadcast_to(each, asked.shape)[asked] for each in (flip_set, following))
        going, peeking = np.zeros((2, len(column)), bool)
        for limit, batch in flip_sets.batches(self.solution.positions.limit[held]):
            sweep, (players, within) = (
                flip_sets.sweep(_columns(prizes, batch), limit),
                _in_batch(batch, column),
            )
            going[players] = (
                sweep.worth[rows[players], within] > sweep.prizes.stop[totals[players], within] + EQUAL
            )
            if sweep.peeked and sweep.peeks is not None:
                peeking[players] = looks = sweep.peeks[rows[players], within]
                players, within = players[looks], within[looks]
                going[players] = _goes_knowing(sweep.peeked, totals[players], next_rows[players], within)
        goes, peeks = np.zeros((2, *asked.shape), bool)
        goes[asked], peeks[asked] = going, peeking
        return goes, peeks

    def _duels(self, path: Ints) -> Bools:
        """By game, flip and the second seat's ending, whether the first seat goes on."""
        plan, limits, busts = self.plan, self.solution.positions.limit, self.played.busts
        pairs = np.vstack([self.played.held, busts[1] - busts[0]])
        (mine, theirs, edge), column = np.unique(pairs, axis=1, return_inverse=True)
        goes = np.zeros((*path.shape, ending_count(plan) + 1), bool)
        for their_limit, some in plan.flip_sets.batches(limits[theirs]):
            for _, part in plan.flip_sets.batches(limits[mine[some]], width=ending_count(plan)):
                batch = some[part]
                duel = Duel(mine[batch], theirs[batch], edge[batch], plan.goes(theirs[batch], their_limit))
                table = duel_goes(self.solution, plan, duel)
                games, within = _in_batch(batch, column.ravel())
                goes[games] = table[np.minimum(path[games], len(table) - 1), :, within[:, None]]
        return goes

    def _spend(self) -> None:
        played, bars = self.played, self._bars()
        points = self.plan.points(self.outcome, played.held, bars)
        for index, plan in enumerate(self.plans):
            own = self.seated == index
            played.held[own] = plan.buy(points[own], played.held[own])
        played.busts += self.outcome == BUST
        played.tops += self.outcome > bars


def _side_by_side(parts: Sequence[Prizes]) -> Prizes:
    stop, overshoot = np.hstack([part.stop for part in parts]), np.hstack([part.overshoot for part in parts])
    if not any(part.peeked for part in parts):
        return Prizes(stop, overshoot)
    may_peek = [
        np.zeros(part.stop.shape[1], bool) if part.may_peek is None else part.may_peek for part in parts
    ]
    return Prizes(
        stop, overshoot, _side_by_side([part.peeked or part for part in parts]), np.hstack(may_peek)
    )


def _columns(prizes: Prizes, batch: Ints) -> Prizes:
    some = Prizes(prizes.stop[:, batch], prizes.overshoot[:, batch])
    if prizes.peeked and prizes.may_peek is not None and prizes.may_peek[batch].any():
        return some._replace(peeked=_columns(prizes.peeked, batch), may_peek=prizes.may_peek[batch])
    return some


def _goes_knowing(sweep: Sweep, totals: Ints, following: Ints, columns: Ints) -> Bools:
    reach = len(sweep.worth) - 1
    safe, overshoot = (
        sweep.worth[np.minimum(following, reach), columns],
        sweep.prizes.overshoot[totals, columns],
    )
    goes: Bools = np.where(following < reach, safe, overshoot) > sweep.prizes.stop[totals, columns] + EQUAL
    return goes


def _in_batch(batch: Ints, column: Ints) -> tuple[Ints, Ints]:
    """Those whose column is in the batch, and where in the batch each one's is."""
    places = np.full(column.max() + 1, -1)
    places[batch] = np.arange(len(batch))
    members = np.flatnonzero(places[column] >= 0)
    return members, places[column[members]]
