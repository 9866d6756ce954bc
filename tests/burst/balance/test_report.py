import io
import json
from html.parser import HTMLParser
from itertools import combinations
from statistics import fmean

import numpy as np
import pytest
from rich.console import Console

from cardhall.burst import load_ruleset, read_ruleset
from cardhall.burst.balance import tables
from cardhall.burst.balance.figures import Figures, measure
from cardhall.burst.balance.findings import findings
from cardhall.burst.balance.page import document
from cardhall.burst.balance.report import as_json, build_report
from cardhall.burst.balance.tables import simulate_tables
from cardhall.burst.balance.terminal import print_report
from cardhall.burst.bots import STYLES
from cardhall.burst.solver.simulation import deal, play
from cardhall.burst.solver.values import solve
from tests.support.burst import CONTEST, STANDARD, changed, random_powers, ruleset, track

TRACKS = changed()["tracks"]


@pytest.fixture(scope="module")
def standard():
    return measure(STANDARD)


@pytest.fixture
def few_games(monkeypatch):
    monkeypatch.setattr(tables, "GAMES", 200)
    monkeypatch.setattr(tables, "PEOPLE", 5)


def in_terminal(report):
    console = Console(file=io.StringIO(), width=120)
    print_report(report, console)
    return console.file.getvalue()


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= dict(attributes).keys()

    def handle_data(self, data):
        self.text += data


def test_the_standard_rulesets_known_figures(standard):
    assert standard.expected_score == pytest.approx(54.32719077712641, abs=1e-9)
    assert [f"{loss:.2%}" for loss in standard.ban_loss.values()] == ["8.39%", "8.48%", "19.39%", "8.39%"]
    assert f"{standard.scores.deviation:.1f}" == "12.6"
    assert standard.scores.percentiles == {5: 34, 50: 52, 95: 80}
    assert (f"{standard.bust_rate:.1%}", f"{standard.waste_rate:.0%}") == ("24.7%", "43%")


def test_the_standard_rulesets_known_weaknesses_are_found(standard):
    assert [finding.code for finding in findings(standard, "en")] == ["paired_tracks", "ties", "waste"]
    assert standard.paired_tracks == [("limit", "jackpot")]
    assert [table.players for table in standard.tables] == [2, 3, 4, 5, 6]
    assert f"{standard.dilemmas:.2f}" == "0.86"


def bots_level_on_score(solution, games):
    """The mean over the three pairs of bots. `test_bots.py` holds these matches to real tables."""
    seated, dealt = np.indices((2, games))[0], deal(solution.rules, 2, games, seed=5)
    pairs = combinations([STYLES[level] for level in ("sharp", "cautious", "bold")], 2)
    return fmean(np.equal(*play(solution, pair, seated, dealt).scores(solution)).mean() for pair in pairs)


@pytest.mark.parametrize(
    "more", [[], [track("score", (1, 1), (1, 1), (1, 1), (2, 2), (2, 2))]], ids=["", "cheap"]
)
def test_the_simulated_people_tie_about_as_often_as_the_bots(monkeypatch, more):
    monkeypatch.setattr(tables, "GAMES", 2_000)
    solution = solve(ruleset(tracks=TRACKS + more))
    (people,) = tables.simulate_tables(solution, [2])
    assert people.tied_on_score == pytest.approx(bots_level_on_score(solution, 1_000), rel=1 / 3)


def test_the_table_of_two_is_the_same_alone_as_among_the_others(few_games):
    solution = solve(ruleset(top_bonus=2, roles=[{"id": "a", "insurance": 1}, {"id": "b"}]))
    assert tables.simulate_tables(solution, [2]) == tables.simulate_tables(solution)[:1]


def test_contest_meets_its_brief():
    figures = Figures(solve(CONTEST))
    assert findings(figures, "en") == []
    assert len(CONTEST.roles) >= 4
    assert figures.role_gap <= 0.02
    assert figures.dilemmas >= 0.9
    assert bots_level_on_score(figures.solution, 500) <= 0.05
    assert min(figures.powers.exact_bonus, figures.powers.insurance, figures.pair.top_bonus_rate) > 0.1


