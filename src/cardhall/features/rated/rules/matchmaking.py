"""Seats the rated queue at tables of like skill.

It does not try for even games. A win is worth nearly the same against anyone, so if every game were a coin
toss no rating could climb. `benchmarks/rating.py` measures how well the ratings sort.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice, permutations
from random import Random
from statistics import fmean

from cardhall.hall.adapter import Sides

# In units of the skill estimate, where a newcomer is 25 give or take 8.
FIRST_WINDOW = 10.0
WIDENING_PER_S = 0.25
CANDIDATES = 8


@dataclass(frozen=True, slots=True)
class Ticket:
    player: str
    skill: float
    since: float
    partner: str | None = None
    blocked: frozenset[str] = frozenset()
    """Those who must not be drawn as their partner."""


Party = tuple[Ticket, ...]


def window(waited_s: float) -> float:
    return FIRST_WINDOW + WIDENING_PER_S * waited_s


def matches(tickets: Sequence[Ticket], sides: Sides, now: float, random: Random) -> Iterator[list[Ticket]]:
    """Tables in seat order. The longest waiter is seated with the next longest inside their window."""
    if not _room_for_pairs(sides):
        tickets = [replace(ticket, partner=None) for ticket in tickets]
    parties = sorted(_parties(tickets), key=_since)
    skills = {party: fmean(ticket.skill for ticket in party) for party in parties}
    for first in parties:
        if first not in skills:
            continue
        reach = window(now - _since(first))
        near = (other for other in skills if other != first and abs(skills[other] - skills[first]) <= reach)
        if table := _fill(first, list(islice(near, CANDIDATES)), sides):
            for party in table:
                del skills[party]
            yield _seat(table, sides, random)


def _parties(tickets: Sequence[Ticket]) -> Iterator[Party]:
    by_player = {ticket.player: ticket for ticket in tickets}
    for ticket in tickets:
        if ticket.partner is None:
            yield (ticket,)
        elif ticket.player < ticket.partner:
            partner = by_player.get(ticket.partner)
            if partner and partner.partner == ticket.player:
                yield ticket, partner


def _since(party: Party) -> float:
    return max(ticket.since for ticket in party)


def _room_for_pairs(sides: Sides) -> list[Sequence[int]]:
    return [side[start : start + 2] for side in sides for start in range(0, len(side) - 1, 2)]


def _fill(first: Party, candidates: Sequence[Party], sides: Sides) -> Sequence[Party]:
    """The parties that make a full table with the first, taking the earliest candidates that will do."""
    seats, most_pairs = sum(map(len, sides)), len(_room_for_pairs(sides))
    for place, last in enumerate(candidates):
        for count in range(seats - 1):
            for earlier in combinations(candidates[:place], count):
                table = first, *earlier, last
                if (
                    sum(map(len, table)) == seats
                    and seats - len(table) <= most_pairs
                    and _can_draw(table, sides)
                ):
                    return table
    return ()


def _can_draw(parties: Sequence[Party], sides: Sides) -> bool:
    draws = permutations(party[0] for party in parties if len(party) == 1)
    return any(_is_agreeable(_in_seats(parties, draw, sides), sides) for draw in draws)


def _seat(parties: Sequence[Party], sides: Sides, random: Random) -> list[Ticket]:
    """Pairs stay together, and the rest draw for seats."""
    alone = [party[0] for party in parties if len(party) == 1]
    while not _is_agreeable(seated := _in_seats(parties, random.sample(alone, len(alone)), sides), sides):
        pass
    return seated


def _in_seats(parties: Sequence[Party], draw: Sequence[Ticket], sides: Sides) -> list[Ticket]:
    paired = [ticket for party in parties if len(party) == 2 for ticket in party]
    seated = dict(zip((seat for pair in _room_for_pairs(sides) for seat in pair), paired, strict=False))
    free = [seat for side in sides for seat in side if seat not in seated]
    seated.update(zip(free, draw, strict=True))
    return [seated[seat] for seat in sorted(seated)]


def _is_agreeable(seated: Sequence[Ticket], sides: Sides) -> bool:
    partners = (pair for side in sides for pair in permutations(side, 2))
    return not any(seated[one].player in seated[other].blocked for one, other in partners)
