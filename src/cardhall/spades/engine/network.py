"""The trained network as a file, and its forward pass in numpy."""

import zlib
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any, TypeAlias
from zipfile import BadZipFile

import numpy as np

from cardhall.i18n import Refusal
from cardhall.spades.engine import Array, State, critic, inputs, layout
from cardhall.spades.engine.choices import MORE_BLIND, MOST_CHOICES, OUTPUTS, list_choices
from cardhall.spades.engine.features import encode
from cardhall.spades.engine.odds import FIRST_GUESS, SET_RATE, WITHOUT_NIL

SHIPPED = Path(__file__).with_name("weights.npz")
PARTS = ("actor", "critic", "imitation", "understudy")

WIDEST = 4096
"""The most units in a layer whose sums are sure to fit the integers of `products.py`."""

POINTS_PER_SCORE = (4.0, 2.0, 0.6, 0.3)
"""By phase (blind, bid, pass, play): what a small gap between two moves' scores stands for."""

WIDE_GAP = 4.5
"""A gap this wide stands for twice as much again, so the actor spends little on telling bad from worse."""

Matrices: TypeAlias = tuple[Array, ...]
"""One matrix a layer, its biases the last row."""


@dataclass(frozen=True, eq=False)
class Network:
    """All that is learnt. Outputs past those that play needs are training's forecasts."""

    actor: Matrices
    """Scores moves, from what one seat may know."""
    critic: Matrices
    """Judges a position between tricks, from every hand."""
    imitation: Matrices
    """A small copy of many players, which stands for anyone who does not play like the actor."""
    styles: Array
    """A row for each way in which those players differ: what it adds to the last hidden layer's gates."""
    odds: Array
    """The constants of `engine.odds`."""
    understudy: Matrices = ()
    """A small copy of the actor, if there is one."""

    @cached_property
    def quick(self) -> "Network":
        """With the understudy as the actor, for a search that plays every line to the last trick."""
        return replace(self, actor=self.understudy) if self.understudy else self

    @classmethod
    def load(cls, path: Path) -> "Network":
        try:
            with np.load(path) as saved:
                # Files of the first layout did not say so.
                version = int(saved.get("layout", 1))
                actor, judge, imitation, understudy = (_read(saved, name) for name in PARTS)
                # The second layout's imitation was of one player.
                styles = saved["styles"] if version > 2 else np.zeros((0, 0))
                odds = saved["odds"].astype(np.float64)
                network = cls(actor, judge, imitation, styles.astype(np.float32), odds, understudy)
        except OSError as error:
            raise Refusal("unreadable_file", path=path, cause=error.strerror) from error
        except (ValueError, TypeError, KeyError, EOFError, BadZipFile, zlib.error) as error:
            raise Refusal("bad_weights", path=path) from error
        if version not in (2, inputs.LAYOUT_VERSION):
            raise Refusal("weights_layout", path=path, found=version, known=inputs.LAYOUT_VERSION)
        if version == 2:
            network = _from_layout_2(network, path)
        if not network._is_sound():
            raise Refusal("bad_weights", path=path)
        return network

    def _is_sound(self) -> bool:
        """Compiled code checks no bounds, so it must never be given layers that do not fit together."""
        return (
            _fit(self.actor, inputs.SIZE, OUTPUTS)
            and (not self.understudy or _fit(self.understudy, inputs.SIZE, OUTPUTS))
            and _fit(self.critic, critic.SIZE, layout.ROLES)
            and _fit(self.imitation, inputs.SIZE, OUTPUTS)
            and self.styles.shape[1:] == (len(self.imitation[-1]) - 1,)
            and bool(np.isfinite(self.styles).all())
            and self.odds.shape == np.shape(FIRST_GUESS)
            and bool((np.isfinite(self.odds) & (self.odds > 0)).all())
        )

    def save(self, path: Path) -> None:
        """Weights are stored as bfloat16: the top 16 bits of each float32, rounded."""
        arrays: dict[str, Any] = {
            f"{name}_{depth}": (matrix.view(np.uint32) + 0x8000 >> 16).astype(np.uint16)
            for name in PARTS
            for depth, matrix in enumerate(getattr(self, name))
        }
        np.savez_compressed(path, **arrays, styles=self.styles, odds=self.odds, layout=inputs.LAYOUT_VERSION)

    def gates(self, style: Array) -> Array:
        """What each of the imitation's last hidden units is multiplied by, so that it plays in this style.

        A style has a number for each row of `styles`. Over the players copied, each is a standard normal.
        """
        return np.asarray(1 + style @ self.styles, np.float32)

    def log_chances(self, state: State, moves: int) -> dict[int, float]:
        """The log-probability of each move that has a bit in `moves`."""
        units = np.zeros(inputs.SIZE, np.float32)
        encode(state, units)
        for depth, matrix in enumerate(self.actor):
            units = (np.maximum(units, 0) if depth else units) @ matrix[:-1] + matrix[-1]
        choices = np.zeros((MOST_CHOICES, 4), np.int64)
        choices = choices[: list_choices(state, moves, choices)]
        scores = units[choices[:, 1:]].sum(axis=1)
        return dict(zip(choices[:, 0].tolist(), (scores - np.logaddexp.reduce(scores)).tolist(), strict=True))


