"""Rulesets and short cuts for tests of Do Not Burst."""

from random import Random

from cardhall.burst import Game, load_ruleset, read_ruleset

STANDARD = load_ruleset()
CONTEST = load_ruleset("contest")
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


SMALL = ruleset(
    name="small",
    rounds=3,
    add={"2": [7]},
    tracks=[
        track("limit", (5, 2)),
        track("score", (4, 4), (5, 6), (7, 9), id="near"),
        track("score", (10, 16), id="far"),
    ],
)
"""Quick to measure, and with several faults to tune away."""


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


def random_powers(seed):
    """A ruleset of `random_rules`, with some of insurance, roles and the three kinds of bonus."""
    random, rules = Random(-seed), random_rules(seed)
    tracks = rules["tracks"][:3]
    if random.random() < 0.7:
        boxes = [(random.randint(1, 4), random.randint(1, 2)) for _ in range(random.randint(1, 2))]
        tracks.append(track("insurance", *boxes))

    def bonus():
        named = random.sample(tracks, random.randint(1, min(2, len(tracks))))
        needs = {each["id"]: random.randint(1, len(each["boxes"])) for each in named}
        return {"needs": needs, "score": random.randint(1, 9)}

    def role(index):
        return {
            "id": f"r{index}",
            "limit": random.randint(max(-2, 1 - rules["limit"]), 2),
            "bust_points": random.randint(-rules["bust_points"], 2),
            "insurance": random.choice([0, 0, 1, 5]),
            "score": random.randint(0, 3),
        }

    roles = [role(index) for index in range(random.randint(0, 3))]
    return rules | {
        "tracks": tracks,
        "exact_bonus": random.choice([0, 1, 4]),
        "top_bonus": random.choice([0, 2, 5]),
        "bonuses": [bonus() for _ in range(random.randint(0, 2))],
        **({"roles": roles} if roles else {}),
    }


def random_tricks(seed):
    """A ruleset of `random_powers`, with some of the high ace, the dealer and the peek."""
    random, rules = Random(f"tricks {seed}"), random_powers(seed)
    rules["deck"] = [1, *rules["deck"][:4]]
    if random.random() < 0.7:
        rules["high_ace"] = random.randint(2, 13)
    if random.random() < 0.6:
        rules["dealer"] = {"adds": random.randint(0, 4), "bonus": random.randint(1, 4)}
    if random.random() < 0.6:
        rules["tracks"].append(track("peek", (random.randint(1, 2), random.randint(1, 2))))
    for role in rules.get("roles", []):
        role["peek"] = random.choice([0, 1, 2])
    return rules


TRICKS = {
    "name": "tricks",
    "rounds": 3,
    "deck": [1, 2, 3, 4, 5, 6],
    "limit": 9,
    "bust_points": 2,
    "high_ace": 7,
    "payout": [[3, 2], [6, 5], [9, 9]],
    "dealer": {"adds": 3, "bonus": 2},
    "add": {"2": [7], "3": [8]},
    "tracks": [
        track("peek", (1, 1), (2, 1), id="mirror"),
        track("score", (2, 1), (4, 5), (7, 9), (9, 14), id="prize"),
    ],
}


def answer(game, *moves):
    """Everyone who is asked answers, in order from the turn player."""
    for seat, move in zip(game.waiting, moves, strict=True):
        game = game.play(seat, move)
    return game


def play_out(rules, choosers, shuffles, aloud=False, roles=()):
    """A whole game on each round's given order of cards. A chooser is a function of the game and its seat."""
    game = Game.start(rules, len(choosers), aloud=aloud, roles=roles)
    while game.phase != "over":
        if game.phase in ("flip", "peek"):
            game = game.flip(int(shuffles[game.round - 1][-len(game.cards_left)]))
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
