"""Games as a device hands them in."""

import uuid
from random import Random

from cardhall.spades.hosting.adapter import Spades
from tests.support.server import first_legal

ASKED = {"game": "spades", "seats": ["me", "casual", "casual", "casual"], "rules": {"max_hands": 1}}


def finished_game(asked=ASKED):
    game, events, random = Spades(), [], Random(1)
    state = game.start(game.setup(asked, 4), 4)
    while game.result(state) is None:
        if outcome := game.chance(state, random):
            state = game.apply_chance(state, outcome)
            events.append({"kind": "chance", "outcome": outcome})
        (seat,) = game.to_act(state)
        move = first_legal(game.request(state, seat))
        state = game.apply(state, seat, move)
        events.append({"kind": "move", "seat": seat, "move": move, "by": "bot" if seat else "person"})
    return events


def hand_in(person, events, game_id=None, asked=ASKED):
    played = [{"at": 1e12, "event": event} for event in events]
    return person.post("/api/me/offline-games", id=game_id or uuid.uuid4().hex, asked=asked, events=played)[
        "id"
    ]
