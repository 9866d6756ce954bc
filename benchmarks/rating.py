"""Plays a simulated population through the real matchmaker and rating, to see whether they find skill.

    python benchmarks/rating.py --players 200 --games 400

Each player has a hidden strength, drawn from a normal distribution. A side's chance of winning is the
logistic of the difference between the sides' mean strengths. The baseline is the same population with luck
alone deciding each game.
"""

import argparse
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from statistics import correlation, fmean

from cardhall.features.rated.rules.matchmaking import Ticket, matches
from cardhall.features.rated.rules.rating import RatedPlayer, rate_finished

SIDES = (0, 2), (1, 3)


def places(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their places."""
    counts, place, mean_place = Counter(values), 0, {}
    for value in sorted(counts):
        mean_place[value] = place + counts[value] / 2
        place += counts[value]
    return [mean_place[value] for value in values]


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float:
    return correlation(places(first), places(second))


def play(strengths: Sequence[float], arrival_s: float, random: Random) -> Iterator[list[RatedPlayer]]:
    """Everyone's rating after each game, without end."""
    players = [RatedPlayer(str(number)) for number in range(len(strengths))]
    queue: dict[str, Ticket] = {}
    now = 0.0
    while True:
        now += random.expovariate(1 / arrival_s)
        arrival = random.choice(players)
        queue.setdefault(arrival.player, Ticket(arrival.player, arrival.skill.mu, now))
        for four in list(matches(list(queue.values()), SIDES, now, random)):
            seats = [int(queue.pop(ticket.player).player) for ticket in four]
            edge = fmean(strengths[n] for n in seats[::2]) - fmean(strengths[n] for n in seats[1::2])
            ranks = (0, 1) if random.random() < 1 / (1 + math.exp(-edge)) else (1, 0)
            rated = rate_finished([players[n] for n in seats], SIDES, ranks, now)
            for number, after in zip(seats, rated, strict=True):
                players[number] = RatedPlayer(str(number), after.rating, after.skill)
            yield players


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--games", type=int, default=400, help="for each player, on average")
    parser.add_argument("--spread", type=float, default=1.0, help="standard deviation of strength")
    parser.add_argument("--arrival", type=float, default=15, help="seconds between arrivals in the queue")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    random = Random(options.seed)
    strengths = sorted(random.gauss(0, options.spread) for _ in range(options.players))
    skilled = play(strengths, options.arrival, random)
    lucky = play([0.0] * options.players, options.arrival, random)
    print("games each  rating~strength  estimate~strength  luck alone  mean rating by fifth, weakest first")
    played, fifth = 0, options.players // 5
    for games in (options.games // 8, options.games // 4, options.games // 2, options.games):
        while played < games * options.players // 4:
            players, baseline, played = next(skilled), next(lucky), played + 1
        ratings = [player.rating for player in players]
        figures = (ratings, [s.skill.mu for s in players], [s.rating for s in baseline])
        by_rating, by_estimate, by_luck = (rank_correlation(strengths, values) for values in figures)
        fifths = "  ".join(f"{fmean(ratings[n * fifth : (n + 1) * fifth]):.1f}" for n in range(5))
        print(f"{games:10}  {by_rating:15.2f}  {by_estimate:17.2f}  {by_luck:10.2f}  {fifths}")


if __name__ == "__main__":
    main()
