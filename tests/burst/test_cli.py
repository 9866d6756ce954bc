import json
import re
import subprocess
import sys
from dataclasses import replace
from statistics import fmean
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from cardhall.burst import load_ruleset
from cardhall.burst.rules.ruleset_file import to_toml
from cardhall.cli import app
from cardhall.i18n import Refusal
from tests.support.burst import CONTEST, SMALL


def burst(*arguments):
    return CliRunner().invoke(app, ["burst", *map(str, arguments)], catch_exceptions=False).stdout


@pytest.fixture
def mine(tmp_path):
    burst("new", tmp_path / "mine.toml")
    return tmp_path / "mine.toml"


def test_solve(mine):
    assert json.loads(burst("solve", "--json"))["expected_score"] == pytest.approx(
        54.32719077712641, abs=1e-9
    )
    assert "score to beat is 55" in burst("solve", mine)


def test_balance_compares_two_rulesets_as_json_and_as_a_page(mine, tmp_path):
    mine.write_text(mine.read_text().replace("limit = 9", "limit = 11"))
    result = json.loads(
        burst("balance", mine, "--against", "standard", "--html", tmp_path / "r.html", "--json")
    )
    gain = result["expected_score"] - result["against"]["expected_score"]
    assert gain > 0
    assert f"({gain:+.2f})" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_contest_can_be_copied_and_solves_by_role(tmp_path):
    burst("new", tmp_path / "mine.toml", "--from", "contest")
    assert load_ruleset(tmp_path / "mine.toml") == replace(CONTEST, name="custom")
    solved = json.loads(burst("solve", "contest", "--json"))
    assert list(solved["roles"]) == [role.id for role in CONTEST.roles]
    assert solved["expected_score"] == pytest.approx(fmean(solved["roles"].values()))
    assert "roles" not in json.loads(burst("solve", "--json"))


def test_tune_writes_what_it_reports_and_keeps_the_locks(mine, tmp_path):
    mine.write_text(to_toml(SMALL))
    told = json.loads(
        burst("tune", mine, "-o", tmp_path / "t.toml", "--steps", 8, "--lock", "tracks.near", "--json")
    )
    tuned = load_ruleset(tmp_path / "t.toml")
    assert told["changes"]
    assert (told["steps"], told["finished"], tuned.to_json()) == (8, True, told["rules"])
    assert (tuned.limit, tuned.tracks[1]) == (SMALL.limit, SMALL.tracks[1])


def test_sheet(tmp_path):
    burst("sheet", "-o", tmp_path / "sheet.pdf", "--lang", "ko", "--paper", "A4")
    assert (tmp_path / "sheet.pdf").read_bytes().startswith(b"%PDF")
    burst("sheet", "contest", "-o", tmp_path / "sheet.SVG")
    assert ElementTree.parse(tmp_path / "sheet.SVG").getroot().tag.endswith("svg")


def test_no_command_writes_over_a_ruleset(mine):
    before = mine.read_bytes()
    for arguments in (
        ["new", mine],
        ["sheet", mine, "-o", mine],
        ["tune", mine, "-o", mine],
        ["balance", "--against", mine, "--html", mine],
    ):
        with pytest.raises(Refusal, match=r"mine\.toml"):
            burst(*arguments)
    assert mine.read_bytes() == before


@pytest.mark.parametrize("command", ["solve", "balance", "tune", "sheet", "new"])
def test_help_has_an_example(command):
    assert f"Example: cardhall burst {command}" in " ".join(burst(command, "--help").split())


def test_bad_input_is_one_line_and_exit_status_2(mine):
    mine.write_text(mine.read_text().replace("[13, 25]", "[0, 25]"))
    command = [sys.executable, "-m", "cardhall", "burst", "balance", mine, "--json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert "tracks[4].boxes[2].cost" in done.stderr


@pytest.mark.parametrize(
    ("source", "language", "words"),
    [("rouns = 3", "ko", "[가-힣]"), ("# nothing\n", "en", "This file is empty")],
)
def test_a_file_is_refused_in_the_language_asked_for(tmp_path, source, language, words):
    (tmp_path / "mine.toml").write_text(source)
    command = [sys.executable, "-m", "cardhall", "burst", "solve", tmp_path / "mine.toml", "--lang", language]
    ended = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert ended.returncode == 2 and re.search(words, ended.stderr)