def test_the_boxes_bought_account_for_the_score(standard):
    scored = [t for t in STANDARD.tracks if t.effect == "score"]
    gains = [
        box.gain * share
        for t in scored
        for box, share in zip(t.boxes, standard.boxes_bought[t.id], strict=True)
    ]
    assert sum(gains) == pytest.approx(standard.expected_score)
    assert sum(opening.chance * opening.best_score for opening in standard.openings) == pytest.approx(
        sum(gains)
    )


@pytest.mark.parametrize(
    ("changes", "code", "words"),
    [
        ({"tracks": [*TRACKS, track("score", (30, 99), name="Moon")]}, "dead_box", "box 1 of “Moon”"),
        ({"tracks": TRACKS[:3]}, "compulsory_track", "“Steady” loses 100.0%"),
        ({"bust_points": 12}, "bust_on_purpose", "Busting on purpose pays"),
        ({"tracks": [track("score", (1, 1))]}, "ties", "100% of games"),
        ({"tracks": [track("score", (1, 1))]}, "sheet_fills", "100% of games"),
        ({"payout": [[1, 7]]}, "simple_policy", "loses only 0.0%"),
        ({"rounds": 3, "add": {}, "limit": 30}, "few_busts", "0.0% of rounds"),
        ({"tracks": TRACKS[:2]}, "no_score", "Nobody can score"),
        ({"rounds": 3, "add": {}, "limit": 30}, "few_dilemmas", "0.00 dilemmas a round"),
        (
            {"roles": [{"id": "poor"}, {"id": "rich", "score": 9}]},
            "unequal_roles",
            "“rich” expects 16.6% more",
        ),
        ({"tracks": [*TRACKS, track("insurance", (19, 1))]}, "unused_power", "“Insurance” is used in 0.0%"),
        (
            {"bonuses": [{"needs": {"jackpot": 3, "steady": 6}, "score": 1}]},
            "unused_bonus",
            "Steady ×6 + Jackpot ×3",
        ),
    ],
)
def test_a_planted_fault_is_named(few_games, changes, code, words):
    found = findings(Figures(solve(ruleset(**changes))), "en")
    assert any(finding.code == code and words in finding.message for finding in found), found


@pytest.mark.parametrize("seed", range(25))
def test_any_ruleset_gets_a_whole_report(few_games, standard, seed):
    figures = measure(read_ruleset(random_powers(seed)))
    report = build_report([figures, standard][: 1 + seed % 2], "ko" if seed % 3 else "en")
    assert f"{figures.expected_score:.2f}" in in_terminal(report)
    assert "nan" not in document(report).lower()
    assert json.loads(json.dumps(as_json(figures, "en"), allow_nan=False))["simulated"] == ["tables"]


def test_the_page_stands_alone_and_marks_what_is_simulated(standard):
    report = build_report([standard], "en")
    page = Page(document(report))
    assert {"svg", "rect", "table", "style"} <= page.tags
    assert not page.attributes & {"src", "href", "style"}
    assert [section.title for section in report.sections if not section.exact] == ["Wins and ties"]
    assert "Wins and ties simulated" in page.text
    assert "Banning a track exact" in page.text


def test_names_stay_text(few_games, standard):
    name = '</title><script>"x" [/b] {y}'
    report = build_report(
        [measure(ruleset(name=name, tracks=[track("score", (3, 3), id=name)])), standard], "en"
    )
    page = Page(document(report))
    assert "script" not in page.tags
    assert f"ignores “{name}”" in page.text
    assert f"ignores “{name}”" in in_terminal(report)


def test_magic_has_no_fault_and_its_roles_are_level_at_any_table():
    figures = Figures(solve(load_ruleset("magic")))
    tables = vars(figures)["tables"] = simulate_tables(figures.solution, [2, 4])
    assert findings(figures, "en") == []
    assert figures.waste_rate < 0.25 and all(table.tied_on_score < 0.05 for table in tables)
    for scores in (figures.roles, *(table.role_scores for table in tables)):
        assert max(scores.values()) < 1.03 * min(scores.values())
