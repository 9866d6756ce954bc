"""Spades as the hall's `Adapter`."""

from collections.abc import Mapping, Sequence
from math import ceil
from random import Random
from typing import Any

from cardhall.cards import names
from cardhall.hall.adapter import Json, Result, Setup, Sides, Strengths
from cardhall.hall.slow import Job
from cardhall.i18n import Refusal
from cardhall.spades import bots
from cardhall.spades.coach.analysis import jobs
from cardhall.spades.hosting import achievements, moves, practice
from cardhall.spades.hosting.duplicate import DuplicateSpades
from cardhall.spades.hosting.position import Position
from cardhall.spades.rules import (
    PRESETS,
    Ask,
    Game,
    Rules,
    move_json,
    parse_move,
    shuffled_deal,
    write_record,
)
from cardhall.spades.rules.moves import read_cards
from cardhall.spades.rules.record import MAX_HANDS
from cardhall.spades.screen import in_plain_sight, own_cards, score_sheets

DEAL_PAUSE_S = 1.5
TRICK_PAUSE_S = 1.2
SCORE_SHEET_PAUSE_S = 6.0
POINTS_A_HAND, MINUTES_A_HAND = 55, 4
"""Rough guesses, for planning an evening."""


class Spades:
    seat_counts = range(3, 5)
    levels: tuple[str, ...] = bots.LEVELS
    default_level = bots.DEFAULT_LEVEL
    shares_device = False
    achievements = achievements.NAMES
    strengths = Strengths(
        4,
        {"beginner": 1000, "casual": 1160, "regular": 1250, "seasoned": 1310, "strong": 1390, "master": 1520},
    )
    """docs/measurements.md says how each was placed."""

    def __init__(self) -> None:
        self.duplicate = DuplicateSpades()

    def setup(self, asked: Mapping[str, Any], seats: int) -> Setup:
        if asked.get("from") is not None:
            return practice.setup(asked["from"])
        return Setup(read_rules(asked.get("rules", {})).to_json())

    def redacted(self, setup: Setup) -> Setup:
        return setup

    def summary(self, rules: Json) -> Json:
        return rules

    def seat_counts_for(self, setup: Setup) -> range:
        players = Rules.from_json(setup.rules).players
        return range(players, players + 1)

    def sides(self, setup: Setup, seats: int) -> Sides:
        return Rules.from_json(setup.rules).seating.sides

    def start(self, setup: Setup, seats: int) -> Position:
        if setup.practice:
            return Position(practice.cut(setup.private), setup.private["record"]["hands"])
        deals = setup.private.get("deals", ())
        return Position(Game(Rules.from_json(setup.rules), duplicate=len(deals) or None), deals)

    def chance(self, state: Position, random: Random) -> Json | None:
        game = state.game
        if not game.needs_deal:
            return None
        if len(game.hands) < len(state.deals):
            fixed = state.deals[len(game.hands)]
            return {"dealer": fixed["dealer"], "deal": fixed["deal"]}
        dealer = random.randrange(game.rules.players) if game.next_dealer is None else game.next_dealer
        return {"dealer": dealer, "deal": [names(cards) for cards in shuffled_deal(random, game.rules)]}

    def apply_chance(self, state: Position, outcome: Json) -> Position:
        deal = [read_cards(cards) for cards in outcome["deal"]]
        return state._replace(game=state.game.deal(outcome["dealer"], deal))

    def to_act(self, state: Position) -> Sequence[int]:
        turn = state.game.turn
        return () if turn is None else (turn,)

    def apply(self, state: Position, seat: int, move: Any) -> Position:
        game = state.game
        game = game.move(seat, parse_move(_ask(game), move, game.hand.held[seat]))
        return Position(game, state.deals, score_sheets(game, state.sheets))

    def request(self, state: Position, seat: int) -> Json:
        return state.game.view(seat).to_json()

    def view(self, state: Position, seats: Sequence[int]) -> Json:
        return dict(own_cards(state.game, seats[0] if seats else None))

    def public_view(self, state: Position) -> Json:
        return dict(in_plain_sight(state.game, state.sheets))

    def pause(self, before: Position, after: Position) -> float:
        if len(after.game.hands) > len(before.game.hands):
            return DEAL_PAUSE_S
        if after.game.hand.over:
            return TRICK_PAUSE_S + SCORE_SHEET_PAUSE_S
        return TRICK_PAUSE_S if after.game.hand.taken != before.game.hand.taken else 0.0

    def bot_move(self, state: Position, seat: int, level: str, seed: int) -> Any:
        return moves.at_a_table(level, state.game.view(seat), seed)

    def hint(self, state: Position, seat: int) -> Json | Job[Json]:
        return jobs.hint(state.game.view(seat))

    def undoable(self, before: Position, after: Position, seat: int) -> bool:
        """Not once the seat has looked at its hand, or at the cards that its partner passed."""
        old, new = before.game.hand, after.game.hand
        has_looked = old.sees_cards(seat) != new.sees_cards(seat) or old.received(seat) != new.received(seat)
        return not (has_looked or new.over)

    def finish(self, state: Position, seat: int) -> Sequence[tuple[int, Any]]:
        hand = state.game.hand
        if hand.ask is not Ask.PLAY or not hand.view(seat).rest_is_certain():
            return ()
        rest = []
        while hand.turn is not None:
            card = hand.legal()[0]
            rest.append((hand.turn, move_json(Ask.PLAY, card)))
            hand = hand.move(hand.turn, card)
        return rest

    def call_time(self, state: Position) -> Position:
        return state._replace(game=state.game.with_last_hand())

    def minutes(self, setup: Setup) -> float:
        rules = Rules.from_json(setup.rules)
        hands = len(setup.private.get("deals", ())) or min(
            ceil(rules.target / POINTS_A_HAND), rules.max_hands or MAX_HANDS
        )
        return MINUTES_A_HAND * hands

    def progress(self, state: Position) -> Json:
        standing, seating = state.game.standing, state.game.rules.seating
        scores = [standing.scores[seating.side_of(seat)] for seat in seating.seats]
        return {"scores": scores, "step": standing.hand_number}

    def result(self, state: Position) -> Result | None:
        game, seating = state.game, state.game.rules.seating
        if not game.over:
            return None
        ranks = self.ranks(state)
        winners = tuple(seat for seat in seating.seats if ranks[seating.side_of(seat)] == 0)
        return Result(winners, tuple(game.standing.scores[seating.side_of(seat)] for seat in seating.seats))

    def ranks(self, state: Position) -> Sequence[int]:
        return [rank - 1 for rank in state.game.sheets[-1].ranks]

    def earned(self, state: Position, seat: int) -> frozenset[str]:
        return achievements.earned(state.game, seat)

    def record(self, state: Position, names: Sequence[str]) -> Json:
        """A game too long for a record gives its last hands, starting from the totals before them."""
        return write_record(state.game.without_first(max(0, len(state.game.sheets) - MAX_HANDS)), names)


def read_rules(asked: object) -> Rules:
    """A preset's name, or the options themselves."""
    if not isinstance(asked, str):
        return Rules.from_json(asked)
    if asked not in PRESETS:
        raise Refusal("no_such_preset", preset=asked[:40], presets=", ".join(PRESETS))
    return PRESETS[asked]


def _ask(game: Game) -> Ask:
    if game.hand.ask is None:
        raise Refusal("hand_over")
    return game.hand.ask
