"""The solver's advice, as the browser is sent it."""

from cardhall.burst.hosting.wire import Hint, Review
from cardhall.burst.rules.game import PEEK, Game
from cardhall.burst.solver import advice
from cardhall.burst.solver.values import Solution


def hint(solution: Solution | None, game: Game, seat: int) -> Hint:
    """With no solution yet, it holds only the odds."""
    told: Hint = {"seat": seat, "ask": game.phase, "best": None}
    if game.phase == "go":
        told["bust_chance"] = game.bust_chance(seat)
    if solution is None:
        return told
    best = told["best"] = advice.best_move(solution, game, seat)
    told["expected_score"] = advice.worth_of(solution, game, seat, best)
    if game.phase == "go":
        worths = advice.calls(solution, game, seat)
        told.update({"go": worths[True], "stop": worths[False]})
        if PEEK in worths:
            told["peek"] = worths[PEEK]
    elif game.phase == "insure":
        told["insure"], told["bust"] = (
            advice.worth_of(solution, game, seat, claim) for claim in (True, False)
        )
    return told


def review(solution: Solution, game: Game) -> Review:
    return {
        "expected_score": solution.expected_score,
        "expected_by_seat": [
            solution.by_role.get(game.role_of(seat).id, solution.expected_score) for seat in game.seats
        ],
        "decisions": [
            {
                "round": position.round,
                "seat": seat,
                "ask": position.phase,
                "flips": position.flips,
                "bust_chance": position.bust_chance(seat) if position.phase == "go" else None,
                "points": position.rows[seat].points,
                "move": move,
                "best": best,
                "loss": loss,
            }
            for position, seat, move, best, loss in advice.review(solution, game)
        ],
    }
