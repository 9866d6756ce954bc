"""Small screens, the keyboard, screen readers, languages and the player's settings."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, LANDSCAPE, PHONE, assert_accessible, assert_fits, settled_boxes
from tests.support.server import seat_friends
from tests.support.spades_table import (
    ASKED,
    MIXED_HAND,
    PLAYABLE,
    RESULT,
    SHEET,
    bid,
    cards_at,
    hand_of,
    held,
    play,
    position,
    waiting_on,
)

GESTURE_BAR_PX = 16
LEAST_TARGET_PX = 24
SIZES = [PHONE, LANDSCAPE, DESKTOP, (667, 300), (568, 320), (320, 480), (320, 568), (390, 664), (768, 1024)]
ALWAYS_IN_VIEW = (
    ".sp-team, .sp-plate, .sp-broken, .sp-history, .sp-prompt, .sp-pad, .sp-hand, .sp-last:enabled"
)

NOTE_ANIMATIONS = """() => {
    const animate = Element.prototype.animate;
    window.animated = 0;
    Element.prototype.animate = function (...given) { window.animated++; return animate.apply(this, given); };
}"""


def overlap(a, b):
    return min(a["right"], b["right"]) - max(a["left"], b["left"]) > 1 and (
        min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 1
    )


@pytest.mark.parametrize("size", [PHONE, LANDSCAPE])
@pytest.mark.parametrize(("rules", "cards"), [({}, 13), ({"players": 3, "pack": "jokers"}, 18)])
def test_on_a_phone_every_card_is_clear_of_the_edge_and_a_tap_picks_that_card(
    server, sit, size, rules, cards
):
    ann = server.guest()
    seats = ["me"] + ["beginner"] * (rules.get("players", 4) - 1)
    start = position(
        [f"{MIXED_HAND} BJ" if rules else MIXED_HAND],
        bids=[3] * len(seats),
        rules=rules | {"lead_spades_any_time": True},
    )
    page = sit(ann, ann.table(seats, **start), size=size, tapTwice=True)
    expect(page.locator(PLAYABLE)).to_have_count(cards)
    lefts = [box["left"] for box in settled_boxes(page, ".sp-hand .card")]
    assert min(abs(right - left) for left, right in pairwise(lefts)) >= LEAST_TARGET_PX
    for card, box in zip(hand_of(page), settled_boxes(page, ".sp-hand .card"), strict=True):
        assert box["left"] >= 8 and box["right"] <= size[0] - 8
        assert box["bottom"] <= size[1] - GESTURE_BAR_PX
        page.touchscreen.tap(box["left"] + 0.2 * box["width"], box["top"] + 0.18 * box["height"])
        assert cards_at(page, '.sp-hand [aria-pressed="true"]') == [card]
    held(page, hand_of(page)[-1]).tap()
    expect(page.locator(".sp-seat.south .sp-tally")).to_have_text("1/3")


def assert_nothing_is_covered(page, at_least):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        shown = [box for box in settled_boxes(page, ALWAYS_IN_VIEW) if box["width"]]
        assert len(shown) >= at_least
        for place, box in enumerate(shown):
            assert box["left"] >= 0 and box["right"] <= width, (width, height, box)
            assert box["top"] >= 0 and box["bottom"] <= height, (width, height, box)
            assert [(box["name"], other["name"]) for other in shown[:place] if overlap(box, other)] == [], (
                width,
                height,
            )


@pytest.mark.parametrize(
    ("rules", "language"),
    [
        ({}, "en"),
        ({"players": 3, "pack": "jokers"}, "ko"),
        ({"partners": False, "bidding": "whiz"}, "en"),
        ({"set_limit": 3}, "ko"),
        ({"blind_nil": 100, "blind_bid": 6, "blind_nil_behind": 0}, "ko"),
        ({"blind_nil": 100, "blind_bid": 6, "blind_nil_behind": 0}, "en"),
    ],
)
def test_at_no_size_does_anything_cover_the_scores_the_seats_or_the_hand(server, sit, rules, language):
    ann = server.guest("아주아주긴이름을가진손님")
    seats = ["me"] + ["beginner"] * (rules.get("players", 4) - 1)
    page = sit(ann, ann.table(seats, **position([], bids=(), rules=rules)), language=language, motion=False)
    page.locator(".sp-pad").wait_for()
    assert_accessible(page)
    assert_nothing_is_covered(page, at_least=9)
    if "blind_nil" not in rules:
        bid(page)
        play(page)
        expect(page.locator(".sp-last")).to_be_enabled()
        expect(page.locator(ASKED)).to_be_visible()
        assert_nothing_is_covered(page, at_least=11)


def test_a_card_pushed_towards_the_table_is_played_and_one_put_back_is_not(server, sit):
    ann = server.guest()
    table = ann.table(**position([MIXED_HAND]))
    page = sit(ann, table)
    expect(page.locator(PLAYABLE)).to_have_count(10)
    for card, heights in (("9D", (-120, 0)), ("QH", (-60, -120))):
        box = held(page, card).bounding_box()
        x, y = box["x"] + 25, box["y"] + 60
        page.mouse.move(x, y)
        page.mouse.down()
        for height in heights:
            page.mouse.move(x, y + height)
        page.mouse.up()
    expect(held(page, "QH")).to_have_count(0)
    assert set(MIXED_HAND.split()) - set(ann.my_turn(table)["view"]["hand"]) == {"QH"}


def test_a_game_is_played_by_keyboard_alone(server, visit):
    ann = server.guest()
    page = visit("/", token=ann.token)
    table = ann.table(rules={"max_hands": 1})
    page.reload()
    resume = page.get_by_role("link", name="Continue Spades")
    resume.wait_for()
    for _ in range(12):
        page.keyboard.press("Tab")
        if resume.evaluate("(link) => link === document.activeElement"):
            break
    page.keyboard.press("Enter")

    expect(page.locator(".sp-bids")).to_be_focused()
    for ringed in ("1", "2"):
        page.keyboard.press("ArrowRight")
        expect(page.locator(".sp-bids :focus:checked")).to_have_value(ringed)
    page.keyboard.press("Enter")
    for left in range(12, -1, -1):
        expect(page.locator(f"{PLAYABLE}:focus")).to_have_count(1)
        page.keyboard.press("ArrowUp")
        page.keyboard.press("Enter")
        expect(page.locator(".sp-hand [data-move]")).to_have_count(left)
    expect(page.locator(f"{SHEET} .dialog-actions button")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(f"{RESULT}, .sp-bids")).to_be_visible()
    assert ann.look(table)["view"]["sheets"][0]["bids"][0] == 2


def test_a_chat_line_takes_away_neither_focus_nor_choice_and_all_is_told_in_words(server, sit):
    ann, bob = server.guest("Ann"), server.guest("Bob")
    hands = [MIXED_HAND, "AH 2H", "3H 5H 6H 7H", "8H 9H TH KH"]
    table = seat_friends([ann, bob], **position(hands))
    page = sit(ann, table, tapTwice=True)
    queen = page.get_by_role("button", name="queen of hearts")
    expect(page.get_by_role("button", name="2 of diamonds")).to_be_focused()
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)

    bob.do(table, "chat", text="Take your time")
    spoken = page.locator("#announcer")
    expect(spoken).to_contain_text("Bob: Take your time")
    expect(queen).to_be_focused()
    expect(queen).to_have_attribute("aria-pressed", "true")
    expect(page.get_by_role("group", name="Ann").get_by_role("img", name="On turn")).to_be_visible()

    page.keyboard.press("Enter")
    expect(page.locator(".sp-prompt")).to_have_text("Bob's turn")
    bob.move(table, "AH")
    expect(spoken).to_contain_text(re.compile("You play the queen of hearts.*Bob plays the ace of hearts"))
    expect(spoken).to_contain_text("Bob takes the trick")
    expect(page.get_by_role("group", name="Bob").get_by_role("img", name="Tricks 1, bid 3")).to_be_visible()


def test_a_half_made_bid_outlives_news_from_the_table(server, sit):
    ann, bob = server.guest(), server.guest("Bob")
    table = seat_friends([ann, bob], **position([MIXED_HAND], moves=0))
    page = sit(ann, table)
    four = page.get_by_role("radio", name="4", exact=True)
    four.check()
    bob.do(table, "leave")
    expect(page.get_by_text("Bob has left")).to_be_visible()
    expect(four).to_be_checked()
    expect(four).to_be_focused()


@pytest.mark.parametrize("motion", [True, False])
def test_a_finished_trick_stays_on_show_and_cards_move_unless_motion_is_reduced(server, sit, motion):
    ann = server.guest()
    page = sit(ann, ann.table(**position([MIXED_HAND])), size=PHONE, pace="fast", sound=True, motion=motion)
    page.evaluate(NOTE_ANIMATIONS)
    page.evaluate(
        """() => new MutationObserver(() => {
            const words = document.querySelector(".sp-prompt").textContent;
            if (document.querySelector(".sp-played.winning")) window.told = words;
        }).observe(document.body, { subtree: true, childList: true })"""
    )
    play(page, "2D")
    expect(page.locator(ASKED)).to_be_visible()
    assert page.evaluate("() => window.told").endswith("takes the trick")
    assert (page.evaluate("() => window.animated") > 0) == motion
    assert waiting_on(page) == "card"


def test_the_language_follows_the_browser_and_can_be_switched_at_the_table(server, sit):
    ann = server.guest()
    page = sit(ann, ann.table(**position([MIXED_HAND], bids=(3, 0, 3, 3))), language="ko-KR")
    expect(page.locator("html")).to_have_attribute("lang", "ko")
    expect(page.locator(".sp-seat.west .sp-tally")).to_have_text("0/0닐")
    expect(page.locator(".sp-team.us")).to_contain_text("백 0")
    expect(page.get_by_role("button", name="하트 퀸")).to_be_visible()

    page.get_by_role("button", name="설정").click()
    assert_accessible(page)
    page.get_by_role("radio", name="English").click()
    expect(page.get_by_role("button", name="queen of hearts")).to_be_visible()
    page.reload()
    expect(page.locator(".sp-prompt")).to_have_text("Your lead")


def test_the_four_colour_deck_gives_each_suit_its_own_colour(server, sit):
    ann = server.guest()
    page = sit(ann, ann.table(**position([MIXED_HAND])))

    def colours():
        return set(
            page.locator(".sp-hand .card").evaluate_all("(all) => all.map((c) => getComputedStyle(c).color)")
        )

    assert len(colours()) == 2
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("switch", name="Four-colour deck").check()
    assert len(colours()) == 4


@pytest.mark.parametrize(("size", "language"), [(PHONE, "en"), (LANDSCAPE, "ko")])
def test_every_page_fits_and_passes_axe(server, visit, size, language):
    page = visit("/", size=size, language=language)
    paths = "/ /spades/new?friends /spades/rules /spades/scorepad"
    paths += " /lobby /rated /leaderboard /profile /account?register"
    for path in paths.split():
        page.evaluate("async (to) => (await importModule('web/core/router.js')).go(to)", path)
        expect(page.locator("#page")).to_have_attribute("aria-busy", "false")
        expect(page.locator("h1")).not_to_have_text(re.compile("cannot be shown|열 수 없습니다"))
        assert_fits(page)
        assert_accessible(page)


def test_a_wrong_address_or_spoilt_settings_still_give_a_page(visit):
    page = visit("/t/nowhere", language="ko")
    expect(page.locator("#page")).to_contain_text("테이블")
    page.evaluate(
        """() => {
            localStorage["cardhall.1.settings"] = '{"language": "xx", "pace": 7}';
            localStorage["cardhall.1.spades.table"] = '{"level": "gone", "rules": {"no_such_rule": 1';
        }"""
    )
    page.goto("/no/such/page")
    expect(page.get_by_text("이 주소에는 페이지가 없습니다.")).to_be_visible()
    page.get_by_role("link", name="첫 화면으로").click()
    page.get_by_role("button", name="스페이드 시작").click()
    expect(page.locator(".sp-hand [data-move]")).to_have_count(13)
