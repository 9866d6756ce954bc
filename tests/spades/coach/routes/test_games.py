"""Imports, replays, reviews, puzzles and statistics."""

import json
import re

import pytest

from cardhall.cards import NAMES
from cardhall.hall.timing import DAY_S
from cardhall.spades.coach.lessons.courses import COURSES
from cardhall.spades.coach.study.routes.progress import PAGE, TALLIES_AT_A_TIME
from tests.support.coach import (
    BLUNDER,
    SEAT,
    at_the_blunder,
    blundered_game,
    record_text,
    refusal,
    review,
    review_hand,
    reviewed_import,
    upload,
)
from tests.support.server import Refused, play_on


def edited(change):
    record = json.loads(record_text(2))
    change(record)
    return json.dumps(record)


def finished_table(person):
    table = person.table(rules={"max_hands": 1})
    play_on(table, [person])
    return table


def test_a_review_grows_hand_by_hand_and_puts_the_blunder_first(server):
    wes = server.guest()
    game = upload(wes, record_text(2))["id"]
    second = review_hand(wes, game, 2)
    partial = wes.get(f"/api/coach/games/{game}/review")
    assert (partial["pending"], partial["decisions"]) == ([1], second)

    whole = review(wes, game)
    worst = whole["decisions"][whole["costliest"][0]]
    assert (worst["hand"], worst["trick"], worst["seat"], worst["move"]) == (1, 1, SEAT, "2H")
    assert worst["reason"]["code"] == "uncovered"
    assert whole["pending"] == [] and len(whole["chances"]) == 3
    assert whole["course"]["name"] in COURSES and whole["course"]["mistakes"] >= 1
    assert wes.get(f"/api/coach/games/{game}/review?seat=0")["pending"] == [1, 2]


def test_a_replay_has_every_position_of_a_hand(server):
    wes = server.guest()
    game = upload(wes, record_text())["id"]
    frames = wes.get(f"/api/coach/games/{game}/hands/1")["frames"]
    written = json.loads(record_text())["hands"][0]
    assert frames[0]["cards"] == written["deal"]
    assert [frame["made"]["move"] for frame in frames[1:]] == written["bids"] + written["plays"]
    assert frames[BLUNDER + 1]["view"]["trick"] == {
        "leader": 0,
        "cards": ["4H", "9H", "6H", "2H"],
        "winner": 1,
    }
    assert frames[-1]["view"]["scores"] == list(blundered_game().standing.scores)
    for number in (0, 2, -1):
        assert refusal(wes.get, f"/api/coach/games/{game}/hands/{number}") == (404, "no_such_hand")


def test_a_running_game_shows_its_finished_hands_and_never_the_one_in_play(server):
    ann = server.guest()
    table = ann.table()
    assert refusal(ann.get, f"/api/coach/games/{table}") == (409, "no_finished_hand")
    play_on(table, [ann], until=lambda shown: shown["view"]["sheets"] and shown["turn"])
    study = ann.get(f"/api/coach/games/{table}")
    assert study["running"] and len(study["record"]["hands"]) == 1
    assert refusal(ann.get, f"/api/coach/games/{table}/hands/2") == (404, "no_such_hand")
    assert refusal(review_hand, ann, table, 2) == (404, "no_such_hand")


def test_a_game_opens_only_for_those_who_sat_there_or_imported_it(server):
    ann, stranger = server.guest(), server.guest()
    table, imported = finished_table(ann), upload(ann, record_text())["id"]
    for game, expected in ((table, (403, "not_seated")), (imported, (404, "no_such_import"))):
        for path in ("", "/review", "/luck", "/hands/1"):
            assert refusal(stranger.get, f"/api/coach/games/{game}{path}") == expected
        assert refusal(review_hand, stranger, game, 1) == expected
        example = f"/api/coach/games/{game}/hands/1/steps/0/example"
        assert refusal(stranger.post, example, move=1, best=2) == expected
        assert refusal(stranger.post, f"/api/coach/puzzles/{game}/1/0", move=None) == expected
    stranger.call("DELETE", f"/api/coach/games/{imported}")
    assert {game["id"] for game in ann.get("/api/coach/games")["games"]} == {table, imported}
    assert server.http.get("/api/coach/games/i-%00", headers=ann.headers).status_code == 404


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_is_the_same_game_however_it_was_typed_and_saved(server, encoding):
    def retyped(card):
        return f'"{card[1].replace("T", "10").lower()}{"♣♦♥♠"["CDHS".index(card[2])]}"'

    wes = server.guest()
    typed = re.sub(r'"([2-9TJQKA])([CDHS])"', retyped, record_text()).replace(", ", ",\r\n")
    assert upload(wes, typed.encode(encoding)) == upload(wes, record_text())
    assert len(wes.get("/api/coach/games")["games"]) == 1


