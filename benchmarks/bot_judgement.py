"""What striking out wrong moves, and keeping to conventions, each gain or cost `strong`.

    python benchmarks/bot_judgement.py --hands 2000 --seed 0

`strong` plays itself. Wherever a step of its judgement changes the move, the hand is played out both ways.
The differences add up to points a hand for a side, with a bag priced at its share of the penalty.
"""

import argparse
from random import Random
from statistics import fmean, stdev

from cardhall.spades.bots import choose, strong
from cardhall.spades.bots.judgement import convention_costs, sound_moves
from cardhall.spades.engine.network import shipped
from cardhall.spades.rules import PRESETS, Game, Hand, Move

STEPS = ("sound moves", "conventions")


def lead_after(hand: Hand, seat: int, move: Move) -> float:
    hand = hand.move(seat, move)
    while hand.turn is not None:
        hand = hand.move(hand.turn, choose("strong", hand.view(hand.turn)))
    after, rules = hand.sheet().after, hand.rules
    bag = rules.bag_penalty / rules.bag_limit
    totals = [score - bag * bags for score, bags in zip(after.scores, after.bags, strict=True)]
    return totals.pop(rules.seating.side_of(seat)) - fmean(totals)


def gains(hand: Hand) -> list[list[float]]:
    """By step, what each move that it changed gained."""
    found: list[list[float]] = [[] for _ in STEPS]
    while (seat := hand.turn) is not None:
        view = hand.view(seat)
        moves = [view.legal[0]] * 3
        if len(view.legal) > 1:
            sound, width = sound_moves(view), len(view.legal)
            free = strong.preferences(view, shipped(), width)
            kept = free if len(sound) == width else strong.preferences(view, shipped(), width, sound)
            moves = [
                next(iter(logs))
                for logs in (free, kept, strong.expected_points(view, kept, convention_costs(view)))
            ]
        for step, changes in enumerate(found):
            if moves[step] != moves[step + 1]:
                changes.append(lead_after(hand, seat, moves[step + 1]) - lead_after(hand, seat, moves[step]))
        hand = hand.move(seat, moves[-1])
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--hands", type=int, default=2000)
    parser.add_argument("--seed", default="0")
    parser.add_argument("--rules", default="standard", choices=PRESETS)
    given = parser.parse_args()
    rng, rules = Random(given.seed), PRESETS[given.rules]
    played = [gains(Game(rules).deal_shuffled(rng).hand) for _ in range(given.hands)]
    sides = len(rules.seating.sides)
    for step, name in enumerate(STEPS):
        by_hand = [sum(hand[step]) / sides for hand in played]
        changed = sum(len(hand[step]) for hand in played) / sides / given.hands
        interval = 1.96 * stdev(by_hand) / given.hands**0.5
        print(f"{name}: {changed:.3f} moves changed and {fmean(by_hand):+.2f} ± {interval:.2f} points a hand")


if __name__ == "__main__":
    main()
