import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, LANDSCAPE, PHONE, assert_accessible, assert_fits, settled_boxes
from tests.support.coach import COLD_START_S, at_the_blunder
from tests.support.server import play_on, seat_friends
from tests.support.spades_table import ASKED, MIXED_HAND, held, play, position


def ask_hint(page, name="Hint"):
    page.get_by_role("button", name=name, exact=True).click()
    page.locator('.coach-hint[data-ready="true"]').wait_for(timeout=COLD_START_S * 1000)


def covered(page, selector):
    """Those of these things that the hint or the tracker lies over."""
    return page.locator(selector).evaluate_all(
        """(things) => things.filter((thing) => {
            const box = thing.getBoundingClientRect();
            return [...document.querySelectorAll(".coach-hint, .coach-tracker")].some((help) => {
                const { left, right, top, bottom } = help.getBoundingClientRect();
                return box.left < right && box.right > left && box.top < bottom - 1 && box.bottom > top;
            });
        }).map((thing) => thing.className)"""
    )


def test_a_hint_marks_the_cards_explains_itself_and_goes_with_the_turn(server, sit):
    wes = server.guest()
    page = sit(wes, at_the_blunder(wes), size=PHONE)
    ask_hint(page)
    expect(page.locator(".coach-hint")).to_contain_text(re.compile("beats your nil partner's ♥.?9.*helps"))
    expect(page.locator("#announcer")).to_contain_text(
        re.compile("Hint: .* hearts.*helps your partner's nil")
    )
    expect(held(page, "KH")).to_contain_text("Best")
    expect(held(page, "2H")).to_contain_text(re.compile(r"−[\d.]+%"))
    assert covered(page, ".sp-played, .sp-team, .sp-plate") == []
    sizes = page.locator(".coach-hint *, .sp-mark").evaluate_all(
        "(all) => all.map((one) => getComputedStyle(one).fontSize)"
    )
    assert min(float(size.removesuffix("px")) for size in sizes) >= 12
    assert_accessible(page)
    play(page, "KH")
    expect(page.locator(".coach-hint, .sp-mark")).to_have_count(0)


@pytest.mark.parametrize("moves", [0, 4])
def test_opening_a_hint_moves_no_card(server, sit, moves):
    ann = server.guest()
    page = sit(ann, ann.table(**position([MIXED_HAND], moves=moves)), size=PHONE, motion=False)
    page.locator(ASKED).wait_for()
    page.evaluate("() => document.activeElement.blur()")
    for width, height in [(320, 568), PHONE, (390, 760), LANDSCAPE, DESKTOP]:
        page.set_viewport_size({"width": width, "height": height})
        before = settled_boxes(page, ".card, .sp-plate")
        ask_hint(page)
        assert settled_boxes(page, ".card, .sp-plate") == before
        assert covered(page, ".sp-hand .card, .sp-bids label, .sp-team") == [], (width, height)
        page.get_by_role("button", name="Hint", exact=True).click()


def test_why_not_gives_the_reason_and_an_example_to_step_through(server, sit):
    wes = server.guest()
    page = sit(wes, at_the_blunder(wes), size=PHONE)
    ask_hint(page)
    page.get_by_role("button", name="Why not another?").click()
    assert_accessible(page)
    page.get_by_role("button", name="Why not 2 of hearts?").click()
    dialog = page.get_by_role("dialog", name="Why not 2 of hearts?")
    expect(dialog).to_contain_text("risks your partner's nil")
    expect(dialog).to_contain_text(re.compile("An example.*not the real deal"), timeout=COLD_START_S * 1000)
    expect(dialog.locator(".coach-layout .card-chip")).to_have_count(3)

    dialog.get_by_role("button", name="Next trick").click()
    expect(dialog.get_by_role("status")).to_have_text("Trick 1 goes to: Wren")
    expect(dialog.locator(".takes")).to_contain_text("1 / Nil")
    dialog.get_by_role("radio").last.check()
    expect(dialog.locator(".coach-layout tbody tr").first).to_have_class("takes")
    assert_fits(page)
    assert_accessible(page)
    for _ in range(12):
        dialog.get_by_role("button", name="Next trick").click()
    expect(dialog.get_by_role("status")).to_contain_text("Trick 13")
    expect(dialog.locator(".coach-holding > span")).to_have_count(0)


def test_a_running_game_links_to_its_finished_hands(server, sit):
    ann = server.guest()
    table = ann.table(["me", "beginner", "beginner"], rules="three")
    play_on(table, [ann], until=lambda shown: shown["view"]["sheets"] and shown["view"]["phase"] == "play")
    page = sit(ann, table, size=PHONE)
    page.get_by_role("link", name="Review the finished hands").click()
    expect(page.locator(".coach-moves thead th")).to_have_count(3)
    expect(page.locator(".coach-totals")).to_be_visible(timeout=COLD_START_S * 1000)
    assert_fits(page)
    page.get_by_role("link", name="Back to the table").click()
    expect(page).to_have_url(re.compile(f"/t/{table}$"))


@pytest.mark.parametrize("size", [PHONE, LANDSCAPE])
def test_a_hint_puts_a_chance_on_every_bid_and_hides_none(server, sit, size):
    ann = server.guest()
    page = sit(ann, ann.table(**position([MIXED_HAND], moves=0)), size=size, language="ko")
    page.get_by_role("button", name="카드 카운터").click()
    page.locator(".coach-tracker").wait_for()
    ask_hint(page, "힌트")
    expect(page.locator(".sp-bids .sp-mark")).to_have_text([re.compile(r"^\d+%$")] * 14)
    expect(page.locator('.sp-bids [data-move="0"] .sp-mark')).to_have_text("0%")
    assert covered(page, ".sp-bids label, .sp-team") == []
    assert_fits(page)


@pytest.mark.parametrize("size", [PHONE, LANDSCAPE])
def test_the_tracker_shows_the_count_and_the_voids(server, sit, size):
    ann = server.guest()
    hands = ["AH KH 2H 3H 4H 5H 6H 7H", "9H 2C", "8H TH", "JH QH"]
    page = sit(ann, ann.table(**position(hands, plays="AH 9H 8H JH KH 2C TH QH")), size=size)
    page.get_by_role("button", name="Card tracker").click()
    hearts = page.locator('.coach-tracker [data-suit="H"]')
    expect(hearts).to_contain_text("6 left")
    expect(hearts.get_by_role("img")).to_have_accessible_name(re.compile("7 of hearts"))
    expect(page.locator(".coach-tracker dd")).to_have_text(["Us 4Them 6", "1", "Us 10Them 10"])
    expect(page.locator(".coach-voids:visible")).to_have_accessible_name("Out of hearts")
    expect(page.locator('[data-seat="1"] .coach-voids')).to_be_visible()
    assert page.locator(".coach-tracker").evaluate("(strip) => strip.scrollWidth <= strip.clientWidth")
    assert covered(page, ".sp-team, .sp-plate") == []
    if size == PHONE:
        assert_accessible(page)
        play(page, "7H")
        expect(hearts).to_contain_text("5 left")
        page.reload()
        expect(hearts).to_contain_text("5 left")
        page.get_by_role("button", name="Card tracker").click()
        expect(page.locator(".coach-tracker, .coach-voids:visible")).to_have_count(0)


def test_a_table_without_help_offers_none(server, sit):
    people = [server.guest(), server.guest()]
    page = sit(people[0], seat_friends(people))
    expect(page.locator(".sp-hand [data-move]")).to_have_count(13)
    expect(page.get_by_role("button", name=re.compile("Hint|Card tracker"))).to_have_count(0)
