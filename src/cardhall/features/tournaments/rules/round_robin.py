"""Everyone meets everyone once, by the circle method."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def round_count(entries: int) -> int:
    return entries - 1 + entries % 2


def schedule(entries: Sequence[T]) -> list[list[tuple[T, T]]]:
    """With an odd number, the last place is the bye. A late entry can take it and disturb nobody."""
    turning = round_count(len(entries))
    rounds = []
    for number in range(turning):
        places = [
            ((number + step) % turning, (number - step) % turning) for step in range(1, turning // 2 + 1)
        ]
        sided = [pair if step % 2 else pair[::-1] for step, pair in enumerate(places)]
        last = [(number, turning) if number % 2 else (turning, number)] if turning < len(entries) else []
        rounds.append([(entries[one], entries[other]) for one, other in (*sided, *last)])
    return rounds
