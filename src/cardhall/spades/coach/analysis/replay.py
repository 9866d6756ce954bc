"""Finished hands as the replay draws them."""

from dataclasses import replace

from cardhall.cards import names
from cardhall.hall.adapter import Json
from cardhall.spades.coach.analysis.tracker import track
from cardhall.spades.coach.analysis.wire import Compared, Frame, Made, Posed, Tracker
from cardhall.spades.rules import Ask, Game, Hand, move_json, read_record
from cardhall.spades.screen import score_sheets, screen


def finished(game: Game) -> Game:
    """Without the hand in play, which has secrets."""
    return replace(game, hands=game.hands[: len(game.sheets)])


def single_hand_game(hand: Hand) -> Game:
    """A game of this hand only, from the standing before it."""
    return Game(hand.rules, hand.standing, (hand,), (hand.sheet(),) if hand.over else ())


def rewound(game: Game, number: int, position: Hand) -> Game:
    """The game as it stood at a position in that hand."""
    return replace(game, hands=(*game.hands[: number - 1], position), sheets=game.sheets[: number - 1])


def posed(game: Game) -> Posed:
    """For the seat on turn to answer, with only what it knows."""
    assert game.turn is not None
    view = game.view(game.turn)
    return {
        "rules": game.rules.to_json(),
        "view": screen(game, game.turn),
        "tricks": view.to_json()["tricks"],
        "tracker": track(view),
    }


def frames(hand: Hand) -> list[Frame]:
    """The deal, and then the position after each move. A full trick is left lying on the table."""
    steps = hand.steps()
    positions = [*(position for position, _ in steps), hand]
    shown = [_frame(positions[0], None)]
    for (before, move), after in zip(steps, positions[1:], strict=True):
        assert before.ask is not None and before.turn is not None
        written = move_json(before.ask, move)
        frame = _frame(after, Made(seat=before.turn, ask=before.ask, move=written, trick=len(before.tricks)))
        if after.taken != before.taken:
            frame["view"].update({"trick": frame["view"]["last_trick"], "to_act": None})
        shown.append(frame)
    return shown


def _frame(hand: Hand, made: Made | None) -> Frame:
    return {
        "view": {**screen(single_hand_game(hand), None), "count": hand.pass_count},
        "made": made,
        "cards": [names(cards) for cards in hand.held],
        "looked": [hand.sees_cards(seat) for seat in hand.rules.seating.seats],
        "passes": [names(cards) for cards in hand.passes],
        "tracker": track(hand.view(0)),
    }


def tracker(game: Game, hand_number: int | None, played: int | None) -> Tracker:
    """For now, or for when so many cards of that hand had been played: a browser's table may be behind."""
    hand = next((hand for hand in game.hands if hand.standing.hand_number == hand_number), game.hand)
    if played is not None and played < hand.played.bit_count():
        hand = [position for position, _ in hand.steps() if position.ask is Ask.PLAY][played]
    return track(hand.view(0))


def comparison(game: Game, start: Json) -> list[Compared]:
    """Each finished hand of a practice table, beside what the same deal scored in the record."""
    pairs = zip(game.hands, score_sheets(read_record(start["record"]).game), score_sheets(game), strict=False)
    compared = [
        Compared(number=hand.standing.hand_number, first=first, again=again) for hand, first, again in pairs
    ]
    return compared[start["hand"] - 1 :]
