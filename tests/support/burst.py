"""Rulesets and short cuts for tests of Do Not Burst."""

from random import Random

from cardhall.burst import Game, load_ruleset, read_ruleset

STANDARD = load_ruleset()
LARGEST_PROMISED = {
    "rounds": 10,
    "deck": [1, 2, 3, 4, 5, 6, 7],
    "add": {str(number): [number + 3] for number in range(2, 11)},
    "tracks": [
        {"id": f"t{index}", "effect": effect, "boxes": [[4 + box, 1 + box % 2] for box in range(boxes)]}
        for index, (effect, boxes) in enumerate(
            [("limit", 9), ("bust", 3), ("score", 9), ("score", 9), ("score", 4)]
        )
    ],
}
"""Changes to `standard` that give it 10 rounds, 16 cards and 20,000 sheets."""


def changed(**changes):
    return STANDARD.to_json() | changes


def ruleset(**changes):
    return read_ruleset(changed(**changes))


def track(effect, *boxes, id=None, **more):
    return {"id": id or effect, "effect": effect, "boxes": [list(box) for box in boxes], **more}


def random_rules(seed):
    """Small, and often odd: repeated cards, a limit below a card or above the deck, a bust that pays best."""
    random = Random(seed)

    def cards(most):
        return random.choices(range(1, random.choice([3, 7, 14])), k=random.randint(1, most))

    def boxes():
        return [(random.randint(1, 7), random.randint(1, 6)) for _ in range(random.randint(1, 3))]

    rounds = random.randint(1, 4)
    totals = sorted(random.sample(range(16), random.randint(1, 7)))
    effects = ["score", *random.choices(["limit", "bust", "score"], k=random.randint(0, 3))]
    return {
        "rounds": rounds,
        "deck": cards(5),
        "limit": random.randint(1, 16),
        "bust_points": random.randint(0, 6),
        "payout": [
            list(row) for row in zip(totals, sorted(random.choices(range(14), k=len(totals))), strict=True)
        ],
        "add": {str(number): cards(2) for number in range(2, rounds + 1) if random.random() < 0.6},
        "tracks": [track(effect, *boxes(), id=f"t{index}") for index, effect in enumerate(effects)],
    }


def answer(game, *moves):
    """Everyone who is asked answers, in order from the turn player."""
    for seat, move in zip(game.waiting, moves, strict=True):
        game = game.play(seat, move)
    return game


def play_out(rules, choosers, shuffles, aloud=False):
    """A whole game on each round's given order of cards. A chooser is a function of the game and its seat."""
    game = Game.start(rules, len(choosers), aloud=aloud)
    while game.phase != "over":
        if game.phase == "flip":
            game = game.flip(int(shuffles[game.round - 1][len(game.flips)]))
        else:
            seat = game.to_act[0]
            game = game.play(seat, choosers[seat](game, seat))
    return game


def shuffled(rules, seed):
    random = Random(seed)
    return [random.sample(deck, len(deck)) for deck in map(rules.deck_in, range(1, rules.rounds + 1))]


def stop_and_save(request):
    """For the HTTP routes: stops at once, and buys nothing."""
    return False if request["ask"] == "go" else {}
