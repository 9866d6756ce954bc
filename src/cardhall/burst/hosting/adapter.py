"""Meets the hall's `Adapter` protocol. Whatever needs numpy is imported on first use."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest
from random import Random
from typing import TYPE_CHECKING, Any

from cardhall import shapes
from cardhall.burst.fallback_bot import fallback_move
from cardhall.burst.hosting.duplicate import DuplicateBurst
from cardhall.burst.hosting.play import Play
from cardhall.burst.hosting.screen import request, screen
from cardhall.burst.hosting.solutions import Solutions, require_solvable
from cardhall.burst.hosting.wire import Review
from cardhall.burst.rules.game import MAX_PLAYERS, Game
from cardhall.burst.rules.record import write_record
from cardhall.burst.rules.ruleset import About, Ruleset
from cardhall.burst.rules.ruleset_file import PRESETS, preset, read_ruleset
from cardhall.hall.adapter import Json, Result, Setup, Sides, Strengths, ranks_by_score
from cardhall.hall.slow import Job
from cardhall.i18n import Refusal

if TYPE_CHECKING:
    from cardhall.burst.solver.values import Solution

FLIP_PAUSE_S = 0.6
ROUND_PAUSE_S = 1.2
MINUTES_A_ROUND = 2
MOST_BOXES = 200
MOST_PAYOUTS = 250
"""A new table's ruleset has no more than these, since everyone who looks at the table is sent it."""
MOST_NAME = 24


