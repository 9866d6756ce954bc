"""Hints and verdicts from play under every preset, each with what `claims` needs to check it."""

from collections import Counter
from dataclasses import dataclass, field, replace
from random import Random

from cardhall.cards import NAMES
from cardhall.i18n import LANGUAGES
from cardhall.spades import bots
from cardhall.spades.coach.analysis.candidates import lowest_equal
from cardhall.spades.coach.analysis.decisions import Decision
from cardhall.spades.coach.analysis.hint import hint_from
from cardhall.spades.coach.analysis.ranking import rank
from cardhall.spades.coach.analysis.verdict import verdict_from
from cardhall.spades.coach.analysis.wording import Wording
from cardhall.spades.rules import PRESETS, Hand, Standing, move_json, shuffled_deal
from tests.support.claims import faults

LEVELS = ("beginner", "casual", "strong")
TABLES = PRESETS | {"exchange": replace(PRESETS["standard"], nil_exchange=2, low_club_leads=True)}


def some_standing(rules, rng):
    """The first hand, or any stage of a game: close, lopsided or near its end."""
    if rng.random() < 0.15:
        return Standing.opening(rules)
    level, spread = rng.uniform(0.2, 0.9) * rules.target, rng.choice([0.08, 0.15, 0.4]) * rules.target
    scores = [min(round(rng.gauss(level, spread)), rules.target - 1) for _ in rules.seating.sides]
    bags, number = tuple(rng.randrange(rules.bag_limit) for _ in scores), rng.randrange(2, 9)
    sets = tuple(rng.randrange(rules.set_limit) for _ in scores) if rules.set_limit else ()
    return Standing(tuple(scores), bags, number, sets)


def played_hand(table, seed):
    """Each decision of one hand between a mix of levels, with the level that made it."""
    rng, rules = Random(f"{table}/{seed}"), TABLES[table]
    levels = [rng.choice(LEVELS) for _ in rules.seating.seats]
    hand = Hand.dealt(
        rules, some_standing(rules, rng), rng.randrange(rules.players), shuffled_deal(rng, rules)
    )
    decisions = []
    while hand.turn is not None:
        view = hand.view(hand.turn)
        move = bots.choose(levels[hand.turn], view, rng.randrange(2**30))
        decisions.append((levels[hand.turn], Decision(1, len(decisions), view, move)))
        hand = hand.move(hand.turn, move)
    return decisions


def playouts_of(ranking):
    view = ranking.view
    by_move = {repr(move_json(view.ask, move)): after.lines for move, after in ranking.outcomes.items()}

    def playouts(move):
        lines = by_move[repr(move)]
        for bids, blind, tricks in zip(
            lines.bids.tolist(), lines.blind.tolist(), lines.cards.tolist(), strict=True
        ):
            yield (
                [None if bid < 0 else bid for bid in bids],
                blind,
                [[NAMES[c] for c in trick] for trick in tricks],
            )

    return playouts


@dataclass
class Audit:
    cases: int = 0
    false: list = field(default_factory=list)
    sentences: Counter = field(default_factory=Counter)

    def hint(self, view):
        ranking = rank(view)
        return self.check(ranking, hint_from(ranking))

    def verdict(self, decision):
        ranking = rank(decision.view, also=decision.move)
        if decision.view.ask == "play":
            # The playouts are those of the lowest of the cards that touch.
            decision = decision._replace(move=lowest_equal(ranking.known, decision.move))
        return self.check(ranking, verdict_from(ranking, decision))

    def check(self, ranking, advice):
        request = ranking.view.to_json()
        found, checked = faults(request, advice, playouts_of(ranking))
        self.cases += 1
        self.false += [{"fault": fault, "request": request} for fault in found]
        self.sentences += checked
        for language in LANGUAGES:
            wording = Wording(language, ranking.view.rules, "NESW")
            for option in filter(lambda option: option["reason"], advice["options"]):
                assert wording.reason("reason", option["reason"]) and wording.reason("why", option["reason"])
            assert "why" not in advice or wording.reason("why", advice["why"])
        return advice
