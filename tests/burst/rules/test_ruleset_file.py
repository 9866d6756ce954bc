import tomllib
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardhall.burst import load_ruleset, read_ruleset
from cardhall.burst.hosting.routes import check_draft
from cardhall.burst.rules.ruleset_file import from_toml, to_toml
from cardhall.i18n import Refusal
from tests.support.burst import CONTEST, LARGEST_PROMISED, STANDARD, random_powers, ruleset, track

TOML = to_toml(STANDARD)
ABOUT = {
    "title": {"en": "Pop", "ko": "펑"},
    "designer": "A. Designer",
    "notes": "Two\n\nlines",
    "minutes": 15,
    "grades": [[50, {"ko": "고수"}], [0, "Novice"]],
}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"limt": 9}, "no option called limt. Did you mean limit?"),
        (
            {"tracks": [track("score", (1, 1), nmae="x")]},
            "tracks[1].nmae. Did you mean name?",
        ),
        (
            {"tracks": [track("scroe", (1, 1))]},
            'tracks[1].effect cannot be "scroe". Did you mean score?',
        ),
        ({"tracks": [track("wild", (1, 1))]}, "The choices are limit, bust, score"),
        ({"payout": [[1, 1], [5, 5], [3, 6]]}, "payout[3]: rows must rise in total, but 3 comes after 5."),
        ({"payout": [[1, 1], [1, 2]]}, "payout[2]: rows must rise in total"),
        ({"payout": [[1, 4], [2, 3]]}, "payout[2]: points must never fall, but 3 comes after 4."),
        ({"payout": [[1, 2, 3]]}, "payout[1]: this must be two numbers, [total, points], not [1, 2, 3]."),
        ({"payout": []}, "payout is empty"),
        ({"deck": []}, "deck is empty"),
        ({"deck": [1, 14]}, "deck[2] must be a whole number from 1 to 13, not 14."),
        ({"deck": "1 2 3"}, "deck must be a list"),
        (
            {"tracks": [track("score", (1, 1), (0, 1), id="꾸준")]},
            "boxes[2].cost must be a whole number from 1",
        ),
        ({"tracks": [track("score", (-2, 1), id="꾸준")]}, "not -2. (Track “꾸준”.)"),
        ({"tracks": [track("score", (1, 0))]}, "tracks[1].boxes[1].gain must be"),
        ({"tracks": [track("score")]}, "tracks[1].boxes is empty"),
        ({"tracks": [track("score", (1, 1))] * 2}, 'tracks[2].id: another track already has the id "score".'),
        ({"tracks": [track("score", (1, 1), name={"kr": "x"})]}, "tracks[1].name.kr. "),
        ({"add": {"8": [13]}}, "add.8: cards can join the deck only before a round from 2 to the last"),
        ({"add": {"1": [13]}}, "add.1:"),
        ({"add": {"2": [0]}}, "add.2[1] must be"),
        ({"rounds": True}, "rounds must be a whole number from 1 to 12, not true."),
        ({"limit": 9.5}, "limit must be a whole number"),
        ({"limit": 10**5000}, "limit must be a whole number"),
        ({"name": "a\x1b[2J"}, "name must be one line"),
        ({"version": 2, "novelty": 1}, "version: this release reads version 1"),
        ({"rounds": 13}, "rounds must be a whole number from 1 to 12"),
        ({"deck": [1] * 11}, "deck: the deck reaches 17 cards, and the size limit is 16."),
        ({"tracks": [track("score", (1, 1), id=str(n)) for n in range(500)]}, "tracks[15]: the tracks up to"),
        ({"tracks": [track("bust", (1, 999))]}, "bust_points: with every bust box this reaches 1002"),
        ({"roles": [{"id": "a", "bust_points": 999}]}, "bust_points: with every bust box this reaches 1006"),
        ({"exact_bonus": -1}, "exact_bonus must be a whole number from 0"),
        ({"roles": [{"id": "a", "limit": -9}]}, "roles[1].limit must be a whole number from -8"),
        ({"roles": [{"id": "a", "bust_points": -4}]}, "roles[1].bust_points must be a whole number from -3"),
        ({"roles": [{"id": "a", "insurance": -1}]}, "roles[1].insurance must be a whole number from 0"),
        ({"roles": [{"id": "a"}, {"id": "a"}]}, "roles[2].id: another role already has"),
        ({"roles": [{"id": str(n)} for n in range(9)]}, "roles may list 8 at most"),
        ({"bonuses": [{"needs": {"stedy": 1}, "score": 1}]}, "bonuses[1].needs.stedy. Did you mean steady?"),
        (
            {"bonuses": [{"needs": {"steady": 7}, "score": 1}]},
            "needs.steady must be a whole number from 1 to 6",
        ),
        ({"bonuses": [{"needs": {}, "score": 1}]}, "bonuses[1].needs is empty"),
        ({"grades": [[5, "a"], [5, "b"]]}, "grades: two grades start at the same score"),
        ({"grades": [[5, None]]}, "grades[1].name must be one line"),
        ({"notes": "x\n" * 400}, "notes must be text of 1 to 600 characters"),
        ({"age": "young"}, "age must be a whole number"),
        (
            LARGEST_PROMISED | {"roles": [{"id": str(n), "insurance": 9} for n in range(3)]},
            "tracks: with its roles and insurance this ruleset has 600,000 positions",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_refused_by_its_place(changes, message):
    with pytest.raises(Refusal) as refusal:
        ruleset(**changes)
    assert message in str(refusal.value)
    assert refusal.value.message("ko").startswith(refusal.value.values["place"])


def test_a_missing_key_is_named():
    with pytest.raises(Refusal, match="limit is missing"):
        from_toml(TOML.replace("limit = 9\n", ""))


@pytest.mark.parametrize("heading", ["[add]\n", 'id = "jackpot"\n'])
def test_a_key_typed_below_a_heading_is_sent_back_to_the_top(heading):
    with pytest.raises(Refusal, match="“version” belongs at the top"):
        from_toml(TOML.replace(heading, heading + "version = 1\n"))


def test_an_empty_file_is_not_taken_for_the_standard_ruleset():
    assert read_ruleset({}) == STANDARD
    with pytest.raises(Refusal, match="This file is empty"):
        from_toml("")


def test_the_size_limit_admits_what_is_promised():
    rules = ruleset(**LARGEST_PROMISED)
    assert (rules.rounds, len(rules.deck_in(10)), rules.sheet_count) == (10, 16, 20_000)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_with_korean_names_reads_the_same_however_it_was_saved(tmp_path, encoding):
    rules = ruleset(
        name="우리 집", tracks=[track("score", (3, 4), id="점수", name={"ko": "꾸준함", "en": "Steady"})]
    )
    path = tmp_path / "규칙.toml"
    path.write_bytes(to_toml(rules).replace("\n", "\r\n").encode(encoding))
    assert load_ruleset(path) == rules
    assert [rules.tracks[0].label(language) for language in ("en", "ko")] == ["Steady", "꾸준함"]


def test_quoted_numbers_and_face_cards_are_read():
    assert ruleset(version="1", limit="9", deck=["a", "2", 3, 4, 5, 6]) == STANDARD
    assert ruleset(deck=["J", "Q", "K"]).deck == (11, 12, 13)


def test_a_ruleset_pasted_from_a_web_page_is_read():
    assert from_toml("```toml\n" + TOML.replace(" = ", "\N{NO-BREAK SPACE}= ") + "```\n") == STANDARD


def test_names_typed_on_a_mac_are_the_same_names():
    assert ruleset(name=unicodedata.normalize("NFD", "한계")).name == "한계"


@pytest.mark.parametrize("seed", range(20))
def test_a_saved_ruleset_reads_back_whole(seed):
    rules = read_ruleset(random_powers(seed) | {"name": '"a\\b" # 😀'} | ABOUT)
    assert from_toml(to_toml(rules)) == rules
    assert read_ruleset(tomllib.loads(to_toml(rules))) == read_ruleset(rules.to_json()) == rules


def test_a_bonus_on_a_track_with_any_id_is_written_back():
    rules = ruleset(
        tracks=[track("score", (1, 1), id='큰 "풍선".a')], bonuses=[{"needs": {'큰 "풍선".a': 1}, "score": 2}]
    )
    assert from_toml(to_toml(rules)) == rules


def test_a_track_of_any_length_that_was_once_accepted_still_opens():
    assert from_toml(to_toml(ruleset(tracks=[track("score", *[(1, 999)] * 24_999)]))).sheet_count == 25_000


def test_a_file_with_a_presets_name_is_read_only_by_its_path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "contest").write_text(TOML, encoding="utf-8")
    assert (load_ruleset("contest"), load_ruleset("./contest")) == (CONTEST, STANDARD)