@pytest.mark.parametrize(
    ("source", "told"),
    [
        (edited(lambda record: record["hands"][1]["plays"].__setitem__(9, "ZZ")), "Hand 2, trick 3: .*ZZ"),
        (
            edited(lambda record: record["hands"][0]["plays"].__setitem__(1, "2C")),
            "Hand 1, trick 1: .*follow",
        ),
        (edited(lambda record: record["hands"][1]["plays"].pop()), "Hand 2, trick 13"),
        (edited(lambda record: record.update(hands=[])), "no finished hand"),
        (edited(lambda record: record.update(format="cardhall-burst")), "not a Spades record"),
        (edited(lambda record: record.update(rules={"\ud800": 1})), "no option called"),
        (record_text()[:-9], "not valid JSON"),
        (b"\x89PNG\xff\xff", "not UTF-8 text"),
        (" " * 300_000, "larger than the limit"),
    ],
    ids=["no card", "revoke", "short", "empty", "other game", "half a letter", "cut", "picture", "huge"],
)
def test_a_broken_record_is_refused_with_the_place(server, source, told):
    wes = server.guest()
    with pytest.raises(Refused, match=f"^4.. .*{told}"):
        upload(wes, source)
    assert wes.get("/api/coach/games")["games"] == []


def test_importing_a_record_again_opens_the_game_as_it_was(server):
    wes = server.guest()
    game = reviewed_import(wes)

    def kept():
        return [
            wes.get(f"/api/coach/{path}")
            for path in ("games", f"games/{game}/review", "puzzles", "statistics")
        ]

    before = kept()
    renamed = json.dumps(json.loads(record_text()) | {"players": ["A", "B", "C", "D"]})
    for source, seat in ((record_text(), None), (record_text(), SEAT), (renamed, SEAT)):
        assert upload(wes, source, seat)["id"] == game
        assert kept() == before


def test_the_record_of_ones_own_game_is_that_game(server):
    ann = server.guest()
    table = ann.table(rules={"max_hands": 2})
    play_on(table, [ann], until=lambda shown: shown["view"]["sheets"])
    part = json.dumps(ann.get(f"/api/tables/{table}/record"))
    assert upload(ann, part, seat=0)["id"] == table
    play_on(table, [ann])
    whole = json.dumps(ann.get(f"/api/tables/{table}/record"))
    assert {upload(ann, source, seat=0)["id"] for source in (part, whole)} == {table}
    for listing in ("games", "statistics"):
        assert [game["id"] for game in ann.get(f"/api/coach/{listing}")["games"]] == [table]
    assert upload(server.guest(), whole, seat=0)["id"] != table


def test_the_list_of_games_goes_back_page_by_page(server):
    wes = server.guest()
    games = [finished_table(wes)]
    for score in range(1, PAGE + 2):
        games.append(
            upload(wes, json.dumps(json.loads(record_text()) | {"start": {"scores": [score, 0]}}))["id"]
        )
    first = wes.get("/api/coach/games")
    second = wes.get(f"/api/coach/games?before={first['older']}")
    assert [game["id"] for game in first["games"] + second["games"]] == games[::-1]
    assert (len(first["games"]), second["older"]) == (PAGE, None)


def test_names_that_cannot_be_shown_are_cleaned(server):
    source = edited(lambda record: record.update(players=["민지\x00", "\ud800", "<b>", 7]))
    wes = server.guest()
    study = wes.get(f"/api/coach/games/{upload(wes, source)['id']}")
    assert [player["name"] for player in study["players"]] == ["민지", "?", "<b>", "7"]


