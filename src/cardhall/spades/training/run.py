"""A training run in a folder. Its weights and its learning curve are all that resuming needs."""

import csv
from collections.abc import Callable, Iterator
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
from cardhall.spades.training.lockstep import Players
from cardhall.spades.training.machines import Machine
from cardhall.spades.training.measure import against, fit_odds
from cardhall.spades.training.model import ACTOR_SIZES, CRITIC_SIZES, IMITATION_SIZES, untrained, widened
from cardhall.spades.training.pupil import Pupil
from cardhall.spades.training.selfplay import SelfPlay

WEIGHTS, CURVE = "weights.npz", "curve.csv"
REPORTS, MOST_UNSAVED = 50, 100
"""A run is saved this many times, and at least once in so many hands at each table."""

REPORTS_PER_FIT = 10

COPIED_DECISIONS = 3_000_000
"""With a tenth as many, the imitation gets one bid in six wrong, and the actor learns to exploit that."""

IMITATION_ACTIVE = (72, 32)

CRITIC_ONLY_HANDS = 500_000
"""The actor waits this long for a critic worth listening to."""

WIDE = (1024, 512, 512)

Point = dict[str, float]
Progress = Callable[[float, float], None]


@contextmanager
def _without_denormals() -> Iterator[None]:
    """The momentum of an unused weight decays into them, and they are slow."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@_without_denormals()
def train(
    folder: Path,
    hands: int,
    seed: int,
    machine: Machine,
    progress: Progress,
    report: Callable[[Point], None],
    wide: bool = False,
    teacher: Network | None = None,
) -> Point:
    """Trains until `hands` hands have been played in all, going on from the folder's run or weights, if any.

    With a `teacher` it learns to copy that, and not from how the hands turn out.
    """
    torch.manual_seed(seed)
    curve = _read_curve(folder)
    copied = min(hands + 100, COPIED_DECISIONS)
    if curve or (folder / WEIGHTS).exists():
        network = Network.load(folder / WEIGHTS)
    else:
        network = _copy_of_casual(copied // 2, seed, machine, progress)
    if not len(network.styles):
        examples = watch(any_player, copied, seed, progress)
        imitation, styles = imitate(IMITATION_SIZES, examples, machine, IMITATION_ACTIVE)
        network = replace(network, imitation=imitation, styles=styles)
    if wide:
        network = replace(network, actor=widened(network.actor, WIDE), critic=widened(network.critic, WIDE))

    def save(played: int) -> None:
        deals = min(hands // 100 + 1, machine.tables)
        curve.append({"hands": played} | against(network, network.imitation, Rules(), deals, machine))
        with _replacing(folder / WEIGHTS) as draft:
            network.save(draft)
        with _replacing(folder / CURVE) as draft:
            _write_curve(draft, curve)
        report(curve[-1])

    if not curve:
        save(0)
    played = int(curve[-1]["hands"])
    selfplay = SelfPlay(machine, len(network.styles), seed + played)
    actor_from = min(CRITIC_ONLY_HANDS / hands, 0.1)
    learner = Pupil(network, teacher, machine) if teacher else Learner(network, machine, actor_from)
    while played < hands:
        players, tables = Players(network, machine), min(machine.tables, hands - played)
        learner.learn(players, selfplay.play(players, tables), selfplay.generator, played / hands)
        network, played = learner.update(network), played + tables
        progress(played, hands)
        if played >= min(curve[-1]["hands"] + min(hands / REPORTS, MOST_UNSAVED * machine.tables), hands):
            if len(curve) % REPORTS_PER_FIT == 0 and not teacher:
                games = min(hands // 1000 + 1, 1500)
                network = replace(network, odds=fit_odds(network, games, seed + played, machine))
            save(played)
    return curve[-1]


def _copy_of_casual(decisions: int, seed: int, machine: Machine, progress: Progress) -> Network:
    examples = watch(partial(level_player, "casual"), decisions, seed, progress)
    actor, styles = imitate(ACTOR_SIZES, examples, machine)
    return Network(actor, untrained(CRITIC_SIZES), actor, styles[:0], np.array(FIRST_GUESS))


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
