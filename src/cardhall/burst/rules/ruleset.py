"""The numbers of a game of Do Not Burst, and what each means. `ruleset_file` builds a checked ruleset.

A player has five amounts, one for each `Effect`. An amount is its start, plus what the player's role adds,
plus the gain of every ticked box with that effect.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from math import prod
from typing import Any, Literal, NamedTuple, Self

from cardhall.i18n import catalogue

VERSION = 1
FACES = {"A": 1, "J": 11, "Q": 12, "K": 13}

Effect = Literal["limit", "bust", "score", "insurance", "peek"]
Theme = Literal["cards", "balloons", "plain"]
Ticks = tuple[int, ...]
"""A number of boxes for each track, in the ruleset's order."""
Text = str | tuple[tuple[str, str], ...]
"""Text for every language, or (language, text) pairs."""

ROLE_KEYS: dict[Effect, str] = {
    "limit": "limit",
    "bust": "bust_points",
    "insurance": "insurance",
    "score": "score",
    "peek": "peek",
}
"""The key by which a role adds to each amount."""


def in_language(text: Text | None, language: str) -> str:
    """Text that lacks the language is given in the one that it has. No text is the empty string."""
    return dict(text).get(language, text[0][1]) if isinstance(text, tuple) else text or ""


class Box(NamedTuple):
    cost: int
    gain: int


@dataclass(frozen=True)
class Track:
    id: str
    effect: Effect
    boxes: tuple[Box, ...]
    name: Text | None = None

    @property
    def costs(self) -> tuple[int, ...]:
        """By the number of boxes ticked, what they cost in all."""
        return tuple(accumulate((box.cost for box in self.boxes), initial=0))

    @property
    def gains(self) -> tuple[int, ...]:
        """By the number of boxes ticked, what they give in all."""
        return tuple(accumulate((box.gain for box in self.boxes), initial=0))

    def label(self, language: str) -> str:
        return in_language(self.name, language) or catalogue(language).get(f"burst.track.{self.id}", self.id)

    def to_json(self) -> dict[str, Any]:
        return _given(id=self.id, name=self.name, effect=self.effect, boxes=[list(box) for box in self.boxes])


@dataclass(frozen=True)
class Role:
    """A different start: each number is added to the player's own."""

    id: str
    name: Text | None = None
    limit: int = 0
    bust_points: int = 0
    insurance: int = 0
    score: int = 0
    peek: int = 0

    def adds(self, effect: Effect) -> int:
        amount: int = getattr(self, ROLE_KEYS[effect])
        return amount

    def label(self, language: str) -> str:
        return in_language(self.name, language) or self.id

    def to_json(self) -> dict[str, Any]:
        return _given(**vars(self))


NO_ROLE = Role("")
"""Everyone's role in a ruleset that has none."""


@dataclass(frozen=True)
class Bonus:
    """Score for a sheet with enough boxes on each of some tracks."""

    needs: tuple[tuple[str, int], ...]
    """Track ids, each with the fewest boxes."""
    score: int
    name: Text | None = None

    def to_json(self) -> dict[str, Any]:
        return _given(name=self.name, needs=dict(self.needs), score=self.score)


class Dealer(NamedTuple):
    """A stop that is higher than the dealer's card plus `adds` earns `bonus` more points."""

    adds: int
    bonus: int


class Grade(NamedTuple):
    lowest: int
    name: Text


@dataclass(frozen=True)
class About:
    """What the sheet and the rules page say of the game. None of it changes play."""

    title: Text | None = None
    designer: Text | None = None
    tagline: Text | None = None
    notes: Text | None = None
    minutes: int | None = None
    age: int | None = None
    grades: tuple[Grade, ...] = ()
    """For solo play, rising in score."""
    theme: Theme | None = None
    """None is drawn as `plain`."""

    def to_json(self) -> dict[str, Any]:
        return _given(**vars(self) | {"grades": [[lowest, _plain(name)] for lowest, name in self.grades]})


