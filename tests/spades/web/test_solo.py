"""One person and three bots."""

import json
import re

from playwright.sync_api import expect

from cardhall.spades import Standing, read_record
from tests.support.browser import PHONE, assert_accessible
from tests.support.spades_table import (
    ALL_SPADES,
    MIXED_HAND,
    PLAYABLE,
    RESULT,
    SHEET,
    bid,
    cards_at,
    hand_of,
    held,
    numbers,
    play,
    play_until,
    position,
    sheet_line,
)


def test_one_click_starts_a_game_that_is_played_to_500_by_clicking(visit):
    page = visit("/", size=PHONE)
    page.get_by_role("button", name="Play Spades").click()
    expect(page.locator(".sp-hand [data-move]")).to_have_count(13)
    play_until([page])

    with page.expect_download() as download:
        page.get_by_role("link", name="Save record").click()
    game = read_record(json.loads(download.value.path().read_text())).game
    assert max(game.standing.scores) >= 500
    assert numbers(page.locator(".sp-finals b")) == list(game.standing.scores)
    assert numbers(page.locator(".sp-running")) == [score for s in game.sheets for score in s.after.scores]
    expect(page.locator(f"{RESULT} h2")).to_have_text(["Your team wins!", "The other team wins"][game.winner])
    gains = [s.sides[game.winner].points - s.sides[1 - game.winner].points for s in game.sheets]
    expect(page.locator(".sp-ending")).to_contain_text(f"hand {gains.index(max(gains)) + 1}:")
    expect(page.get_by_role("link", name="Review this game")).to_be_in_viewport(ratio=1)
    assert_accessible(page)

    finished = page.url
    page.get_by_role("button", name="Rematch").click()
    expect(page.locator(".sp-bids")).to_be_visible()
    assert page.url != finished
    assert numbers(page.locator(".sp-score")) == [0, 0]


def test_finishing_at_once_leads_to_a_sheet_that_shows_the_bag_penalty_twice(server, sit):
    ann = server.guest()
    start = Standing(scores=(109, 0), bags=(9, 0))
    page = sit(ann, ann.table(**position([ALL_SPADES], bids=(1, 2, 1, 2), start=start)))
    expect(page.locator(".sp-team.us")).to_have_text(re.compile(r"Us109Contract 0/2Bags 9"))
    page.get_by_role("button", name="Play out the rest").click()

    expect(sheet_line(page, "contract")).to_have_text("+20Made, 13/2")
    expect(sheet_line(page, "bags")).to_have_text("+11")
    expect(sheet_line(page, "penalty")).to_have_text("−200")
    expect(sheet_line(page, "total")).to_have_text("−600 bags")
    assert_accessible(page)

    page.get_by_role("button", name="Next hand").click()
    page.get_by_role("button", name="Hand 2").click()
    page.get_by_role("dialog").get_by_role("button", name="Hand 1").click()
    expect(sheet_line(page, "penalty")).to_have_text("−200")


def test_a_sheet_that_is_open_comes_back_after_a_reload_and_one_that_was_closed_does_not(server, sit):
    ann = server.guest()
    page = sit(ann, ann.table(**position([ALL_SPADES])))
    page.get_by_role("button", name="Play out the rest").click()
    expect(page.locator(SHEET)).to_be_visible()
    page.reload()
    expect(page.locator(f"{SHEET} h2")).to_have_text("Hand 1")
    page.get_by_role("button", name="Next hand").click()
    expect(page.locator(".sp-bids")).to_be_focused()
    page.reload()
    bid(page)
    expect(page.locator(SHEET)).to_have_count(0)


def test_two_nils_on_one_side_each_get_their_line(server, sit):
    ann = server.guest()
    page = sit(ann, ann.table(**position([ALL_SPADES], bids=(0, 2, 0, 2))))
    page.get_by_role("button", name="Play out the rest").click()
    expect(sheet_line(page, "nil")).to_have_text("−100Nil failed+100Nil made")
    expect(sheet_line(page, "total")).to_have_text("−873 bags")


def test_legal_cards_are_marked_and_an_illegal_one_is_explained(server, sit):
    ann = server.guest()
    page = sit(ann, ann.table(**position([MIXED_HAND])))
    assert hand_of(page) == MIXED_HAND.split()
    assert cards_at(page, PLAYABLE) == MIXED_HAND.split()[:10]
    expect(page.locator(".sp-broken")).to_contain_text("Spades are not broken")
    expect(page.get_by_role("button", name="Play out the rest")).to_have_count(0)
    held(page, "AS").click(force=True)
    expect(page.locator(".toast")).to_have_text("Spades are not broken yet: lead another suit.")
    assert len(hand_of(page)) == 13


