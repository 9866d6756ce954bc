import json
import sys

import pytest

from cardhall.cli import main
from cardhall.spades import Rules, read_record, write_record
from tests.support.spades import random_game


@pytest.fixture
def cardhall(monkeypatch, capsys):
    def run(line, *more):
        monkeypatch.setattr(sys, "argv", ["cardhall", "spades", *line.split(), *map(str, more)])
        with pytest.raises(SystemExit) as stop:
            main()
        printed = capsys.readouterr()
        return stop.value.code, printed.out, printed.err

    return run


def scores(printed):
    status, out, _ = printed
    assert status == 0
    return json.loads(out)["scores"]


@pytest.mark.parametrize("command", ["score", "bot", "match", "bench", "train", "review"])
def test_help_has_an_example(cardhall, command):
    assert f"cardhall spades {command}" in cardhall(f"{command} --help")[1].split("Example")[1]


def test_a_score_is_itemised(cardhall):
    _, out, _ = cardhall("score --bids 1,3,1,3 --tricks 7,0,6,0 --scores=109,0 --bags 9,0")
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert lines[2:6] == ["Bid 2, took 13 +20", "Bags +11", "Bag penalty -200", "Total -60 (bags: 0)"]


def test_teams_are_scored_by_side_with_their_reneges_and_sets(cardhall, tmp_path):
    assert scores(cardhall("score --json --bids 7,5 --tricks 8,5 --reneges 1,0")) == [-70, 50]
    (tmp_path / "rules.toml").write_text("set_limit = 2")
    line = "score --json --bids 5,6 --tricks 4,9 --scores 300,100 --sets 1,0 --rules"
    after = json.loads(cardhall(line, tmp_path / "rules.toml")[1])
    assert (after["scores"], after["sets"], after["winner"]) == ([250, 163], [2, 0], 1)
    status, _, said = cardhall("score --bids nil,5 --tricks 4,9")
    assert (status, said) == (2, "cardhall: A hand with a nil needs each player's own bid and tricks.\n")


@pytest.mark.parametrize("bids", ["nil,4,4,4", "0,4,4,4", "NIL, 4, 4, 4", "닐 4 4 4", "０，４，４，４"])
def test_bids_are_read_as_people_type_them(cardhall, bids):
    assert scores(cardhall("score --json --tricks 0,4,5,4 --scores=-1,0 --bids", bids)) == [140, 80]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_rules_come_from_a_preset_or_a_file(cardhall, tmp_path, encoding):
    (tmp_path / "집.toml").write_bytes("# 우리 집\r\nversion = 1\r\nnil = 50\r\n".encode(encoding))
    assert scores(cardhall("score --json --bids 0,4,4,4 --tricks 0,4,5,4 --rules", tmp_path / "집.toml")) == [
        91,
        80,
    ]
    assert scores(cardhall("score --json --bids blind,4,4,4 --tricks 0,4,5,4 --rules easy-nil")) == [141, 80]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("score --bids 2,4,2 --tricks 2,4,3,4", "--bids needs 4 entries, and has 3"),
        ("score --bids 2,4,x,3 --tricks 2,4,3,4", "--bids has 'x'"),
        ("score --bids 7,4,7,3 --tricks 2,4,3,4", "13 at most"),
        ("score --bids 2,4,2,3 --tricks 2,4,3,5", "add up to 13"),
        ("score --bids 2,4,2,3 --tricks 2,4,3,4 --bags 10,0", "bags run from 0 to 9"),
        ("score --bids blind,4,2,3 --tricks 2,4,3,4", "no blind nil"),
        ("score --bids blind,4,2,3 --tricks 2,4,3,4 --rules pagat", "100 or more behind"),
        ("score --bids 2,4,2,3 --tricks 2,4,3,4 --rules qiuck", "The presets are"),
        ("score --bids 2,4,2,3 --tricks 2,4,3,4 --rules none.toml", "Cannot read none.toml"),
        ("score --tricks 2,4,3,4", "must have a bid"),
        ("score --bids 6,5,5,1 --tricks 6,6,5 --rules three", "--bids needs 3 entries, and has 4"),
        ("score --bids 6,5,5 --tricks 6,6,1 --rules three", "add up to 17"),
        ("score --bids 3,3,3,3 --tricks 2,4,3,4 --rules solo --scores 0,0", "--scores needs 4"),
        ("score --bids 3,3,3,3 --tricks 2,4,3,4 --rules street", "hand 1 has no bids"),
        ("score --bids nil,3,5,3 --tricks 2,4,3,4 --rules street --hand 2", "no nil"),
        ("score --bids 1,3,2,3 --tricks 2,4,3,4 --rules street --hand 2", "at least 4 tricks"),
        ("score --bids blind,3,-,3 --tricks 2,4,3,4 --rules street --hand 2", "100 or more behind"),
        ("score --bids blind,3,2,3 --tricks 2,4,3,4 --rules street --hand 2 --scores 0,100", "makes no bid"),
        ("score --bids blind7,3,-,3 --tricks 2,4,3,4 --rules street --hand 2 --scores 0,100", "for 6 tricks"),
        ("score --bids 4,nil,4,5 --tricks 2,4,3,4 --rules suicide", "one partner bids nil"),
        ("match casual+beginner casual --rules solo --workers 1", "has no partner"),
        ("match casual strong --weights none.npz", "would change nothing"),
        ("bot strong --weights none.npz", "Cannot read none.npz"),
        ("bot grandmaster", "The levels are"),
        ("match casual casual --games 2 --hands 2", "not both"),
        ("review none.json", "Cannot read none.json"),
    ],
)
def test_bad_input_is_named_with_status_2(cardhall, line, message):
    status, out, err = cardhall(line)
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.parametrize(
    ("line", "totals"),
    [
        ("--rules street --tricks 5,2,3,3", [80, 50]),
        ("--rules street --tricks 5,2,3,3 --bids -,-,-,-", [80, 50]),
        ("--rules Three --bids 7,nil,6 --tricks 9,1,7", [72, -99, 61]),
        ("--rules suicide --bids nil,5,4,nil --tricks 0,7,6,0", [142, 152]),
    ],
)
def test_variants_are_scored(cardhall, line, totals):
    assert scores(cardhall(f"score --json {line}")) == totals


