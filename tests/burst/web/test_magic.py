"""The default game with its peeks, the other tricks, and a playtest from its link to its report."""

import json
import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits, press
from tests.support.burst import SMALL, changed
from tests.support.burst_table import play_burst


def answer(page, name):
    page.get_by_role("button", name=re.compile(f"^{name}"), disabled=False).click()


def test_the_browser_starts_with_magic_and_a_peek_shows_the_next_card(visit):
    page = visit("/", size=PHONE, motion=False)
    press(page, "Play Do Not Burst")
    answer(page, "Peek")
    card = page.locator(".burst-peeked .card").get_attribute("aria-label")
    expect(page.locator(".burst-player.shown")).to_contain_text("Peeked")
    assert_fits(page)
    assert_accessible(page)
    answer(page, "Go on")
    expect(page.locator(".burst-flips .card").nth(1)).to_have_accessible_name(card)
    play_burst(page)
    press(page, "What each decision cost")
    expect(page.locator(".burst-decisions b").first).to_have_text("Peek")


def test_the_table_counts_a_high_ace_and_the_dealer_and_shows_its_title(server, visit):
    ann = server.guest()
    rules = changed(title="Doves", deck=[1, 1, 1], high_ace=8, dealer={"adds": 3, "bonus": 2})
    page = visit(f"/t/{ann.table(['me'], game='burst', rules=rules)}", token=ann.token)
    expect(page.get_by_role("heading", level=1)).to_have_text("Doves")
    expect(page.locator(".burst-sum")).to_have_text("8")
    expect(page.locator(".burst-dealer")).to_contain_text("Stop above 4: +2")
    expect(page.get_by_role("button", name="Stop take 10 points")).to_be_visible()


def test_on_one_device_only_the_player_who_peeked_is_shown_the_card(server, visit):
    ann = server.guest()
    table = ann.table(["me", "me"], game="burst", rules="magic", choices="aloud", names=["Ann", "Bo"])
    page = visit(f"/t/{table}", token=ann.token)
    answer(page, "Peek")
    expect(page.get_by_role("button", name="I am Ann")).to_be_visible()
    expect(page.locator(".burst-peeked")).to_have_count(0)
    answer(page, "I am Ann")
    expect(page.locator(".burst-peeked")).to_be_visible()
    answer(page, "Stop")
    expect(page.locator(".burst-prompt")).to_contain_text("Bo: Stop here")
    expect(page.locator(".burst-peeked")).to_have_count(0)


def test_a_playtest_from_its_link_to_its_report(server, visit):
    designer = visit("/burst/new", token=server.account().token)
    designer.evaluate(
        "(draft) => localStorage.setItem('cardhall.1.burst.draft', draft)", json.dumps(SMALL.to_json())
    )
    designer.goto("/burst/workshop")
    press(designer, "Start a playtest")
    page = visit(designer.get_by_label("Link to send").input_value(), size=PHONE, motion=False)
    expect(page.get_by_text("The designer will see")).to_be_visible()
    assert_accessible(page)
    press(page, "Type in a game from paper")
    page.get_by_label("Score").fill("999")
    press(page, "Send to the designer")
    expect(page.locator(".fault")).to_contain_text("Player 1: no score")
    page.get_by_label("Score").fill("4")
    assert_accessible(page)
    press(page, "Send to the designer")
    expect(page.get_by_text("The designer has it")).to_be_visible()

    press(page, "Play alone")
    expect(page.get_by_text("A playtest:")).to_be_visible()
    play_burst(page)
    page.get_by_role("radio", name="4").check()
    page.get_by_label("Anything to tell").fill("<i>More doves</i>")
    with page.expect_response("**/remark"):
        press(page, "Send to the designer")

    designer.get_by_role("link", name="Playtest results").click()
    designer.get_by_text("2 games").click()
    expect(designer.get_by_text("4/5 <i>More doves</i>")).to_be_visible()
    expect(designer.get_by_role("row", name="Fun").get_by_role("cell")).to_have_text(
        ["Fun, from 1 to 5", "4.0", "–", "1"]
    )
    assert_accessible(designer)
    with designer.expect_download() as download:
        designer.get_by_role("link", name="Save as CSV").click()
    assert "More doves" in download.value.path().read_text("utf-8")
