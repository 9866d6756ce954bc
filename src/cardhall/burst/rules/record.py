"""A game's finished rounds as JSON, and the replay of them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardhall.burst.rules.game import MAX_PLAYERS, PEEK, Game, Move, Round
from cardhall.burst.rules.ruleset_file import read_ruleset
from cardhall.i18n import Refusal
from cardhall.shapes import sequence

FORMAT = "cardhall-burst"
VERSION = 1


def write_record(game: Game, players: Sequence[str]) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "rules": game.rules.to_json(),
        "choices": "aloud" if game.aloud else "secret",
        "players": list(players),
        **({"roles": [role.id for role in game.roles]} if game.rules.roles else {}),
        "rounds": [_written(game, played) for played in _finished(game)],
    }


def read_record(record: Mapping[str, Any]) -> Game:
    """The game after the record's last round. Every step is checked against the rules."""
    game = _opening(record)
    for number, played in enumerate(record["rounds"], 1):
        try:
            game = _replay_round(game, played)
        except Refusal as fault:
            raise Refusal("burst_record_round", round=number, fault=fault) from None
    return game


def decisions(game: Game) -> Iterator[tuple[Game, int, Move]]:
    """Each decision of the finished rounds (roles aside), as the game before it, the seat and its move."""
    roles = [role.id for role in game.roles]
    position = Game.start(game.rules, len(game.seats), aloud=game.aloud, roles=roles)
    for played in _finished(game):
        for seat, step in _steps(position, _written(game, played)):
            if seat is None:
                position = position.flip(step)
            else:
                yield position, seat, step
                position = position.play(seat, step)


def _finished(game: Game) -> Sequence[Round]:
    return game.rounds if game.phase == "over" else game.rounds[:-1]


def _written(game: Game, played: Round) -> dict[str, Any]:
    claims = [row.insured for row in played.rows]
    peeks = [list(row.peeks) for row in played.rows]
    return {
        **({"dealer": played.dealers_card} if played.dealers_card else {}),
        "flips": list(played.flips),
        **({"peek": peeks} if any(peeks) else {}),
        **({"next_card": played.next_card} if played.next_card else {}),
        "go": [list(row.calls) for row in played.rows],
        **({"insure": claims} if any(claim is not None for claim in claims) else {}),
        "spend": [game.rules.by_track(row.bought or game.rules.blank) for row in played.rows],
    }


def _opening(record: Mapping[str, Any]) -> Game:
    shaped = isinstance(record, Mapping) and all(
        isinstance(record.get(key), list) for key in ("players", "rounds")
    )
    if not shaped or (record.get("format"), record.get("version")) != (FORMAT, VERSION):
        raise Refusal("burst_not_record")
    rules = read_ruleset(record.get("rules"))
    roles = sequence(record.get("roles", []), "roles", most=MAX_PLAYERS) if rules.roles else ()
    return Game.start(rules, len(record["players"]), aloud=record.get("choices") == "aloud", roles=roles)


def _replay_round(game: Game, played: Any) -> Game:
    number = game.round
    try:
        for seat, step in _steps(game, played):
            game = game.flip(step) if seat is None else game.play(seat, step)
    except (KeyError, IndexError, TypeError):
        raise Refusal("burst_record_shape") from None
    finished = [_written(game, done) for done in _finished(game)[number - 1 :]]
    if [_challenge(game, done) for done in finished] != [_challenge(game, played)]:
        raise Refusal("burst_record_shape")
    return game


def _challenge(game: Game, played: Mapping[str, Any]) -> tuple[Any, Any, Any, Any]:
    claims, peeks = played.get("insure", [None] * len(game.seats)), played.get("peek", [[]] * len(game.seats))
    return played["flips"], played["go"], claims, peeks


def _steps(game: Game, played: Mapping[str, Any]) -> Iterator[tuple[int | None, Any]]:
    """A round's flips (with no seat) and moves, in the order that they were made."""
    order = [*game.seats[game.turn_player :], *game.seats[: game.turn_player]]
    flips, calls, claims, peeks = _challenge(game, played)
    if game.rules.dealer:
        yield None, played["dealer"]
    for index, card in enumerate(flips):
        yield None, card
        # The card that busts a player is the first that they give no call to.
        bust = (seat for seat in order if index == len(calls[seat]))
        yield from ((seat, claims[seat]) for seat in bust if claims[seat] is not None)
        peeking = [seat for seat in order if index + 1 in peeks[seat]]
        for seat in (seat for seat in order if index < len(calls[seat])):
            if seat in peeking:
                yield seat, PEEK
            if seat in peeking[:1]:
                yield None, flips[index + 1] if index + 1 < len(flips) else played["next_card"]
            yield seat, calls[seat][index]
    yield from ((seat, played["spend"][seat]) for seat in order)
