"""Pairs people off at the least cost, with networkx's blossom algorithm."""

from collections.abc import Callable, Sequence
from itertools import islice

Pair = tuple[str, str]
Cost = Callable[[int, int], int | None]
"""By two places in the order, the earlier first. None if they may not meet."""


def cheapest(order: Sequence[str], cost: Cost, reach: int = 4) -> list[Pair]:
    """As many pairs as there can be, in order.

    The algorithm takes cubic time, so it is first offered only each entry's next `reach` possible opponents.
    """
    import networkx

    while True:
        graph = networkx.Graph()
        for place in range(len(order)):
            allowed = (
                (other, c) for other in range(place + 1, len(order)) if (c := cost(place, other)) is not None
            )
            graph.add_weighted_edges_from((place, *edge) for edge in islice(allowed, reach))
        pairs = networkx.min_weight_matching(graph)
        if len(pairs) == len(order) // 2 or reach >= len(order):
            return [(order[one], order[other]) for one, other in sorted(map(sorted, pairs))]
        reach *= 4
