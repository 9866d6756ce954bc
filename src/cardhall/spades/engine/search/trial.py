"""Tries choices on the same deals, chain after chain, and says how sure the gaps between them are."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import cycle, islice, pairwise
from math import ceil
from typing import NamedTuple

import numpy as np

from cardhall.spades.engine import Array, layout
from cardhall.spades.engine.chance import new_generator
from cardhall.spades.engine.lines import Players, new_junctions
from cardhall.spades.engine.network import Network
from cardhall.spades.engine.numbering import numbering
from cardhall.spades.engine.policy import new_scratch, packed
from cardhall.spades.engine.search.evidence import gather, piles_of
from cardhall.spades.engine.search.likelihood import Reading
from cardhall.spades.engine.search.playouts import WORTH, Playouts, play_out
from cardhall.spades.engine.search.record import Lines, completed
from cardhall.spades.engine.search.sampling import sample_deals
from cardhall.spades.engine.search.styles import read_seats
from cardhall.spades.engine.state import state_of
from cardhall.spades.rules import Move, View

CHAIN, CHAINS = 12, 6
"""Deals taken at each visit to a chain, and how many chains take turns. A chain fits better with time."""

SCEPTIC, SCEPTICISM = 2, 0.3
"""This chain gives the evidence this much weight, so no contract is staked on reading a person."""

STYLE_SOFTNESS = 0.6
"""In a playout the imitation draws its moves, since nobody is sure to make the likeliest."""

PRUNE_Z, PRUNE_MARGIN = 1.5, 0.3
"""A choice stays in while this many standard errors of luck would put it more than these points ahead."""


class Budget(NamedTuple):
    """Every choice is played out on `least` deals, and those still in the running on up to `most`.

    Both are whole visits to a chain.
    """

    least: int
    most: int
    horizon: int = 0
    """If not 0, the critic judges each line after this many tricks, and only `WORTH` is measured."""


class Difference(NamedTuple):
    mean: float
    error: float
    """The standard error."""


class Trial:
    """Choices played out on one sequence of deals, each as far along it as has been asked for."""

    def __init__(
        self, view: View, network: Network, seed: int, horizon: int = 0, record: bool = False
    ) -> None:
        self._view, self._record = view, record
        search = prepare_playouts(state_of(view), view.side, network, horizon, seed)
        gates, odds = read_seats(view, network, seed)
        self._search = search._replace(players=search.players._replace(gates=gates))
        self._chains, self._visits = sampled_chains(view, self._search, odds), list[Array]()
        self._records = defaultdict[Move, list[Lines]](list)
        self.playouts: dict[Move, Array] = {}
        """For each choice, its results by deal and measure."""

    def deals(self, move: Move) -> int:
        return len(self.playouts.get(move, ()))

    def sample(self, deals: int) -> list[Array]:
        """Each visit's deals, after drawing any that so many need."""
        self._visits += islice(self._chains, max(ceil(deals / CHAIN) - len(self._visits), 0))
        return self._visits

    def play(self, moves: Sequence[Move], deals: int) -> None:
        """Brings each of these up to so many deals, in whole visits to a chain."""
        self.sample(deals)
        marks = sorted({min(self.deals(move), deals) for move in moves} | {deals})
        for first, last in pairwise(marks):
            behind = [move for move in moves if self.deals(move) == first]
            self._play(behind, np.concatenate(self._visits[first // CHAIN : ceil(last / CHAIN)]))

    def gain(self, move: Move, over: Move, column: int = WORTH) -> Difference:
        """How much better one choice did than another, on the deals that they share."""
        shared = min(self.deals(move), self.deals(over))
        return estimate(self.playouts[move][:shared, column] - self.playouts[over][:shared, column])

    def lines(self, move: Move) -> Lines:
        """The same deals in full, if they were recorded."""
        return completed(self._view, self._records[move])

    def _play(self, moves: Sequence[Move], deals: Array) -> None:
        view, places = self._view, numbering(self._view.rules)
        # A chain often stays where it is, and the same deal would be played in the same way.
        is_new = np.append(True, (deals[1:] != deals[:-1]).any(axis=(1, 2)))
        rows, steps = is_new.cumsum() - 1, np.array([places.steps_of(view.ask, move) for move in moves])
        lines = Lines.empty(self._record * len(moves) * int(is_new.sum()), view)
        results = play_out(self._search, steps, deals[is_new], lines)[rows]
        for place, move in enumerate(moves):
            self.playouts[move] = np.concatenate([self.playouts.get(move, results[:0, 0]), results[:, place]])
            if self._record:
                self._records[move].append(Lines(*(part[rows * len(moves) + place] for part in lines)))


def estimate(samples: Array) -> Difference:
    """Deals from one chain are alike, so the error is also taken between visits and between chains.

    The largest of the three is kept.
    """
    # Sums and products, since numpy's own means take several times as long over so few numbers.
    mean = samples.sum() / len(samples)
    deals = samples - mean
    visits = deals.reshape(-1, CHAIN).sum(axis=1) / CHAIN
    of_chain = np.arange(len(visits)) % CHAINS
    chains = np.bincount(of_chain, visits) / np.bincount(of_chain)
    chains -= chains.sum() / len(chains)
    variance = max(each @ each / len(each) / max(len(each) - 1, 1) for each in (deals, visits, chains))
    return Difference(float(mean), float(variance**0.5))


def prepare_playouts(start: list[int], side: int, network: Network, horizon: int, seed: int) -> Playouts:
    actor, imitation, critic = packed(network)
    return Playouts(
        np.array(start),
        side,
        Players.alike((actor, imitation)),
        np.array([0, STYLE_SOFTNESS]),
        critic,
        network.odds,
        horizon,
        new_scratch(actor, imitation, critic),
        new_junctions(),
        new_generator(seed),
    )


def sampled_chains(view: View, search: Playouts, odds: Array) -> Iterator[Array]:
    """`CHAIN` deals from each chain in turn, without end, as `sample_deals` gives them."""
    evidence, piles = gather(view), piles_of(view)
    trusting, sceptical = (
        Reading.of(
            evidence._replace(weights=trust * evidence.weights), search.players, trust * odds, search.scratch
        )
        for trust in (1, SCEPTICISM)
    )
    cards, models = (np.zeros((CHAINS, size), np.int64) for size in (len(piles.seat), layout.MOST_SEATS))
    for chain in cycle(range(CHAINS)):
        reading = sceptical if chain == SCEPTIC else trusting
        yield sample_deals(reading, piles, cards[chain], models[chain], view.seat, CHAIN, search.generator)


def run_trial(
    view: View,
    network: Network,
    required_z: Mapping[Move, float],
    budget: Budget,
    seed: int,
    costs: Mapping[Move, float] | None = None,
) -> Trial:
    """Tries each key of `required_z`, whose value is how many standard errors the choice starts behind.

    A choice that can hardly come out on top any more is dropped. `costs` are points to take off its worth.
    """
    trial, running = Trial(view, network, seed, budget.horizon), list(required_z)
    for done in [*range(budget.least, budget.most, 2 * CHAIN), budget.most]:
        before = trial.deals(running[0])
        trial.play(running, done)
        for move in running:
            trial.playouts[move][before:, WORTH] -= costs.get(move, 0) if costs else 0
        leader = max(running, key=lambda move: trial.playouts[move][:, WORTH].sum())
        running = [move for move in running if _survives(trial, move, leader, required_z)]
        if len(running) == 1:
            break
    return trial


def _survives(trial: Trial, move: Move, leader: Move, required_z: Mapping[Move, float]) -> bool:
    if move == leader:
        return True
    gain = trial.gain(move, leader)
    return gain.mean + (PRUNE_Z + required_z[leader] - required_z[move]) * gain.error > PRUNE_MARGIN