def points_between(gap: Any, points_per_score: Any) -> Any:
    """What the actor is trained to mean by a gap between two moves' scores. It takes numbers or tensors."""
    return points_per_score * gap * (1 + (gap / WIDE_GAP) ** 2)


def _from_layout_2(old: Network, path: Path) -> Network:
    """The new inputs count for nothing, and each larger blind contract starts out less liked."""
    old_inputs, added = inputs.TEN_SET, inputs.SIZE - inputs.TEN_SET
    fits = _fit(old.actor, old_inputs, MORE_BLIND) and _fit(old.imitation, old_inputs, MORE_BLIND)
    if not (fits and _fit(old.critic, critic.SIZE - added, layout.ROLES) and old.odds.shape == (7, SET_RATE)):
        raise Refusal("bad_weights", path=path)

    def with_inputs(matrices: Matrices) -> Matrices:
        return np.insert(matrices[0], [old_inputs] * added, 0, axis=0), *matrices[1:]

    def with_outputs(matrices: Matrices) -> Matrices:
        larger = np.repeat(matrices[-1][:, [MORE_BLIND - 1]], OUTPUTS - MORE_BLIND, axis=1)
        larger[-1] -= 4 * np.arange(1, larger.shape[1] + 1)
        return *matrices[:-1], np.insert(matrices[-1], [MORE_BLIND], larger, axis=1)

    odds = np.array(FIRST_GUESS)
    odds[:, :SET_RATE] = old.odds[[*range(len(old.odds)), WITHOUT_NIL]]
    actor, imitation = (with_outputs(with_inputs(matrices)) for matrices in (old.actor, old.imitation))
    no_styles = np.zeros((0, len(imitation[-1]) - 1), np.float32)
    return Network(actor, with_inputs(old.critic), imitation, no_styles, odds)


def _read(saved: Any, name: str) -> Matrices:
    layers = [saved[key] for key in saved.files if key.startswith(name)]
    return tuple((layer.astype(np.uint32) << 16).view(np.float32) for layer in layers)


def _fit(matrices: Matrices, width_in: int, least_out: int) -> bool:
    return (
        len(matrices) > 0
        and all(matrix.ndim == 2 and matrix.size and np.isfinite(matrix).all() for matrix in matrices)
        and all(matrix.shape[1] <= WIDEST for matrix in matrices)
        and len(matrices[0]) == width_in + 1
        and all(len(above) == below.shape[1] + 1 for below, above in pairwise(matrices))
        and matrices[-1].shape[1] >= least_out
    )


@cache
def shipped() -> Network:
    return Network.load(SHIPPED)