WHOLE = CONTEST.to_json() | ABOUT | {"bonuses": [{"name": "Set", "needs": {"patch": 1}, "score": 2}]}


def paths_in(data, path=()):
    entries = (
        data.items() if isinstance(data, dict) else enumerate(data[:1]) if isinstance(data, list) else ()
    )
    return [found for key, value in entries for found in [(*path, key), *paths_in(value, (*path, key))]]


def with_value(data, path, value):
    if not path:
        return value
    copy = data.copy()
    copy[path[0]] = with_value(data[path[0]], path[1:], value)
    return copy


class Unread(list):
    """A list that is far too long, and fails the test if more than its start is looked at."""

    def __len__(self):
        return 10**7

    def __iter__(self):
        raise AssertionError("it was read before it was measured")


@pytest.mark.parametrize("path", paths_in(WHOLE), ids=str)
def test_every_field_is_measured_before_any_work_is_done_on_it(path, monkeypatch):
    normalize = unicodedata.normalize

    def only_short(form, words):
        assert len(words) < 10_000
        return normalize(form, words)

    monkeypatch.setattr(unicodedata, "normalize", only_short)
    accents = "a" + "\u0301" * 65_000 + "\u0316" * 65_000
    for value in (accents, {accents: 1}, Unread([0]), 10**5000):
        with pytest.raises(Refusal) as refusal:
            read_ruleset(with_value(WHOLE, path, value))
        assert len(str(refusal.value)) < 400


JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 20) | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["2", "en", "id", "patch"]), inner)
    ),
    max_leaves=6,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(st.sampled_from(paths_in(WHOLE)), JSON)
def test_any_value_anywhere_is_read_or_refused_with_a_reason(path, value):
    draft = with_value(WHOLE, path, value)
    try:
        rules = read_ruleset(draft)
    except Refusal as refusal:
        assert refusal.values["place"] in refusal.message("ko")
        assert check_draft(draft, "ko")["fault"]["place"] == refusal.values["place"]
    else:
        assert from_toml(to_toml(rules)) == rules