@dataclass(frozen=True)
class Ruleset:
    name: str
    rounds: int
    deck: tuple[int, ...]
    limit: int
    bust_points: int
    payout: tuple[tuple[int, int], ...]
    add: tuple[tuple[int, tuple[int, ...]], ...]
    tracks: tuple[Track, ...]
    exact_bonus: int = 0
    top_bonus: int = 0
    bonuses: tuple[Bonus, ...] = ()
    roles: tuple[Role, ...] = ()
    about: About = field(default_factory=About)
    high_ace: int = 0
    dealer: Dealer | None = None

    @property
    def blank(self) -> Ticks:
        return (0,) * len(self.tracks)

    @property
    def full(self) -> Ticks:
        return tuple(len(track.boxes) for track in self.tracks)

    @property
    def starts(self) -> tuple[Role, ...]:
        """Every role that a player can have."""
        return self.roles or (NO_ROLE,)

    @property
    def sheet_count(self) -> int:
        return prod(len(track.boxes) + 1 for track in self.tracks)

    @cached_property
    def most_claims(self) -> int:
        """The most tokens that one player can use in a game. It is 0 in a ruleset with no insurance."""
        return min(self.rounds, self.most("insurance"))

    @cached_property
    def most_peeks(self) -> int:
        """Likewise. A round has fewer choices than cards."""
        return min(self.rounds * len(self.deck_in(self.rounds)), self.most("peek"))

    @property
    def position_count(self) -> int:
        """How many ways a player can stand between rounds: by sheet, role and tokens of each kind used."""
        return self.sheet_count * len(self.starts) * (self.most_claims + 1) * (self.most_peeks + 1)

    @property
    def highest_total(self) -> int:
        """No stop is higher."""
        return min(self.most("limit"), sum(self.deck_in(self.rounds)) + max(0, self.high_ace - 1))

    @property
    def most_points(self) -> int:
        """More points than this buy nothing more in one round."""
        return min(max(self.most_for(self.most("limit")), self.most("bust")), self.cost_of(self.full))

    def most_for(self, total: int) -> int:
        """What a stop earns with every bonus."""
        return self.stop_points(total, total, top=True) + (self.dealer.bonus if self.dealer else 0)

    def label(self, language: str) -> str:
        return catalogue(language).get(f"burst.preset.{self.name}", self.name)

    def added(self, round_number: int) -> tuple[int, ...]:
        return dict(self.add).get(round_number, ())

    def deck_in(self, round_number: int) -> tuple[int, ...]:
        joined = [card for before, cards in self.add if before <= round_number for card in cards]
        return tuple(sorted([*self.deck, *joined]))

    def pays(self, total: int) -> int:
        return next((points for lowest, points in reversed(self.payout) if total >= lowest), 0)

    def total_of(self, flips: Sequence[int], limit: int) -> int:
        """For a player with this limit, who counts one ace high if that keeps within it."""
        high = sum(flips) + self.high_ace - 1
        return high if self.high_ace and 1 in flips and high <= limit else sum(flips)

    def beats_dealer(self, total: int, dealers_card: int | None) -> bool:
        return (
            self.dealer is not None and dealers_card is not None and total > dealers_card + self.dealer.adds
        )

    def stop_points(
        self, total: int, limit: int, *, top: bool = False, dealers_card: int | None = None
    ) -> int:
        """All that a stop earns. `top` is for the one stop that is higher than every other."""
        points = self.pays(total) + self.exact_bonus * (total == limit) + self.top_bonus * top
        return points + (self.dealer.bonus if self.dealer and self.beats_dealer(total, dealers_card) else 0)

    def start_of(self, effect: Effect, role: Role = NO_ROLE) -> int:
        return {"limit": self.limit, "bust": self.bust_points}.get(effect, 0) + role.adds(effect)

    def amount(self, effect: Effect, ticks: Ticks, role: Role = NO_ROLE) -> int:
        ticked = zip(self.tracks, ticks, strict=True)
        gained = (
            box.gain for track, count in ticked if track.effect == effect for box in track.boxes[:count]
        )
        return self.start_of(effect, role) + sum(gained)

    def most(self, effect: Effect) -> int:
        return max(self.amount(effect, self.full, role) for role in self.starts)

    def score_of(self, ticks: Ticks, role: Role = NO_ROLE) -> int:
        return self.amount("score", ticks, role) + sum(bonus.score for bonus in self.bonuses_of(ticks))

    def needs(self, bonus: Bonus) -> Ticks:
        """The least sheet that earns the bonus."""
        return tuple(dict(bonus.needs).get(track.id, 0) for track in self.tracks)

    def bonuses_of(self, ticks: Ticks) -> tuple[Bonus, ...]:
        return tuple(
            bonus
            for bonus in self.bonuses
            if all(count >= least for count, least in zip(ticks, self.needs(bonus), strict=True))
        )

    def bonus_label(self, bonus: Bonus, language: str) -> str:
        """Its name, or else what it needs."""
        needs = zip(self.tracks, self.needs(bonus), strict=True)
        return in_language(bonus.name, language) or " + ".join(
            f"{track.label(language)} ×{count}" for track, count in needs if count
        )

    def cost_of(self, ticks: Ticks) -> int:
        return sum(
            box.cost for track, count in zip(self.tracks, ticks, strict=True) for box in track.boxes[:count]
        )

    def by_track(self, bought: Iterable[int]) -> dict[str, int]:
        """A purchase as a move names it, such as `{"limit": 1}`."""
        return {track.id: count for track, count in zip(self.tracks, bought, strict=True) if count}

    def without(self, *track_ids: str) -> Self:
        """With these tracks banned, and so with no bonus that needs one."""
        return replace(
            self,
            tracks=tuple(track for track in self.tracks if track.id not in track_ids),
            bonuses=tuple(bonus for bonus in self.bonuses if dict(bonus.needs).keys().isdisjoint(track_ids)),
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "version": VERSION,
            "name": self.name,
            **self.about.to_json(),
            "rounds": self.rounds,
            "deck": list(self.deck),
            "limit": self.limit,
            "bust_points": self.bust_points,
            **_given(exact_bonus=self.exact_bonus, top_bonus=self.top_bonus),
            **_given(high_ace=self.high_ace, dealer=self.dealer and self.dealer._asdict()),
            "payout": [list(row) for row in self.payout],
            "add": {str(before): list(cards) for before, cards in self.add},
            "tracks": [track.to_json() for track in self.tracks],
            **_given(
                bonuses=[bonus.to_json() for bonus in self.bonuses],
                roles=[role.to_json() for role in self.roles],
            ),
        }


def card_name(card: int) -> str:
    return next((face for face, rank in FACES.items() if rank == card), str(card))


def _given(**values: object) -> dict[str, Any]:
    """As JSON, without what is empty or 0, since every such key is optional."""
    return {key: _plain(value) for key, value in values.items() if value}


def _plain(value: object) -> object:
    return dict(value) if isinstance(value, tuple) else value
