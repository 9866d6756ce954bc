import io
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from cardhall.burst import load_ruleset, read_ruleset
from cardhall.burst.sheet.page import print_sheet, sheet_svg
from cardhall.i18n import Refusal
from tests.support.burst import LARGEST_PROMISED, STANDARD, TRICKS, random_rules, ruleset, track

POINTS = {"a4": (595, 842), "letter": (612, 792)}
MARGIN = 20
LEGIBLE = 7


def printed(rules, language="en", paper="a4"):
    """The page's words, once it is known to be one page of embedded, legible type inside the margins."""
    (page,) = PdfReader(io.BytesIO(print_sheet(rules, language, paper))).pages
    width, height = POINTS[paper]
    assert (round(page.mediabox.width), round(page.mediabox.height)) == (width, height)
    for font in page["/Resources"]["/Font"].values():
        assert any(key.startswith("/FontFile") for key in font["/DescendantFonts"][0]["/FontDescriptor"])
    pieces = []
    words = page.extract_text(visitor_text=lambda text, _, at, __, size: pieces.append((text, *at[4:], size)))
    for text, x, y, size in pieces:
        assert not text.strip() or (
            MARGIN < x < width - MARGIN and MARGIN < y < height - MARGIN and size >= LEGIBLE
        )
    return " ".join(words.split())


@pytest.mark.parametrize("paper", POINTS)
def test_the_standard_sheet_holds_the_rules_the_example_and_every_box(paper):
    words = printed(STANDARD, "en", paper)
    assert "The first card is 4. Only the 6 would bust. All go on." in words
    assert "Now 1 or 3 would earn more; 5 or 6 would bust. Some stop and write 6." in words
    assert "Next is 5, total 11." in words
    for part in (
        "Challenge",
        "Spend",
        "Clean up",
        "earns its total in points.",
        "Cushion",
        "★28",
        "Alone, beat 55",
    ):
        assert part in words
    assert "Stop at total" not in words and "Token" not in words


@pytest.mark.parametrize("paper", POINTS)
def test_the_korean_sheet(paper):
    words = printed(STANDARD, "ko", paper)
    for part in ("두 낫 버스트", "첫 카드는 4입니다", "차곡차곡", "55점"):
        assert part in words


def test_the_sheet_follows_the_ruleset_and_names_stay_text():
    name = "**{nb}** <b>(대박\\"
    tracks = [track("score", (123, 456), name=name)]
    words = printed(
        ruleset(name=name, rounds=2, add={"2": [13]}, limit=12, payout=[[4, 2], [9, 77]], tracks=tracks)
    )
    for part in (
        "2 rounds",
        "starts at 12",
        "1–3",
        "4–8",
        "9+ 77",
        "★456 123",
        "over the limit of 12",
        "K",
    ):
        assert part in words
    assert words.count(name) == 2


@pytest.mark.parametrize(
    "rules", [ruleset(**LARGEST_PROMISED), *map(read_ruleset, map(random_rules, (1, 2, 5)))]
)
def test_other_rulesets_fit_too(rules):
    assert printed(rules, paper="letter").count("★") >= sum(
        len(t.boxes) for t in rules.tracks if t.effect == "score"
    )


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        (
            {
                "tracks": [
                    track("score", *[(1, 1)] * (1 + 40 * (n == 0)), id="long name " * 3 + str(n))
                    for n in range(9)
                ]
            },
            "Cut boxes or tracks: the page holds",
        ),
        ({"tracks": [track("score", *[(1, 1)] * 300)]}, "Cut boxes or tracks"),
        ({"payout": [[n, 2 * n] for n in range(1, 400)]}, "Cut “payout” to"),
        (
            {"roles": [{"id": "a", "name": "아주" * 20}, {"id": "b"}]},
            "too long to print legibly",
        ),
        ({"name": "Boom 💥"}, "font has no “💥”"),
    ],
)
def test_what_cannot_be_printed_legibly_is_refused_with_what_to_cut(changes, advice):
    with pytest.raises(Refusal, match=advice):
        print_sheet(ruleset(**changes), "en", "a4")


def test_making_the_advised_cut_is_enough():
    with pytest.raises(Refusal) as refusal:
        print_sheet(ruleset(payout=[[n, 2 * n] for n in range(1, 400)]), "en", "letter")
    most = refusal.value.values["advice"].values["most"]
    assert f"{most}+" in printed(ruleset(payout=[[n, 2 * n] for n in range(1, most + 1)]), paper="letter")


POWERS = {
    "title": {"en": "Pop", "ko": "펑"},
    "designer": "A & <B>",
    "tagline": "One more?",
    "notes": "First line.\nSecond line.",
    "minutes": 20,
    "age": 7,
    "grades": [[0, "Flat"], [61, "Soaring"]],
    "exact_bonus": 2,
    "top_bonus": 3,
    "bonuses": [{"needs": {"limit": 2, "steady": 3}, "score": 6}],
    "roles": [{"id": "timid", "limit": -1, "insurance": 2, "score": 4}, {"id": "plain"}],
}


def test_every_power_and_the_first_look_are_printed():
    words = printed(ruleset(**POWERS))
    first_look = ("A game by A & <B>", "One more?", "Second line.", "20 min", "7+", "61+ Soaring")
    powers = (
        "Exact +2",
        "Top +3",
        "Limit −1, 2 tokens, ★4",
        "No change",
        "may undo a bust",
        "Steady ×3",
        "★6",
    )
    assert [part for part in (*first_look, *powers) if part not in words] == []


def test_a_payout_that_stops_short_of_the_highest_limit_says_so():
    assert "earns its total in points, up to 12." in printed(ruleset(payout=[[n, n] for n in range(1, 13)]))


@pytest.mark.parametrize(("language", "paper"), [("en", "letter"), ("ko", "a4")])
@pytest.mark.parametrize("preset", ["contest", "magic"])
def test_a_presets_sheet_fits_with_its_roles(preset, language, paper):
    rules = load_ruleset(preset)
    words = printed(rules, language, paper)
    assert all(part.label(language) in words for part in (*rules.roles, *rules.tracks))


@pytest.mark.parametrize("theme", ["cards", "balloons", "plain"])
def test_every_theme_explains_the_tricks_and_uses_no_noun_of_its_own(theme):
    words = printed(read_ruleset(TRICKS | {"theme": theme, "roles": [{"id": "Dove", "insurance": 2}]}))
    parts = (
        "You need",
        "Ace: 1 or 7",
        "Dealer +2",
        "that card plus 3",
        "The dealer has 3",
        "Peeks held",
        "Tokens held",
    )
    assert [part for part in parts if part not in words] == []
    assert "balloon" not in words and "plaster" not in words


def test_the_svg_is_the_same_page_in_named_layers_with_its_text_as_text():
    rules = ruleset(**POWERS)
    svg = ElementTree.fromstring(sheet_svg(rules, "en", "a4"))
    assert (svg.get("width"), svg.get("height")) == ("210mm", "297mm")
    assert {"masthead", "roles", "rounds", "tracks"} <= {layer.get("id") for layer in svg}
    written = "".join(text.text for text in svg.iterfind(".//{*}text"))
    assert "".join(written.split()) == "".join(printed(rules).split())
