"""Seats the rated queue in fours of like skill.

It does not try for even games. A win is worth nearly the same against anyone, so if every game were a coin
toss no rating could climb. `benchmarks/ladder.py` measures how well the ladder sorts.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from random import Random
from statistics import fmean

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


Party = tuple[Ticket, ...]


def window(waited_s: float) -> float:
    return FIRST_WINDOW + WIDENING_PER_S * waited_s


def matches(tickets: Sequence[Ticket], now: float, random: Random) -> Iterator[list[Ticket]]:
    """Tables in seat order. The longest waiter is seated with the next longest inside their window."""
    parties = sorted(_parties(tickets), key=_since)
    skills = {party: fmean(ticket.skill for ticket in party) for party in parties}
    for first in parties:
        if first not in skills:
            continue
        reach = window(now - _since(first))
        near = (other for other in skills if other != first and abs(skills[other] - skills[first]) <= reach)
        if others := _to_make_four(first, list(islice(near, CANDIDATES))):
            for party in (first, *others):
                del skills[party]
            yield _seat([first, *others], random)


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


def _to_make_four(first: Party, candidates: Sequence[Party]) -> Sequence[Party]:
    for place, last in enumerate(candidates):
        for count in range(3):
            for earlier in combinations(candidates[:place], count):
                if len(first) + len(last) + sum(map(len, earlier)) == 4:
                    return *earlier, last
    return ()


def _seat(parties: Sequence[Party], random: Random) -> list[Ticket]:
    """Pairs stay together, and the rest draw for partners."""
    paired = [ticket for party in parties if len(party) == 2 for ticket in party]
    alone = [party[0] for party in parties if len(party) == 1]
    north, south, east, west = *paired, *random.sample(alone, len(alone))
    return [north, east, south, west]
