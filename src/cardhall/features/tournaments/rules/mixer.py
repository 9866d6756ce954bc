"""A mixer's round: new partners and new opponents, as far as there are any."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations, permutations
from random import Random

from cardhall.features.tournaments.rules.model import Plan

SAME_PARTNER = 12
"""A partner again is as bad as this many opponents again."""
MOST_SWAPS_TRIED, MOST_STARTS = 40_000, 20

Seating = list[list[str]]
Cost = Callable[[Sequence[str]], int]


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
    cost = _costing(plan, playing, earlier)
    random, budget, tries = Random(len(earlier)), MOST_SWAPS_TRIED, list[tuple[int, Seating]]()
    while budget > 0 and len(tries) < MOST_STARTS and not (tries and min(tries)[0] == 0):
        left = iter(playing)
        tables = [[next(left) for _ in range(size)] for size in sizes]
        budget -= _improve(tables, cost, budget)
        tries.append((sum(map(cost, tables)), tables))
        random.shuffle(playing)
    return min(tries)[1]


def _costing(plan: Plan, playing: Sequence[str], earlier: Sequence[Sequence[str]]) -> Cost:
    """How bad a table is, by how often its people have met. Squares spread the repeats evenly."""

    @cache
    def seat_pairs(size: int) -> list[tuple[int, int, bool]]:
        pairs = permutations(range(size), 2)
        return [(one, other, any({one, other} <= {*side} for side in plan.sides)) for one, other in pairs]

    met, partnered = (defaultdict[str, Counter[str]](Counter) for _ in range(2))
    for table in earlier:
        for one, other, are_partners in seat_pairs(len(table)):
            met[table[one]][table[other]] += 1
            partnered[table[one]][table[other]] += are_partners
    weights = {
        one: {
            other: (met[one][other] ** 2, met[one][other] ** 2 + SAME_PARTNER * partnered[one][other] ** 2)
            for other in playing
        }
        for one in playing
    }
    return lambda table: sum(
        [weights[table[one]][table[other]][partners] for one, other, partners in seat_pairs(len(table))]
    )


def _improve(tables: Seating, cost: Cost, budget: int) -> int:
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
