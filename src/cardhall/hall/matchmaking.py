"""Seats the rated queue in fours of like skill."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from statistics import fmean

# In units of the skill estimate, where a newcomer is 25 give or take 8.
FIRST_WINDOW = 3.0
WIDENING_PER_S = 0.25
NEAREST = 6


@dataclass(frozen=True, slots=True)
class Ticket:
    player: str
    skill: float
    since: float
    partner: str | None = None


Party = tuple[Ticket, ...]


def window(waited_s: float) -> float:
    return FIRST_WINDOW + WIDENING_PER_S * waited_s


def matches(tickets: Sequence[Ticket], now: float) -> Iterator[list[Ticket]]:
    """Tables in seat order. Whoever has waited longest is served first, by those nearest in skill."""
    skills = {party: fmean(ticket.skill for ticket in party) for party in _parties(tickets)}
    for first in sorted(skills, key=_since):
        if first not in skills:
            continue
        skill, reach = skills.pop(first), window(now - _since(first))
        near = [party for party in skills if abs(skills[party] - skill) <= reach]
        near.sort(key=lambda party: abs(skills[party] - skill))
        if others := _to_make_four(first, near[:NEAREST]):
            for party in others:
                del skills[party]
            yield _seat([first, *others])
        else:
            skills[first] = skill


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


def _to_make_four(first: Party, near: Sequence[Party]) -> Sequence[Party]:
    for reach, furthest in enumerate(near):
        for count in range(3):
            for nearer in combinations(near[:reach], count):
                if len(first) + len(furthest) + sum(map(len, nearer)) == 4:
                    return *nearer, furthest
    return ()


def _seat(parties: Sequence[Party]) -> list[Ticket]:
    """Pairs stay together; among the rest, the strongest partners the weakest."""
    sides = [party for party in parties if len(party) == 2]
    alone = sorted((party[0] for party in parties if len(party) == 1), key=lambda ticket: ticket.skill)
    while alone:
        sides.append((alone.pop(0), alone.pop()))
    (north, south), (east, west) = sides
    return [north, east, south, west]
