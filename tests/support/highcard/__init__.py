"""High Card, a whole game in one file. It shows that a game joins the hall with no edit to shared code.

Three sides are each dealt three secret cards a seat. In every round all seats choose a card at once, and the
side with the highest card takes the round. With the rule `pair`, a fourth seat partners the first.
"""

from dataclasses import dataclass, replace
from pathlib import Path

from cardhall.hall.adapter import Result, Setup, Strengths, ranks_by_score, side_of
from cardhall.i18n import Refusal, add_catalogues
from cardhall.server.package import GamePackage

ROUNDS = 3


@dataclass(frozen=True)
class State:
    sides: tuple
    chosen: tuple
    """Each seat's card for this round, secret until all are in."""
    hands: tuple | None = None
    rounds: tuple = ()

    @property
    def points(self):
        """By side."""
        takers = [side_of(self.sides, cards.index(max(cards))) for cards in self.rounds]
        return [takers.count(side) for side in range(len(self.sides))]

    def held(self, seat):
        return [card for card in self.hands[seat] if all(card not in cards for cards in self.rounds)]


class HighCard:
    seat_counts = range(3, 5)
    levels = ("lowest", "highest")
    default_level = "highest"
    shares_device = False
    achievements = ("highcard_sweep",)
    duplicate = None
    strengths = Strengths(3, {"lowest": 1000, "highest": 1000})

    def setup(self, asked, seats):
        rules = asked.get("rules", {})
        if rules not in ({}, {"pair": True}):
            raise Refusal("highcard_rules")
        return Setup(rules)

    def redacted(self, setup):
        return setup

    def summary(self, rules):
        return rules

    def seat_counts_for(self, setup):
        return range(4, 5) if setup.rules else range(3, 4)

    def sides(self, setup, seats):
        return (0, 3) if setup.rules else (0,), (1,), (2,)

    def start(self, setup, seats):
        return State(self.sides(setup, seats), (None,) * seats)

    def chance(self, state, random):
        if state.hands:
            return None
        seats = len(state.chosen)
        pack = random.sample(range(1, 21), ROUNDS * seats)
        return {"deal": [sorted(pack[seat::seats]) for seat in range(seats)]}

    def apply_chance(self, state, outcome):
        return replace(state, hands=tuple(map(tuple, outcome["deal"])))

    def to_act(self, state):
        in_play = state.hands and len(state.rounds) < ROUNDS
        return [seat for seat, card in enumerate(state.chosen) if card is None] if in_play else []

    def apply(self, state, seat, move):
        if type(move) is not int or move not in state.held(seat):
            raise Refusal("highcard_not_held")
        chosen = (*state.chosen[:seat], move, *state.chosen[seat + 1 :])
        if None in chosen:
            return replace(state, chosen=chosen)
        return replace(state, chosen=(None,) * len(chosen), rounds=(*state.rounds, chosen))

    def request(self, state, seat):
        return {"ask": "card", "seat": seat, "rounds": state.rounds, "legal": state.held(seat)}

    def public_view(self, state):
        return {}

    def view(self, state, seats):
        hand = state.held(seats[0]) if seats and state.hands else []
        return {"rounds": state.rounds, "points": state.points, "hand": hand}

    def pause(self, before, after):
        return 0.0

    def bot_move(self, state, seat, level, seed):
        return (min if level == "lowest" else max)(state.held(seat))

    def hint(self, state, seat):
        return {"best": max(state.held(seat))}

    def undoable(self, before, after, seat):
        return before.rounds == after.rounds

    def finish(self, state, seat):
        return ()

    def call_time(self, state):
        return state

    def minutes(self, setup):
        return 1

    def progress(self, state):
        scores = [state.points[side_of(state.sides, seat)] for seat in range(len(state.chosen))]
        return {"scores": scores, "step": len(state.rounds) + 1}

    def result(self, state):
        if len(state.rounds) < ROUNDS:
            return None
        scores = self.progress(state)["scores"]
        return Result(tuple(seat for seat, score in enumerate(scores) if score == max(scores)), tuple(scores))

    def ranks(self, state):
        return ranks_by_score(state.points)

    def earned(self, state, seat):
        return frozenset(self.achievements if state.points[side_of(state.sides, seat)] == ROUNDS else ())

    def record(self, state, names):
        return {"format": "highcard", "players": list(names), "rounds": state.rounds}


def package():
    add_catalogues(Path(__file__).with_name("i18n"))
    return GamePackage(name="highcard", adapter=HighCard)