def test_a_mistake_comes_back_as_a_puzzle_that_shows_one_hand(server):
    wes = server.guest()
    game = reviewed_import(wes)
    puzzle = wes.get("/api/coach/puzzles")["puzzle"]
    assert (puzzle["game"], puzzle["hand"], puzzle["step"]) == (game, 1, BLUNDER)
    shown = {card for card in NAMES if f'"{card}"' in json.dumps(puzzle | {"tracker": None})}
    assert shown == {*puzzle["view"]["hand"], "4H", "9H", "6H"}

    path = f"/api/coach/puzzles/{game}/1/{BLUNDER}"
    assert refusal(wes.post, path, move="AD") == (400, "must_follow")
    assert refusal(wes.post, f"/api/coach/puzzles/{game}/1/0", move=3) == (404, "no_such_puzzle")
    solved, again = wes.post(path, move="AH"), wes.post(path, move="QH")
    assert solved["solved"] and again["solved"]
    assert (again["streak"], again["due_at"]) == (1, solved["due_at"])

    missed = wes.post(path, move="2H")
    assert (missed["solved"], missed["streak"]) == (False, 0)
    assert missed["due_at"] < solved["due_at"] - DAY_S / 2
    assert not wes.post(path, move=None)["solved"]
    assert (wes.get("/api/coach/puzzles")["puzzle"] or {}).get("step") != BLUNDER


def test_a_game_that_is_imported_part_way_and_then_whole_is_one_game(server):
    wes = server.guest()
    game = reviewed_import(wes)
    assert {upload(wes, record_text(hands), seat=None)["id"] for hands in (2, 1)} == {game}
    assert wes.get(f"/api/coach/games/{game}/review")["pending"] == [2]
    [counted] = wes.get("/api/coach/statistics")["games"]
    assert counted["rates"]["hands"] == 2 and wes.get("/api/coach/puzzles")["total"] > 0


def test_a_review_gives_an_accuracy_and_splits_the_result(server):
    wes = server.guest()
    game = reviewed_import(wes)
    accuracy, luck = review(wes, game)["accuracy"], wes.get(f"/api/coach/games/{game}/luck")
    assert (
        [seat for seat in range(4) if accuracy[seat]]
        == [seat for seat in range(4) if luck["seats"][seat]]
        == [SEAT]
    )
    assert luck["seats"][SEAT]["points"] < -50
    assert wes.get("/api/coach/statistics")["total"]["accuracy"] == accuracy[SEAT] < 0.95
    assert wes.get("/api/coach/games")["games"][0]["accuracy"] == accuracy[SEAT]


def test_statistics_count_ones_own_games_and_the_reviewed_hands(server):
    wes = server.guest()
    game = upload(wes, record_text(2))["id"]
    upload(wes, record_text(), seat=None)
    table = finished_table(wes)
    before = wes.get("/api/coach/statistics")
    hands = 2 + len(wes.look(table)["view"]["sheets"])
    assert [counted["id"] for counted in before["games"]] == [game, table]
    assert (before["total"]["hands"], before["total"]["lost_in_play"]) == (hands, None)
    assert before["games"][1]["trend"] == before["total"]

    decisions = review_hand(wes, game, 1)
    after = wes.get("/api/coach/statistics")
    lost = sum(verdict["loss"] for verdict in decisions if verdict["ask"] == "play")
    assert after["total"]["lost_in_play"] == pytest.approx(lost, abs=0.001)
    assert not after["games"][0]["reviewed"]


def test_a_long_history_is_counted_a_few_games_at_a_time(server):
    ann = server.guest()
    tables = [finished_table(ann) for _ in range(TALLIES_AT_A_TIME + 1)]
    assert ann.get("/api/coach/statistics")["pending"] == 1
    whole = ann.get("/api/coach/statistics")
    assert (whole["pending"], [game["id"] for game in whole["games"]]) == (0, tables)


def test_practice_and_other_peoples_play_give_no_puzzles_or_statistics(server):
    wes = server.guest()
    table = at_the_blunder(wes, rules={"max_hands": 1})
    wes.move(table, "2H")
    play_on(table, [wes])
    watched = upload(wes, record_text(), seat=None)["id"]
    assert review(wes, table)["decisions"]
    assert any(verdict["mistake"] for verdict in review_hand(wes, watched, 1, seat=SEAT))
    assert wes.get("/api/coach/puzzles")["total"] == 0
    assert wes.get("/api/coach/statistics")["games"] == []
    assert [game["id"] for game in wes.get("/api/coach/games")["games"]] == [watched]


def test_reviews_are_exported_and_go_with_their_import(server):
    wes = server.guest()
    game = reviewed_import(wes)
    kept = wes.get("/api/me/export")["coach"]
    assert kept["imports"][0]["record"] == json.loads(record_text())
    assert kept["reviews"][0]["decisions"] == review(wes, game)["decisions"]
    assert BLUNDER in [puzzle["step"] for puzzle in kept["puzzles"]]
    wes.call("DELETE", f"/api/coach/games/{game}")
    assert wes.get("/api/me/export")["coach"] == {"imports": [], "reviews": [], "puzzles": []}
