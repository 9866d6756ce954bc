"""A training run in a folder. Its weights and its learning curve are all that resuming needs."""

import csv
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import torch

from cardhall.i18n import Refusal
from cardhall.spades.engine.network import Network
from cardhall.spades.engine.odds import FIRST_GUESS
from cardhall.spades.rules import Rules
from cardhall.spades.training.family import any_player, level_player
from cardhall.spades.training.imitation import imitate, watch
from cardhall.spades.training.learner import Learner
from cardhall.spades.training.measure import against, fit_odds
from cardhall.spades.training.model import (
    ACTOR_SIZES,
    CRITIC_SIZES,
    IMITATION_SIZES,
    UNDERSTUDY_SIZES,
    Perceptron,
)
from cardhall.spades.training.selfplay import SelfPlay

WEIGHTS, CURVE = "weights.npz", "curve.csv"
REPORTS, MOST_UNSAVED = 50, 200_000
"""A run is saved this many times, and at least once in so many hands."""

REPORTS_PER_FIT = 5
HANDS_PER_SEATING = 2000
"""Self-play uses the running means of the weights, which move too slowly to pack at every step."""

COPIED_DECISIONS = 3_000_000
"""With a tenth as many, the imitation gets one bid in six wrong, and the actor learns to exploit that."""

CRITIC_ONLY_HANDS = 500_000
"""The actor waits this long for a critic worth listening to."""

Point = dict[str, float]


def _use_one_fast_core() -> None:
    torch.set_num_threads(1)
    # The momentum of an unused weight decays into denormal numbers, which are slow.
    torch.set_flush_denormal(True)


def train(
    folder: Path,
    hands: int,
    seed: int,
    progress: Callable[[float, float], None],
    report: Callable[[Point], None],
    workers: int = 1,
) -> Point:
    """Trains until `hands` hands have been played in all, going on from the folder's run or weights, if any.

    Each worker is a thread. Only with one does the seed fix the result.
    """
    torch.manual_seed(seed)
    torch.set_num_threads(workers)
    curve = _read_curve(folder)
    copied = min(hands + 100, COPIED_DECISIONS)
    if curve or (folder / WEIGHTS).exists():
        network = Network.load(folder / WEIGHTS)
    else:
        network = _copy_of_casual(copied // 2, seed, progress)
    learner = Learner(network if len(network.styles) else _with_styles(network, copied, seed, progress))

    def save(played: int) -> None:
        curve.append(
            {"hands": played}
            | against(learner.network(), learner.imitation, Rules(), min(hands // 100 + 1, 3000))
        )
        with _replacing(folder / WEIGHTS) as draft:
            learner.network().save(draft)
        with _replacing(folder / CURVE) as draft:
            _write_curve(draft, curve)
        report(curve[-1])

    if not curve:
        save(0)
    played = int(curve[-1]["hands"])
    tables = [SelfPlay(seed + played + worker) for worker in range(workers)]
    with ThreadPoolExecutor(workers, initializer=_use_one_fast_core) as pool:
        while played < hands:
            turn = min(workers * HANDS_PER_SEATING, hands - played)
            shares = [(turn + worker) // workers for worker in range(workers)]
            list(pool.map(partial(_practise, learner, played, hands), tables, shares))
            played += turn
            progress(played, hands)
            if played >= min(curve[-1]["hands"] + min(hands / REPORTS, MOST_UNSAVED), hands):
                if len(curve) % REPORTS_PER_FIT == 0:
                    learner.odds = fit_odds(learner.network(), min(hands // 1000 + 1, 1500), seed + played)
                save(played)
    return curve[-1]


def _practise(learner: Learner, played: int, hands: int, selfplay: SelfPlay, share: int) -> None:
    trials = played >= min(CRITIC_ONLY_HANDS, hands / 10)
    for batch in selfplay.batches(learner.network(), share, trials):
        learner.step(batch, played / hands)


def _copy_of_casual(decisions: int, seed: int, progress: Callable[[float, float], None]) -> Network:
    actor, styles = imitate(
        ACTOR_SIZES, watch(partial(level_player, "casual"), decisions, seed, progress), seed
    )
    judge, understudy = (Perceptron.untrained(sizes).arrays() for sizes in (CRITIC_SIZES, UNDERSTUDY_SIZES))
    return Network(actor, judge, actor, styles[:0], np.array(FIRST_GUESS), understudy)


def _with_styles(
    network: Network, decisions: int, seed: int, progress: Callable[[float, float], None]
) -> Network:
    """With a new imitation, of the whole family of players."""
    imitation, styles = imitate(IMITATION_SIZES, watch(any_player, decisions, seed, progress), seed)
    return replace(network, imitation=imitation, styles=styles)


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """A draft that takes the file's place once it is whole, so that a run may be stopped at any moment."""
    draft = path.with_stem(f"{path.stem}-draft")
    yield draft
    draft.replace(path)


def _read_curve(folder: Path) -> list[Point]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / CURVE).touch()
        with (folder / CURVE).open(newline="") as file:
            rows = list(csv.DictReader(file))
        curve = [{name: float(row[name]) for name in row} | {"hands": int(row["hands"])} for row in rows]
    except OSError as error:
        raise Refusal("unwritable_file", path=folder, cause=error.strerror) from error
    except (ValueError, TypeError, KeyError, csv.Error) as error:
        raise Refusal("bad_checkpoint", path=folder / CURVE) from error
    return curve


def _write_curve(path: Path, curve: list[Point]) -> None:
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(curve[-1]), lineterminator="\n")
        writer.writeheader()
        writer.writerows({name: round(value, 3) for name, value in point.items()} for point in curve)
