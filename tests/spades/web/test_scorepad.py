"""Keeping the score of a game with real cards."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits, press

TOTALS = ".pad-totals b"
BAGS = ".pad-totals small"


def begin(visit, preset, names=("Ann", "Bob", "Cy", "Di")):
    page = visit("/spades/scorepad", size=PHONE)
    page.get_by_role("radio", name=re.compile(f"^{preset}")).check()
    for number, name in enumerate(names, 1):
        page.get_by_label(f"Player {number}").fill(name)
    page.get_by_role("button", name="Start scoring").click()
    return page


def tap(page, *keys):
    """Cells fill in the order of bidding: all the bids, and then all the tricks."""
    for key in keys:
        page.locator(".pad-keys").get_by_role("button", name=str(key), exact=True).click()


def save(page):
    page.get_by_role("button", name="Score the hand").click()


def correct(page, number):
    page.locator(".pad-history").get_by_role("button", name=f"Hand {number}").click()
    page.get_by_role("button", name="Correct this hand").click()


def test_a_game_is_kept_checked_corrected_and_won(visit):
    page = begin(visit, "Quick", names=("Ann", "<b>Bob", "Cy", "Di"))
    expect(page.get_by_label("Dealer").locator(":checked")).to_have_text("Di")
    tap(page, 4, 3, "Nil", 4, 5, 3, 0, 4)
    expect(page.locator(".pad-check")).to_have_text("The tricks add up to 12, not 13.")
    expect(page.get_by_role("button", name="Score the hand")).to_be_disabled()
    tap(page, 5)
    save(page)
    expect(page.locator(TOTALS)).to_have_text(["141", "71"])
    expect(page.locator(".pad-totals span")).to_have_text(["Ann & Cy", "<b>Bob & Di"])
    assert_fits(page)
    assert_accessible(page)

    expect(page.locator(".pad-editor tbody th")).to_have_text(["<b>Bob", "Cy", "Di", "Ann"])
    tap(page, 3, 3, 3, 3, 3, 4)
    page.reload()
    expect(page.get_by_role("button", name="Cy's tricks: 4")).to_be_visible()
    tap(page, 3, 3)
    save(page)
    expect(page.get_by_role("heading", name="Ann & Cy win")).to_be_visible()
    expect(page.locator(BAGS)).to_have_text(["2 bags", "1 bag"])

    correct(page, 1)
    page.get_by_role("button", name="Ann's tricks").click()
    tap(page, 4, 3, 1)
    correct(page, 2)
    page.get_by_role("dialog", name="Drop your changes to hand 1?").get_by_text("Cancel").click()
    save(page)
    expect(page.locator(TOTALS)).to_have_text(["2", "131"])
    expect(page.get_by_role("heading", name="Hand 3")).to_be_visible()

    press(page, "Names and rules")
    page.get_by_label("Player 4").fill("Dee")
    press(page, "Keep scoring")
    expect(page.locator(".pad-totals span").last).to_have_text("<b>Bob & Dee")
    press(page, "New game")
    press(page, "Cancel")
    expect(page.locator(TOTALS)).to_have_text(["2", "131"])
    press(page, "New game")
    press(page, "Start scoring")
    expect(page.locator(TOTALS)).to_have_text(["0", "0"])
    press(page, "Open")
    expect(page.locator(TOTALS)).to_have_text(["2", "131"])


def test_a_game_by_teams_has_a_renege_and_a_correction_is_lost_by_sets_and_is_shared(visit):
    page = begin(visit, "Tournament")
    tap(page, 7, 6)
    save(page)
    tap(page, 5, 7, 5, 8)
    press(page, "Renege")
    page.get_by_role("group", name="Ann & Cy").get_by_role("radio", name="1").check()
    assert_accessible(page)
    press(page, "Done")
    save(page)
    expect(page.locator(TOTALS)).to_have_text(["0", "110"])
    expect(page.locator(BAGS)).to_have_text(["0 bags · Out if set", "0 bags · Out in 2 sets"])

    press(page, "Give or take points")
    page.get_by_role("radio", name="Bob & Di").check()
    page.get_by_label("Points").fill("200")
    page.get_by_label("Note").fill("<i>Talking")
    press(page, "Change the score")
    expect(page.locator(TOTALS)).to_have_text(["0", "−90"])
    tap(page, 5, 4, 4, 9)
    save(page)
    expect(page.locator(".pad-ending")).to_contain_text("Bob & Di winOut, after too many sets: Ann & Cy.")
    assert_fits(page)

    with page.expect_download() as download:
        press(page, "Share a picture")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    press(page, "Copy a link")
    expect(page.locator(".toast")).to_be_visible()
    friend = visit(page.evaluate("() => navigator.clipboard.readText()"), size=PHONE)
    expect(friend.locator(TOTALS)).to_have_text(["−50", "−45"])
    expect(friend.locator(".pad-history")).to_contain_text("<i>Talking")


def test_an_illegal_bid_names_its_team_as_it_goes_in_and_when_an_earlier_hand_changes(visit):
    page = begin(visit, "Street")
    tap(page, 1, 12)
    save(page)
    expect(page.locator(TOTALS)).to_have_text(["10", "120"])
    tap(page, 6, 2)
    expect(page.locator(".pad-check.bad")).to_have_text(
        "Ann & Cy: The contract must be at least 4 tricks. Tap a bid to change it."
    )
    page.get_by_role("button", name="Ann & Cy's bid").click()
    tap(page, "Blind 6", 5, 8)
    save(page)
    expect(page.locator(TOTALS)).to_have_text(["132", "60"])

    correct(page, 1)
    tap(page, 6, 7)
    save(page)
    expect(page.locator(".pad-waiting")).to_contain_text("Hand 2: Ann & Cy: ")
    expect(page.locator(TOTALS)).to_have_text(["60", "70"])
    page.locator(".pad-waiting").get_by_role("button", name="Hand 2").click()
    press(page, "Remove this hand")
    page.get_by_role("dialog").get_by_role("button", name="Remove this hand").click()
    expect(page.get_by_role("heading", name="Hand 2", exact=True)).to_be_visible()
    expect(page.locator(".pad-waiting")).to_be_empty()


def test_hands_written_with_no_connection_are_scored_when_it_returns_and_reach_another_tab(visit):
    page = begin(visit, "Three-player", names=("Ann", "Bob", "Cy"))
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator(TOTALS)).to_have_count(3)
    page.bring_to_front()
    page.context.set_offline(True)
    for keys in ((7, "Nil", 6, 9, 1, 7), ("Nil", 6, 7, 1, 7, 9)):
        tap(page, *keys)
        save(page)
    expect(page.locator(".pad-waiting button")).to_have_text(["Hand 1", "Hand 2"])
    expect(other.get_by_role("heading", name="Hand 3")).to_be_visible()
    page.context.set_offline(False)
    for tab in (page, other):
        expect(tab.locator(TOTALS)).to_have_text(["144", "−198", "122"])
    expect(page.locator(BAGS)).to_have_text(["4 bags", "2 bags", "2 bags"])
