"""The numbers that the tuner may change, and small random changes to them that keep a track sensible.

A number is known by its place in the file, such as `tracks[2].boxes[1].cost`. A lock is a place or the
start of some, such as `tracks[2]`.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Any, NamedTuple

from cardhall.burst.rules.ruleset import ROLE_KEYS, Box, Ruleset, Track
from cardhall.burst.rules.ruleset_reader import checked
from cardhall.i18n import Refusal
from cardhall.shapes import clipped, sequence

NEVER_CHANGED = ("rounds", "deck", "add", "top_bonus")
"""The designer's frame, and the one number that the solver cannot judge."""
MOST_RATE_RATIO = 2
"""On a sensible track, no box gives more than this many times another's gain for a point."""
REDRAWN = 0.35
"""The share of changes to a track that replace all of it, to get out of reach of small steps."""
TRIES = 60


class Change(NamedTuple):
    place: str
    before: int
    after: int


def numbers_of(rules: Ruleset) -> dict[str, int]:
    return {place: holder[key] for place, holder, key in _slots(_with_every_key(rules))}


def with_numbers(rules: Ruleset, numbers: Sequence[int]) -> Ruleset:
    """`numbers` are in the order of `numbers_of`."""
    data = _with_every_key(rules)
    slots = list(_slots(data))
    for (_, holder, key), number in zip(slots, sequence(numbers, "numbers", len(slots)), strict=True):
        holder[key] = number
    return checked(data)


def changes(before: Ruleset, after: Ruleset) -> list[Change]:
    pairs = zip(numbers_of(before).items(), numbers_of(after).values(), strict=True)
    return [Change(place, old, new) for (place, old), new in pairs if old != new]


def locked_places(rules: Ruleset, locks: Sequence[str]) -> frozenset[str]:
    """A lock may also name a track or a role by its id, as in `tracks.jackpot`."""
    by_id = {f"tracks.{track.id}": f"tracks[{count}]" for count, track in enumerate(rules.tracks, 1)}
    by_id |= {f"roles.{role.id}": f"roles[{count}]" for count, role in enumerate(rules.roles, 1)}
    starts: dict[str, list[str]] = {}
    for place in numbers_of(rules):
        for end in (end for end, mark in enumerate(f"{place}.") if mark in ".["):
            starts.setdefault(place[:end], []).append(place)
    locked = set[str]()
    for lock in locks:
        start = next((by_id[name] + lock[len(name) :] for name in by_id if _is_within(lock, name)), lock)
        if start not in starts and not any(_is_within(lock, key) for key in (*NEVER_CHANGED, "payout")):
            raise Refusal("burst_no_such_lock", lock=clipped(lock))
        locked.update(starts.get(start, ()))
    return frozenset(locked)


def neighbour(rules: Ruleset, locked: Collection[str], random: Random) -> Ruleset | None:
    """A legal ruleset one small change away, or None if the locks seem to allow none."""
    free = [
        place
        for place, value in numbers_of(rules).items()
        if place not in locked and _moves(rules, place, value)
    ]
    for _ in range(TRIES if free else 0):
        place = random.choice(free)
        with suppress(Refusal):
            change = _with_track_changed if place.startswith("tracks") else _with_number_changed
            changed = change(rules, place, random)
            moved = changes(rules, changed)
            # A 0 or a change of sign would take a rule out of the game, or turn a role's gift into a flaw.
            if moved and all(
                at not in locked and (old * new > 0 or at == "bust_points") for at, old, new in moved
            ):
                return changed
    return None


def oddities(track: Track) -> int:
    """How many things would puzzle a player who reads the track from left to right."""
    count = 0
    for left, right in pairwise(track.boxes):
        no_better = track.effect == "score" and right.cost > left.cost and right.gain == left.gain
        count += right.cost < left.cost or right.gain < left.gain or no_better
    rates = [box.gain / box.cost for box in track.boxes]
    return count + sum(rate > MOST_RATE_RATIO * min(rates) + 1e-9 for rate in rates)


def _moves(rules: Ruleset, place: str, value: int) -> bool:
    if place.startswith("payout"):
        # A stop that pays its own total is a rule that a family can remember.
        return any(total != points for total, points in rules.payout)
    if place.startswith("roles") and place.endswith(".score"):
        # These are worked out, not searched for.
        return False
    return value != 0 or place == "bust_points"


