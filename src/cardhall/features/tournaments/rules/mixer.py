"""A mixer's round: new partners and new opponents, as far as there are any."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from random import Random

from cardhall.features.tournaments.rules.model import Plan

SAME_PARTNER = 12
"""A partner again is as bad as this many opponents again."""
MOST_SWAPS_TRIED = 40_000

Seating = list[list[str]]
Pairs = Iterator[tuple[frozenset[str], bool]]


def fewest(plan: Plan) -> int:
    return 2 if plan.any_size else sum(map(len, plan.sides))


def table_sizes(plan: Plan, people: int) -> list[int]:
    usual = sum(map(len, plan.sides))
    if not plan.any_size:
        return [usual] * (people // usual)
    count = max(1, round(people / usual))
    return [people // count + (number < people % count) for number in range(count)]


def draw(
    plan: Plan, entries: Sequence[str], earlier: Sequence[Sequence[str]], byes: Sequence[str]
) -> Seating:
    """Each table, by seat. Of those who have sat out least, the last seeds sit out."""
    sizes = table_sizes(plan, len(entries))
    last_first = entries[::-1]
    resting = sorted(last_first, key=byes.count)[: len(entries) - sum(sizes)]
    playing = [entry for entry in entries if entry not in resting]
    before = Counter(pair for table in earlier for pair in _pairs(plan, table))

    def cost(table: Sequence[str]) -> int:
        # Squared, so that repeats are spread evenly.
        return sum(before[pair] ** 2 * (SAME_PARTNER if pair[1] else 1) for pair in _pairs(plan, table))

    random, budget, tries = Random(len(earlier)), MOST_SWAPS_TRIED, list[tuple[int, Seating]]()
    while budget > 0 and not (tries and min(tries)[0] == 0):
        left = iter(playing)
        tables = [[next(left) for _ in range(size)] for size in sizes]
        budget -= _improve(tables, cost, budget) + len(playing)
        tries.append((sum(map(cost, tables)), tables))
        random.shuffle(playing)
    return min(tries)[1]


def _pairs(plan: Plan, table: Sequence[str]) -> Pairs:
    """Each two people at a table, and whether they are partners."""
    for one, other in combinations(range(len(table)), 2):
        are_partners = any(one in side and other in side for side in plan.sides)
        yield frozenset((table[one], table[other])), are_partners


def _improve(tables: Seating, cost: Callable[[Sequence[str]], int], budget: int) -> int:
    """Swaps two people for as long as that helps. Gives the swaps that it tried."""
    places = [(number, seat) for number, table in enumerate(tables) for seat in range(len(table))]
    costs, tried, has_gained = list(map(cost, tables)), 0, True
    while has_gained and tried < budget:
        has_gained = False
        for (one, seat), (other, their_seat) in combinations(places, 2):
            if not costs[one] + costs[other]:
                continue
            ours, theirs, tried = tables[one], tables[other], tried + 1
            ours[seat], theirs[their_seat] = theirs[their_seat], ours[seat]
            if sum(new := (cost(ours), cost(theirs))) < costs[one] + costs[other]:
                (costs[one], costs[other]), has_gained = new, True
            else:
                ours[seat], theirs[their_seat] = theirs[their_seat], ours[seat]
    return tried
