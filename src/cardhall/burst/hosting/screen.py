"""What a seat may see, listed item by item. The secrets are answers not yet all in, and a peeked card."""

from collections.abc import Sequence

from cardhall.burst.hosting.wire import Common, Player, Row, Standing, View
from cardhall.burst.rules import game as game_rules
from cardhall.burst.rules.game import Game
from cardhall.hall.adapter import Json


def screen(
    game: Game,
    seats: Sequence[int],
    target: int | None = None,
    names: Sequence[str | None] = (),
    playtest: str | None = None,
) -> View:
    # People who pass one device round keep their answers from each other too.
    own = seats if len(seats) == 1 else ()
    return {
        **_table(game),
        "phase": "go" if game.phase == "peek" else game.phase,
        "rounds": [
            {"flips": played.flips, "rows": [_row(row) for row in played.rows], "dealer": played.dealers_card}
            for played in game.rounds
        ],
        "players": [_player(game, seat, game.aloud or seat in own, seat in seats) for seat in game.seats],
        "target": target,
        "names": names,
        "playtest": playtest,
    }


def request(game: Game, seat: int) -> Json:
    sheets = [
        {
            **_sheet(game, other),
            "boxes": game.rules.by_track(game.ticks[other]),
            "total": row.total,
            "bust": row.bust,
            "insured": bool(row.insured),
            "answer": _as_move(game, other) if game.aloud else None,
        }
        for other, row in enumerate(game.rows)
    ]
    own = {"limit": game.amount("limit", seat), "tokens": game.tokens(seat), "points": game.rows[seat].points}
    own |= {"total": game.total_for(seat), "peeks": game.peeks(seat), "peek": game.may_peek(seat)}
    if game.phase == "go" and (card := game.peeked_card(seat)):
        own["next_card"] = card
    cards = {"flips": game.flips, "dealer": game.dealers_card}
    return {"seat": seat, "ask": game.phase, **cards, **_table(game), **own, "sheets": sheets}


def _table(game: Game) -> Common:
    return {
        "round": game.round,
        "choices": "aloud" if game.aloud else "secret",
        "turn_player": game.turn_player,
        "total": game.total,
        "cards_left": game.cards_left,
        "roles_left": [role.id for role in game.roles_left] if game.phase == "role" else [],
    }


def _row(row: game_rules.Row) -> Row:
    return {
        "total": row.total,
        "bust": row.bust,
        "points": row.points,
        "bought": row.bought,
        "insured": bool(row.insured),
        "exact": row.exact,
        "top": row.top,
        "beat_dealer": row.beat_dealer,
    }


def _sheet(game: Game, seat: int) -> Standing:
    return {
        "limit": game.amount("limit", seat),
        "bust_points": game.amount("bust", seat),
        "score": game.rules.score_of(game.ticks[seat], game.role_of(seat)),
        "busts": sum(played.rows[seat].bust for played in game.rounds),
        "role": game.role_of(seat).id or None,
        "tokens": game.tokens(seat),
        "peeks": game.peeks(seat),
        "peeked": game.has_peeked(seat),
    }


def _player(game: Game, seat: int, answer_shown: bool, is_own: bool) -> Player:
    answer = game.answers[seat]
    return {
        **_sheet(game, seat),
        "ticks": game.ticks[seat],
        "answered": answer is not None,
        "answer": answer if answer_shown else None,
        "next_card": game.peeked_card(seat) if is_own and game.phase == "go" else None,
    }


def _as_move(game: Game, seat: int) -> object:
    answer = game.answers[seat]
    return game.rules.by_track(answer) if isinstance(answer, tuple) else answer