def _with_number_changed(rules: Ruleset, place: str, random: Random) -> Ruleset:
    numbers = numbers_of(rules)
    numbers[place] += _step(numbers[place], random)
    return with_numbers(rules, list(numbers.values()))


def _with_track_changed(rules: Ruleset, place: str, random: Random) -> Ruleset:
    index, box = (int(part.partition("]")[0]) - 1 for part in place.split("[")[1:])
    track = rules.tracks[index]
    redraws = random.random() < REDRAWN
    boxes = _ramp(track, random) if redraws else _changed_boxes(track, box, place.endswith("cost"), random)
    changed = replace(track, boxes=boxes)
    if min(map(min, boxes)) < 1 or oddities(changed) > oddities(track):
        return rules
    return checked(
        replace(rules, tracks=(*rules.tracks[:index], changed, *rules.tracks[index + 1 :])).to_json()
    )


def _ramp(track: Track, random: Random) -> tuple[Box, ...]:
    """The track drawn afresh, with costs that rise evenly between two new ends."""
    first, last = track.boxes[0].cost, track.boxes[-1].cost
    low, high = random.randint(1, first + 1), max(1, last + random.choice([-1, 0, 1]) * _step(last, random))
    if track.effect != "score":
        high = random.randint(low, max(low, high))
    gaps, richer = max(1, len(track.boxes) - 1), random.uniform(0.9, 1.15)
    costs = [round(low + (high - low) * index / gaps) for index in range(len(track.boxes))]
    return tuple(
        Box(cost, round(richer * box.gain * cost / box.cost) if track.effect == "score" else box.gain)
        for cost, box in zip(costs, track.boxes, strict=True)
    )


def _changed_boxes(track: Track, at: int, is_cost: bool, random: Random) -> tuple[Box, ...]:
    """One box changes, and perhaps all to one side of it. Any others give way to keep the track rising."""
    step = _step(track.boxes[at][not is_cost], random)
    keeps_rate = is_cost and track.effect == "score" and random.random() < 0.6

    def moved(box: Box) -> Box:
        if not is_cost:
            return Box(box.cost, box.gain + step)
        return Box(
            box.cost + step, round(box.gain * (box.cost + step) / box.cost) if keeps_rate else box.gain
        )

    first, last = random.choice([(at, at), (at, at), (0, at), (at, len(track.boxes) - 1)])
    middle = [moved(box) for box in track.boxes[first : last + 1]]
    left = (
        [Box(*map(min, box, middle[0])) for box in track.boxes[:first]] if step < 0 else track.boxes[:first]
    )
    right = track.boxes[last + 1 :]
    return (*left, *middle, *([Box(*map(max, box, middle[-1])) for box in right] if step > 0 else right))


def _step(value: int, random: Random) -> int:
    most = max(1, round(abs(value) * random.choice([0.1, 0.25, 0.5])))
    return random.choice([-1, 1]) * random.randint(1, most)


def _with_every_key(rules: Ruleset) -> dict[str, Any]:
    data = {"exact_bonus": 0, "bonuses": []} | rules.to_json()
    return data | {"roles": [dict.fromkeys(ROLE_KEYS.values(), 0) | role.to_json() for role in rules.roles]}


def _slots(data: dict[str, Any]) -> Iterator[tuple[str, Any, str | int]]:
    """Each number's place, with the table or list that holds it and its key there."""
    for key in ("limit", "bust_points", "exact_bonus"):
        yield key, data, key
    if "high_ace" in data:
        yield "high_ace", data, "high_ace"
    yield from ((f"dealer.{key}", data["dealer"], key) for key in data.get("dealer", ()))
    for count, row in enumerate(data["payout"], 1):
        yield f"payout[{count}].points", row, 1
    for count, track in enumerate(data["tracks"], 1):
        for number, box in enumerate(track["boxes"], 1):
            yield f"tracks[{count}].boxes[{number}].cost", box, 0
            yield f"tracks[{count}].boxes[{number}].gain", box, 1
    for count, bonus in enumerate(data["bonuses"], 1):
        yield from ((f"bonuses[{count}].needs.{key}", bonus["needs"], key) for key in bonus["needs"])
        yield f"bonuses[{count}].score", bonus, "score"
    for count, role in enumerate(data["roles"], 1):
        yield from ((f"roles[{count}].{key}", role, key) for key in ROLE_KEYS.values())


def _is_within(place: str, start: str) -> bool:
    return place == start or place.startswith((f"{start}.", f"{start}["))