@pytest.mark.parametrize(
    "bids", ["blind,2,-,3", "blind6 2 - 3", "-, 2, Blind 6, 3", "blind six,2,none,3", "블라인드6,2,–,3"]
)
def test_the_blind_contract_is_read_as_people_type_it(cardhall, bids):
    line = "score --json --rules street --hand 2 --scores 40,180 --tricks 5,2,3,3 --bids"
    assert scores(cardhall(line, bids)) == [162, 230]


def test_a_match_of_three_saves_each_rotation_of_the_same_deal(cardhall, tmp_path):
    line = "match casual beginner --rules three --hands 5 --workers 1 --json --records"
    assert json.loads(cardhall(line, tmp_path / "new")[1])["played"] == 6
    records = [read_record(json.loads(path.read_text())) for path in sorted((tmp_path / "new").iterdir())]
    assert [record.players.index("casual") for record in records] == [0, 1, 2] * 2
    assert [record.game.hand.deal == records[0].game.hand.deal for record in records] == [True] * 3 + [
        False
    ] * 3
    assert "already holds" in cardhall(line, tmp_path / "new")[2]


def test_a_match_reports_its_interval(cardhall):
    result = json.loads(
        cardhall("match casual+beginner beginner --games 4 --rules quick --workers 1 --json")[1]
    )
    assert result["played"] == 4
    assert {"win_rate", "ci95"} <= set(result)


def test_the_bench_hash_repeats_and_tells_levels_apart(cardhall):
    first, second = (json.loads(cardhall("bench --hands 1 --seconds 0.01 --json")[1]) for _ in range(2))
    hashes = [[level["hash"] for level in run["levels"].values()] for run in (first, second)]
    assert hashes[0] == hashes[1]
    assert len(set(hashes[0][:3])) == 3
    assert first["playouts_per_second"] > 0


def test_a_record_is_reviewed(cardhall, tmp_path):
    record = write_record(random_game(Rules(), 3, hands=1), ["가\x1b[2J", "B", "C", "D"])
    (tmp_path / "game.json").write_text(json.dumps(record), encoding="utf-8-sig")
    decisions = json.loads(cardhall("review --seat 0 --json", tmp_path / "game.json")[1])["decisions"]
    assert (decisions[0]["hand"], decisions[0]["trick"], decisions[0]["move"]) == (
        1,
        0,
        record["hands"][0]["bids"][0],
    )
    assert all(one["seat"] == 0 and 0 <= one["win_loss"] <= 1 and "loss" in one for one in decisions)
    report = cardhall("review --seat 0 --lang ko", tmp_path / "game.json")[1]
    assert "손해" in report and "\x1b" not in report
