"""Single and double knockouts, worked out afresh from the seeds and the results so far."""

from collections.abc import Callable, Sequence
from enum import Enum

from cardhall.features.tournaments.rules.model import Match, Stage


class Gap(Enum):
    BYE = "nobody will come"
    UNKNOWN = "an earlier match has yet to say who"


Slot = str | Gap
Find = Callable[[Match], Match]
"""Gives a pairing's match as it stands, with its result if it has one."""


def depth(entries: int) -> int:
    return (entries - 1).bit_length()


def round_count(entries: int, double: bool) -> int:
    """Without a second final."""
    return depth(entries) * (2 if double else 1)


def seeded(entries: Sequence[str]) -> list[Slot]:
    """So that the top seeds get any byes, and meet as late as can be."""
    order = [0]
    while len(order) < len(entries):
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    return [entries[seed] if seed < len(entries) else Gap.BYE for seed in order]


def bracket(entries: Sequence[str], find: Find, double: bool = False, after_round: int = 0) -> list[Match]:
    """Every match whose entries are known."""
    matches: list[Match] = []

    def meet(one: Slot, other: Slot, number: int, stage: Stage) -> tuple[Slot, Slot]:
        """Gives the winner and the loser."""
        if Gap.BYE in (one, other):
            return other if one is Gap.BYE else one, Gap.BYE
        if isinstance(one, Gap) or isinstance(other, Gap):
            return Gap.UNKNOWN, Gap.UNKNOWN
        matches.append(match := find(Match(after_round + number, (one, other), stage)))
        if match.result is None:
            return Gap.UNKNOWN, Gap.UNKNOWN
        return (one, other) if match.result.winner == 0 else (other, one)

    def play(ones: Sequence[Slot], others: Sequence[Slot], number: int, stage: Stage) -> list[list[Slot]]:
        """Gives the winners and the losers."""
        met = [meet(one, other, number, stage) for one, other in zip(ones, others, strict=True)]
        return [list(slots) for slots in zip(*met, strict=True)]

    upper, last = seeded(entries), depth(len(entries))
    lower: list[Slot] = []
    for number in range(1, last + 1):
        upper, beaten = play(upper[::2], upper[1::2], number, "upper" if double or number < last else "final")
        if not double or number == 1:
            lower = beaten
            continue
        lower, _ = play(lower[::2], lower[1::2], 2 * number - 2, "lower")
        # From alternate ends, so that those who drop down do not at once meet whom they have met.
        lower, _ = play(beaten if number % 2 else beaten[::-1], lower, 2 * number - 1, "lower")
    if double:
        winner, _ = meet(upper[0], lower[0], 2 * last, "final")
        if winner == lower[0]:
            meet(upper[0], lower[0], 2 * last + 1, "second_final")
    return sorted(matches, key=lambda match: match.round)


def knocked_out(matches: Sequence[Match], lives: int) -> dict[str, int]:
    """The round in which each entry that is out went out."""
    losses: dict[str, list[int]] = {}
    for match in matches:
        if match.stage != "round" and match.result:
            losses.setdefault(match.entries[int(match.result.winner == 0)], []).append(match.round)
    return {entry: max(rounds) for entry, rounds in losses.items() if len(rounds) >= lives}