class Burst:
    seat_counts = range(1, MAX_PLAYERS + 1)
    levels = ("cautious", "bold", "sharp")
    default_level = "sharp"
    shares_device = True
    achievements = ("burst_target", "burst_unbroken", "burst_jackpot")
    strengths = Strengths(2, {"cautious": 1000, "bold": 1000, "sharp": 1090})
    """docs/measurements.md says how each was placed."""

    def __init__(self) -> None:
        self._solutions = Solutions()
        self.duplicate = DuplicateBurst(self.levels, self._solutions)

    def setup(self, asked: Mapping[str, Any], seats: int) -> Setup | Job[Setup]:
        rules, choices = read_ruleset(asked.get("rules", {})), asked.get("choices", "secret")
        if sum(rules.full) > MOST_BOXES or len(rules.payout) > MOST_PAYOUTS:
            raise Refusal("burst_table_size", boxes=MOST_BOXES, payouts=MOST_PAYOUTS)
        if choices not in ("secret", "aloud"):
            raise Refusal("burst_choices")
        seat_words = asked.get("seats", [])
        private = {
            "choices": choices,
            "roles": shapes.choice(asked.get("roles", "draw"), "roles", ("draw", "choose")),
            "names": _names(asked.get("names", []), seat_words),
            "shared_device": seat_words.count("me") > 1,
            "target": None,
        }
        if (playtest := asked.get("playtest")) is not None:
            private["playtest"] = shapes.line(playtest, "playtest", MOST_NAME)
        require_solvable(rules)
        if seats > 1:
            return Setup(rules.to_json(), private)
        return self._solutions.using(
            rules, lambda solved: Setup(rules.to_json(), private | {"target": solved.target})
        )

    def redacted(self, setup: Setup) -> Setup:
        rules = {key: value for key, value in setup.rules.items() if key != "designer"}
        return Setup(rules, setup.private | ({"names": []} if any(setup.private.get("names", ())) else {}))

    def summary(self, rules: Json) -> Json:
        return {"name": rules["name"], "rounds": rules["rounds"]}

    def progress(self, state: Play) -> Json:
        return {"scores": state.game.scores, "step": state.game.round}

    def seat_counts_for(self, setup: Setup) -> range:
        return self.seat_counts

    def sides(self, setup: Setup, seats: int) -> Sides:
        return [(seat,) for seat in range(seats)]

    def start(self, setup: Setup, seats: int) -> Play:
        private = setup.private
        game = Game.start(read_ruleset(setup.rules), seats, aloud=private["choices"] == "aloud")
        # 0.1.0 stored only `choices` and `target`.
        return Play(
            game,
            private["target"],
            draws_roles=private.get("roles") != "choose",
            shared_device=private.get("shared_device", False),
            names=tuple(private.get("names", ())),
            decks=private.get("decks", ()),
            role=private.get("role"),
            playtest=private.get("playtest"),
        )

    def chance(self, state: Play, random: Random) -> Json | None:
        game = state.game
        if game.phase == "role" and state.draws_roles:
            ids = [role.id for role in game.rules.roles]
            drawn = [role for _ in game.seats[:: len(ids)] for role in random.sample(ids, len(ids))]
            return {"roles": [state.role] if state.role else drawn[: len(game.seats)]}
        if game.phase not in ("flip", "peek"):
            return None
        if state.decks:
            return {"card": state.decks[game.round - 1][-len(game.cards_left)]}
        return {"card": game.next_card or random.choice(game.cards_left)}

    def apply_chance(self, state: Play, outcome: Json) -> Play:
        game = state.game
        if "roles" in outcome:
            return replace(
                state, game=Game.start(game.rules, len(game.seats), aloud=game.aloud, roles=outcome["roles"])
            )
        return _after(state, lambda game: game.flip(outcome["card"]))

    def to_act(self, state: Play) -> Sequence[int]:
        game = state.game
        if game.phase == "peek":
            # The card follows at once, and one seat's peek must not close the others' turns.
            return replace(game, phase="go").to_act
        return () if game.phase == "role" and state.draws_roles else game.to_act

    def apply(self, state: Play, seat: int, move: Any) -> Play:
        return _after(state, lambda game: game.play(seat, move))

    def call_time(self, state: Play) -> Play:
        return replace(state, time_called=True)

    def minutes(self, setup: Setup) -> float:
        return float(setup.rules.get("minutes") or MINUTES_A_ROUND * setup.rules["rounds"])

    def request(self, state: Play, seat: int) -> Json:
        return request(state.game, seat)

    def view(self, state: Play, seats: Sequence[int]) -> Json:
        return dict(screen(state.game, seats, state.target, state.names, state.playtest))

    def public_view(self, state: Play) -> Json:
        return {}

    def pause(self, before: Play, after: Play) -> float:
        phase, moved_on = before.game.phase, after.game.phase != before.game.phase
        if moved_on and phase in ("role", "spend") and after.game.phase == "flip":
            return ROUND_PAUSE_S
        return FLIP_PAUSE_S if moved_on and phase in ("flip", "insure") else 0.0

    def bot_move(self, state: Play, seat: int, level: str, seed: int) -> Any:
        from cardhall.burst.bots import bot_move

        game = state.game
        return self._solutions.using(
            game.rules, lambda solved: bot_move(solved, game, seat, level), lambda: fallback_move(game, seat)
        )

    def hint(self, state: Play, seat: int) -> Json | Job[Json]:
        from cardhall.burst.hosting.help import hint

        def advise(solution: "Solution | None" = None) -> Json:
            return dict(hint(solution, state.game, seat))

        return self._solutions.using(state.game.rules, advise, advise)

    def review(self, state: Play) -> Review | Job[Review]:
        """*Slow.*"""
        from cardhall.burst.hosting.help import review

        if state.game.phase != "over":
            raise Refusal("burst_not_over")
        return self._solutions.using(state.game.rules, lambda solved: review(solved, state.game))

    def undoable(self, before: Play, after: Play, seat: int) -> bool:
        # Nothing says who is holding a shared device, so an undo there could be of a rival's move.
        # A card that has been seen cannot be unseen.
        return not before.shared_device and before.game.peeks_used(seat) == after.game.peeks_used(seat)

    def finish(self, state: Play, seat: int) -> Sequence[tuple[int, Any]]:
        return ()

    def result(self, state: Play) -> Result | None:
        game = state.game
        if game.phase != "over":
            return None
        fell_short = state.target is not None and game.scores[0] <= state.target
        return Result(() if fell_short else game.winners, game.scores)

    def ranks(self, state: Play) -> Sequence[int]:
        game = state.game
        return ranks_by_score([(game.scores[seat], -game.busts[seat]) for seat in game.seats])

    def earned(self, state: Play, seat: int) -> frozenset[str]:
        game, result = state.game, self.result(state)
        # Any of these could be had for nothing from a ruleset made for it.
        if result is None or _numbers(game.rules) not in [_numbers(preset(name)) for name in PRESETS]:
            return frozenset()
        won = seat in result.winners
        earned = {
            "burst_target": won and state.target is not None,
            "burst_unbroken": won and not game.busts[seat],
            "burst_jackpot": game.ticks[seat][-1] == game.rules.full[-1],
        }
        return frozenset(name for name, deserved in earned.items() if deserved)

    def record(self, state: Play, names: Sequence[str]) -> Json:
        return write_record(state.game, [own or name for own, name in zip_longest(state.names, names)])


def _numbers(rules: Ruleset) -> Ruleset:
    return replace(rules, about=About())


def _after(state: Play, step: Callable[[Game], Game]) -> Play:
    """Once time is called, a round that leaves one player ahead was the last."""
    before, after = state.game, step(state.game)
    if state.time_called and after.round > before.round:
        add = tuple((number, cards) for number, cards in before.rules.add if number <= before.round)
        ended = step(replace(before, rules=replace(before.rules, rounds=before.round, add=add)))
        after = ended if len(ended.winners) == 1 else after
    return replace(state, game=after)


def _names(given: object, seat_words: Sequence[str]) -> list[str | None]:
    """Whoever opens a table may name their own seats, and nobody else's."""
    names: list[str | None] = []
    listed = shapes.entries(shapes.sequence(given, "names", most=len(seat_words)), "names")
    for (typed, place), word in zip(listed, seat_words, strict=False):
        name = None if typed is None else shapes.line(typed, place, MOST_NAME)
        if name and word != "me":
            raise Refusal("burst_name_seat", place=place)
        if name and name in names:
            raise Refusal("burst_same_name", name=name)
        names.append(name)
    return names