def test_a_trick_is_counted_can_be_looked_at_again_and_taken_back(server, sit):
    ann = server.guest()
    spades_for_west = " ".join(ALL_SPADES.split()[:-1]) + " 2C"
    page = sit(ann, ann.table(**position(["AH AS", spades_for_west], bids=(2, 4, 0, 3))))
    before = hand_of(page)
    play(page, "AH")
    expect(page.locator(".sp-seat.west .sp-tally")).to_have_text("1/4")
    expect(page.locator(".sp-seat.north .sp-tally")).to_have_text("0/0Nil")
    expect(page.locator(".sp-team.them")).to_contain_text("Contract 1/7")
    expect(page.locator(".sp-broken")).to_contain_text("Spades are broken")

    page.get_by_role("button", name="Last trick").click()
    expect(page.get_by_role("dialog")).to_contain_text("Wren takes the trick")
    assert cards_at(page, "dialog .sp-played")[0] == "AH"
    page.keyboard.press("Escape")

    expect(page.locator(f"{PLAYABLE}:focus")).to_be_visible()
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".sp-seat.west .sp-tally")).to_have_text("0/4")
    assert hand_of(page) == before
    expect(page.locator(f"{PLAYABLE}:focus")).to_be_visible()
    play(page, "AH")


def test_a_blind_nil_survives_a_reload_and_ends_in_an_exchange(server, sit):
    ann = server.guest()
    table = ann.table(["me", "open", "beginner", "beginner"], rules="easy-nil")
    ann.do(table, "fill", bot="beginner")
    page = sit(ann, table)
    page.reload()
    expect(page.get_by_role("button", name="Bid blind nil")).to_be_visible()
    assert hand_of(page) == []
    assert_accessible(page)

    page.get_by_role("button", name="Bid blind nil").click()
    expect(page.get_by_role("button", name="Pass the card")).to_be_disabled()
    dealt = hand_of(page)
    for card in (dealt[0], dealt[-1]):
        held(page, card).click(position={"x": 14, "y": 20})
    assert cards_at(page, '.sp-hand [aria-pressed="true"]') == [dealt[-1]]
    page.get_by_role("button", name="Pass the card").click()

    expect(page.locator(".sp-held.received")).to_have_count(1)
    view = ann.my_turn(table)["view"]
    assert view["passed"] == [dealt[-1]]
    assert cards_at(page, ".sp-held.received") == view["received"]
    assert set(hand_of(page)) == set(dealt[:-1] + view["received"])
    expect(page.locator(".sp-seat.south .sp-tally")).to_have_accessible_name("Tricks 0, bid Blind nil")


def test_looking_at_the_cards_withdraws_the_blind_nil_for_good(server, sit):
    ann = server.guest()
    page = sit(ann, ann.table(rules="easy-nil"))
    page.get_by_role("button", name="See my cards").click()
    expect(page.locator(".sp-bids")).to_be_visible()
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    page.reload()
    expect(page.locator(".sp-bids")).to_be_visible()
    expect(page.get_by_role("button", name="Bid blind nil")).to_have_count(0)
    assert len(hand_of(page)) == 13


def test_house_rules_and_level_are_checked_played_and_remembered(visit):
    page = visit("/spades/new")
    page.get_by_role("radio", name="Beginner").check()
    page.get_by_label("Partner's level").select_option("casual")
    page.get_by_role("radio", name="Quick").check()
    page.get_by_text("Change any rule").click()
    page.get_by_label("Losing score").fill("200")
    page.get_by_role("button", name="Deal the cards").click()
    expect(page.get_by_label("Losing score")).to_be_focused()
    page.get_by_label("Losing score").fill("-150")
    expect(page.get_by_role("radio", name="Quick")).not_to_be_checked()
    page.get_by_role("button", name="Deal the cards").click()
    expect(page.locator(".sp-history")).to_contain_text("To 200")

    page.goto("/")
    expect(page.get_by_text("Against Beginner bots · House rules")).to_be_visible()
    page.get_by_role("button", name="Play Spades").click()
    page.get_by_role("button", name="This table").click()
    expect(page.locator("dialog .tag")).to_have_text(["To 200", "Lost at −150"])
    expect(page.get_by_role("dialog").get_by_text("Beginner")).to_have_count(2)
    expect(page.get_by_role("dialog").get_by_text("Casual")).to_have_count(1)


def test_an_unfinished_game_can_be_continued_or_given_up(server, visit):
    ann = server.guest()
    table = ann.table()
    page = visit("/", token=ann.token)
    expect(page.get_by_role("link", name="Continue Spades")).to_have_attribute("href", f"/t/{table}")
    page.get_by_role("button", name="Leave the table").click()
    page.get_by_role("dialog").get_by_role("button", name="Leave the table").click()
    expect(page.get_by_role("link", name="Continue Spades")).to_have_count(0)
    assert ann.get("/api/me")["tables"] == []
