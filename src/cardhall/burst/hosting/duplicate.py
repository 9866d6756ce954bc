"""Do Not Burst played alone against a field: the same flips for everyone."""

from collections.abc import Sequence
from random import Random
from typing import Any

from cardhall.burst.hosting.play import Play
from cardhall.burst.hosting.solutions import Solutions
from cardhall.burst.rules.ruleset_file import read_ruleset
from cardhall.hall.adapter import Json, Setup
from cardhall.hall.slow import Job


class DuplicateBurst:
    def __init__(self, levels: Sequence[str], solutions: Solutions) -> None:
        self.levels, self._solutions = levels, solutions

    def fix_chance(self, setup: Setup, parts: int | None, random: Random) -> tuple[Setup, int]:
        """Each round has a whole shuffled deck, so its flips are the same wherever one stopped before."""
        rules = read_ruleset(setup.rules)
        decks = [list(rules.deck_in(number)) for number in range(1, rules.rounds + 1)]
        fixed: dict[str, Any] = {"decks": [random.sample(deck, len(deck)) for deck in decks]}
        if roles := setup.rules.get("roles"):
            fixed["role"] = random.choice(roles)["id"]
        return Setup(setup.rules, setup.private | fixed), rules.rounds

    def digest(self, state: Play) -> Sequence[Json]:
        return [{"flips": played.flips} for played in state.game.rounds]

    def position(self, state: Play, seat: int) -> str | None:
        """One plays alone, so there is no bot to agree on."""
        return None

    def best_effort(self, state: Play, level: str) -> Any:
        from cardhall.burst.bots import bot_move

        return self._solutions.using(state.game.rules, lambda solved: bot_move(solved, state.game, 0, level))

    def outlook(self, state: Play) -> float | Job[float]:
        """Stars bought early may cost more than they bring, so a round is judged by what it leaves."""
        from cardhall.burst.solver.advice import held_by

        game = state.game
        if game.phase == "over":
            return game.scores[0]
        return self._solutions.using(
            game.rules, lambda solved: float(solved.worth[game.round - 1, held_by(solved, game, 0)[0]])
        )
