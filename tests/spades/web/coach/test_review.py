import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import LANDSCAPE, PHONE, assert_accessible, assert_fits
from tests.support.coach import BLUNDER, COLD_START_S, record_text, reviewed_import, upload
from tests.support.server import play_on
from tests.support.spades_table import SHEET, cards_at, held, play

LYING = ".sp-trick [data-move]"


@pytest.fixture(scope="module")
def studied(server):
    """A player, and their reviewed game of two hands."""
    wes = server.guest("Wes")
    return wes, reviewed_import(wes, hands=2)


@pytest.fixture
def replay(visit, studied):
    wes, game = studied
    return lambda query="", **options: visit(f"/coach/review/{game}{query}", token=wes.token, **options)


def expect_at(page, hand, move):
    expect(page).to_have_url(re.compile(rf"\?hand={hand}&move={move}&"))


def test_a_review_shows_its_progress_and_then_the_costliest_moment_first(server, visit):
    wes = server.guest()
    game = upload(wes, record_text(2))["id"]
    page = visit("/coach", token=wes.token)
    held_back = []
    page.route("**/hands/2/review*", lambda route: held_back.append(route))
    page.get_by_role("link", name="Review").click()
    expect(page.get_by_role("progressbar")).to_have_accessible_name(
        "Reviewing: 1 of 2 hands", timeout=COLD_START_S * 1000
    )
    assert_accessible(page)
    held_back[0].continue_()

    worst = page.locator(".coach-moment").first
    expect(worst).to_contain_text(re.compile("Hand 1 · Trick 1.*Your nil partner's ♥.9 is winning"))
    expect(page.locator(".coach-graph")).to_have_accessible_name(
        re.compile(r"after each hand: 50%, \d+%, \d+%$")
    )
    expect(page.locator(".coach-luck tbody th")).to_have_text(
        ["The cards dealt", "Wes's mistakes", "Everything else", "The result"]
    )
    worst.click()
    expect_at(page, 1, BLUNDER + 1)
    assert game in page.url
    expect(page.locator(".coach-caption")).to_contain_text("Blunder")
    expect(page.locator('.sp-trick [data-move="2H"]')).to_have_attribute("data-tone", "bad")
    expect(held(page, "KH")).to_have_attribute("data-tone", "best")
    expect(page.locator(".coach-decision .worse")).to_contain_text("Played")
    assert_accessible(page)

    page.get_by_role("button", name="Why not 2 of hearts?").click()
    expect(page.locator(".coach-layout tbody th")).to_contain_text(
        ["Wes", "Nora", "Eli", "Sam"], timeout=COLD_START_S * 1000
    )
    page.keyboard.press("Escape")
    course = wes.get(f"/api/coach/games/{game}/review")["course"]["name"]
    page.locator(".coach-advised").click()
    expect(page).to_have_url(re.compile(f"/coach/lessons/{course}$"))


def test_the_keys_step_by_card_trick_and_hand(replay):
    page = replay()
    for keys, hand, move in [
        (["ArrowRight"] * 2, 1, 2),
        (["Shift+ArrowRight"] * 3, 1, 12),
        (["PageDown", "ArrowLeft", "Shift+ArrowLeft"], 1, 52),
        (["End", "ArrowRight"], 2, 56),
        (["PageUp"], 2, 0),
        (["Home", "ArrowLeft"], 1, 0),
    ]:
        for key in keys:
            page.keyboard.press(key)
        expect_at(page, hand, move)


def test_a_link_opens_a_position_with_all_hands_or_with_one(replay):
    page = replay(f"?hand=1&move={BLUNDER}&seat=3&view=seat")
    assert cards_at(page, LYING) == ["4H", "9H", "6H"]
    assert len(cards_at(page, ".sp-cloth [data-move]")) == 13 + 3
    page.get_by_role("button", name="All hands face up").click()
    expect(page.locator(".sp-cloth [data-move]")).to_have_count(52)

    page.get_by_label("Seat to review").select_option(label="Eli")
    expect(held(page, "2C")).to_be_visible()
    expect(page).to_have_url(re.compile("seat=1&view=all"))
    page.goto(page.url.split("?")[0] + "?hand=99&move=x&seat=7")
    expect(page.locator(".coach-caption")).to_contain_text("Hand 2")


@pytest.mark.parametrize(("size", "language"), [(PHONE, "ko"), (LANDSCAPE, "en")])
def test_on_a_phone_the_table_and_its_controls_fit_and_answer_to_touch(replay, size, language):
    page = replay("?hand=1&move=5", size=size, language=language)
    for part in (".sp-team.us", ".coach-caption", ".coach-controls"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.98)
    page.locator(".coach-controls [data-step]").last.tap()
    expect_at(page, 1, 6)

    screen = page.context.new_cdp_session(page)
    for kind, points in (("Start", [250]), ("Move", [190]), ("Move", [120]), ("End", [])):
        touches = [{"x": x, "y": 150} for x in points]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    expect_at(page, 1, 7)
    assert_fits(page)
    assert_accessible(page)


def test_playing_on_takes_back_the_mistake_and_ends_in_a_comparison(replay, studied):
    page = replay(f"?hand=1&move={BLUNDER + 1}")
    page.get_by_role("button", name="Play on from here").click()
    page.get_by_role("radio", name="Casual").check()
    page.get_by_role("button", name="Start").click()
    expect(page.locator(".sp-prompt.yours")).to_be_visible()
    assert cards_at(page, LYING) == ["4H", "9H", "6H"]
    play(page, "KH")

    play_on(page.url.split("/")[-1], studied[:1], until=lambda shown: shown["view"]["sheets"])
    page.locator(f"{SHEET} .dialog-actions button").click()
    expect(page.locator(".coach-compare")).to_contain_text("Your margin on hand 1")
    page.get_by_role("button", name="See the comparison").click()
    expect(page.locator(".coach-compared tbody td").first).to_contain_text("bid 4")
    assert_accessible(page)
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".coach-side .coach-compared tbody tr")).to_have_count(1)


def test_the_same_deal_is_dealt_again(replay):
    page = replay("?hand=2&move=0")
    dealt = cards_at(page, ".sp-hand [data-move]")
    page.get_by_role("button", name="Next trick").click()
    page.get_by_role("button", name="Replay this deal").click()
    page.get_by_role("button", name="Start").click()
    page.locator(".sp-bids").wait_for()
    assert cards_at(page, ".sp-hand [data-move]") == dealt


def test_someone_elses_game_says_so(visit, studied):
    expect(visit(f"/coach/review/{studied[1]}").locator("main")).to_contain_text("no imported game")
