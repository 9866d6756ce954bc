from cardhall.burst import Game
from cardhall.burst.hosting.adapter import Burst
from cardhall.burst.hosting.play import Play
from tests.support.burst import changed, ruleset
from tests.support.server import seat_friends

SEER = [{"id": "seer", "peek": 2}]


def test_nothing_that_others_get_depends_on_the_card_that_was_peeked_at():
    burst, peeking = Burst(), Game.start(ruleset(roles=SEER), 3, roles=["seer"] * 3).flip(4).play(0, "peek")

    def all_that_others_get(card, stopped):
        game = peeking.flip(card)
        state = Play(game.play(0, False) if stopped else game, None)
        got = [burst.view(state, seats) for seats in ([], [1], [1, 2])]
        got += [burst.request(state, 1), burst.hint(state, 1), burst.record(state, "ABC")]
        return got + [burst.bot_move(state, 1, level, 0) for level in burst.levels]

    for stopped in (False, True):
        assert all(
            all_that_others_get(card, stopped) == all_that_others_get(1, stopped) for card in (2, 3, 5, 6)
        )
    own = Play(peeking.flip(6), None)
    assert (
        burst.request(own, 0)["next_card"],
        burst.request(own, 0)["peek"],
        burst.hint(own, 0)["best"],
    ) == (6, False, False)


def test_a_peek_leaves_the_others_turns_open_and_cannot_be_undone(server):
    ann, bob = server.guest(), server.guest()
    table = seat_friends([ann, bob], ["me", "open"], game="burst", rules=changed(roles=SEER))
    before = bob.my_turn(table)
    with bob.socket(table) as socket:
        ann.move(table, "peek")
        card = ann.my_turn(table)["request"]["next_card"]
        socket.until(condition=lambda shown: shown["cause"]["type"] == "chance")
        assert all(p["next_card"] is None for m in socket.seen if "view" in m for p in m["view"]["players"])
    assert bob.look(table)["view"]["players"][0]["peeked"]
    bob.do(table, "moves", turn=before["turn"], id="1", move=True)
    ann.move(table, True)
    assert ann.my_turn(table)["request"]["flips"][1] == card

    alone = ann.table(["me"], game="burst", rules=changed(roles=SEER))
    ann.move(alone, "peek")
    assert not ann.look(alone)["you"]["can_undo"]
