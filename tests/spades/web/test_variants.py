"""Jokers, three players, and the other kinds of bidding, at the table."""

import pytest
from playwright.sync_api import expect

from cardhall.spades import Standing
from tests.support.browser import PHONE, assert_accessible
from tests.support.server import seat_friends
from tests.support.spades_table import (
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

THREE_SEATS = ["me", "beginner", "beginner"]
TOP_TRUMPS = "6S 7S 8S 9S TS JS QS KS AS 2S 2D LJ BJ"


def test_a_blind_six_is_bid_unseen_and_for_the_whole_team(server, sit):
    ann = server.guest()
    behind = Standing(scores=(40, 180), hand_number=2)
    page = sit(ann, ann.table(**position([TOP_TRUMPS], bids=(), rules="street", start=behind)), size=PHONE)
    expect(page.locator(".sp-pad button")).to_have_text(["Bid blind 6", "See my cards"])
    assert hand_of(page) == []
    page.get_by_role("button", name="Bid blind 6").click()

    expect(page.locator(PLAYABLE)).to_have_count(13)
    assert hand_of(page) == TOP_TRUMPS.split()
    expect(page.locator(".sp-seat.south .sp-tally")).to_have_accessible_name("Tricks 0, bid Blind 6")
    expect(page.locator(".sp-seat.north .sp-tally")).to_have_accessible_name("Tricks 0, no bid")
    expect(page.locator(".sp-team.us")).to_contain_text("Contract 0/6")
    assert_accessible(page)
    play_until([page], "sheet")
    expect(sheet_line(page, "contract")).to_have_text("+120Made blind, 13/6")
    expect(sheet_line(page, "total")).to_have_text("1677 bags")


def test_in_a_tournament_the_second_of_a_team_picks_its_total_and_a_last_set_loses(server, sit):
    ann, bob = server.guest("Ann"), server.guest("Bob")
    ahead = Standing(scores=(300, 250), hand_number=5, sets=(1, 0))
    start = position([MIXED_HAND], bids=(), rules="tournament", start=ahead)
    table = seat_friends([ann, bob], ["me", "beginner", "open", "beginner"], **start)
    first, second = sit(ann, table, size=(320, 568)), sit(bob, table, size=PHONE)
    expect(first.locator(".sp-sets")).to_have_text(["Out if set", "Out in 2 sets"])
    bid(first, 6)
    expect(second.locator(".sp-confirm")).to_contain_text("Your partner bid 6. Your team's total?")
    second.get_by_role("radio", name="13").check()
    expect(second.locator(".sp-confirm")).to_contain_text("Your partner's 6 and your 7")
    assert_accessible(second)
    second.locator(".sp-confirm button").click()
    assert ann.my_turn(table)["view"]["bids"][::2] == [6, 7]
    play_until([first, second], "sheet")
    heading = first.locator(SHEET).get_by_role("rowheader").first
    assert heading.evaluate("(cell) => getComputedStyle(cell).overflowWrap") != "anywhere"
    play_until([first, second])
    expect(first.locator(RESULT)).to_contain_text("Out, after too many sets")
    assert ann.look(table)["result"]["winners"] == [1, 3]


def test_a_blind_contract_may_be_any_from_the_least_up(server, sit):
    ann = server.guest()
    behind = Standing(scores=(40, 180), hand_number=2)
    page = sit(ann, ann.table(**position([TOP_TRUMPS], bids=(), rules="tournament", start=behind)))
    page.get_by_label("Blind contract").select_option("9")
    page.get_by_role("button", name="Bid blind").click()
    expect(page.locator(".sp-team.us")).to_contain_text("Contract 0/9")


def test_after_choosing_to_see_the_cards_nil_and_one_can_be_picked_and_wait_to_be_confirmed(server, sit):
    ann = server.guest()
    rules = {"players": 3, "blind_nil": 200, "blind_nil_behind": 0}
    table = ann.table(THREE_SEATS, **position([MIXED_HAND], bids=(), rules=rules))
    page = sit(ann, table)
    page.get_by_role("button", name="See my cards").click()
    for name in ("Nil", "1"):
        page.get_by_role("radio", name=name, exact=True).check()
    assert ann.look(table)["view"]["bids"][0] is None


def test_a_first_hand_that_bids_itself_shows_tricks_and_no_contract(server, sit):
    ann = server.guest()
    page = sit(ann, ann.table(**position([TOP_TRUMPS], bids=(), rules="street")))
    expect(page.locator(".sp-team.us")).to_contain_text("Tricks 0")
    expect(page.locator("#announcer")).to_contain_text("No bids this hand")
    page.get_by_role("button", name="Play out the rest").click()
    expect(sheet_line(page, "unbid")).to_have_text("+130")
    expect(sheet_line(page, "contract")).to_have_count(0)


def test_a_promoted_two_sorts_with_the_spades_and_the_server_says_why_it_cannot_lead(server, sit):
    ann = server.guest()
    dealt = "9D TD 3C 6C JC KC 4H JH 7S AS 2S 2D LJ"
    page = sit(ann, ann.table(**position([dealt], rules={"pack": "joker-joker-deuce-deuce"})))
    expect(page.locator(PLAYABLE)).to_have_count(8)
    assert hand_of(page) == dealt.split()
    assert cards_at(page, ".sp-held:has(.sp-ribbon)") == ["2S", "2D", "LJ"]
    expect(held(page, "LJ")).to_have_accessible_name("little joker")
    page.get_by_role("button", name="2 of diamonds, a high spade").click(
        force=True, position={"x": 20, "y": 30}
    )
    expect(page.locator(".toast")).to_contain_text("Spades are not broken")
    play(page, "9D")


def test_three_play_a_hand_each_for_themselves(server, sit):
    ann = server.guest()
    table = ann.table(THREE_SEATS, rules="three")
    page = sit(ann, table, size=PHONE)
    expect(page.locator(".sp-bids label")).to_have_count(18)
    expect(page.locator(".sp-seat")).to_have_count(3)
    assert len(hand_of(page)) == 17
    bid(page, 5)
    play_until([page], "sheet")
    sheet = ann.look(table)["view"]["sheets"][0]
    assert sum(sheet["taken"]) == 17
    assert numbers(page.locator(f'{SHEET} [data-line="total"] b')) == sheet["scores"]
    assert numbers(page.locator(".sp-score")) == sheet["scores"]
    assert_accessible(page)


def test_three_friends_sit_down_and_each_sees_themselves_nearest(server, visit, sit):
    page = visit("/spades/new?friends")
    page.get_by_role("radio", name="Three-player").check()
    page.get_by_role("button", name="Make the table").click()
    expect(page.locator(".waiting-seat")).to_have_count(3)
    table = page.url.split("/")[-1]
    bob, cy = server.guest("Bob"), server.guest("Cy")
    bob.do(table, "join", seat=1)
    cy.do(table, "join", seat=2)
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".sp-seat.west .sp-name")).to_have_text("Bob")
    other = sit(cy, table)
    expect(other.locator(".sp-seat.south .sp-name")).to_have_text("Cy")
    expect(other.locator(".sp-seat.east .sp-name")).to_have_text("Bob")


def test_in_suicide_a_low_bid_is_explained_and_the_partner_of_a_bid_goes_nil(server, sit):
    ann = server.guest()
    table = ann.table(**position([MIXED_HAND], bids=(), rules="suicide"))
    page = sit(ann, table, size=PHONE)
    page.locator('.sp-bids [data-move="2"]').click(force=True)
    expect(page.locator(".toast")).to_have_text("In Suicide a team's first bid is nil, or 4 or more.")
    bid(page, 4)
    expect(page.locator(".sp-seat.north .sp-tally")).to_have_text("0/0Nil")
    play_until([page], "sheet")
    scores = ann.look(table)["view"]["sheets"][0]["scores"]
    assert numbers(page.locator(f'{SHEET} [data-line="total"] b')) == scores
    expect(page.locator(f'{SHEET} [data-line="nil"] .sp-entry')).to_have_count(2)


@pytest.mark.parametrize(("rules", "offered"), [("whiz", ["Nil", "3"]), ("mirror", ["3"])])
def test_bidding_by_spades_offers_only_those_bids(server, sit, rules, offered):
    ann = server.guest()
    page = sit(ann, ann.table(**position([MIXED_HAND], bids=(), rules=rules)))
    expect(page.locator(".sp-bids label")).to_have_text(offered)
    if rules == "whiz":
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".sp-seat.south .sp-tally")).to_have_text("0/3")


def test_a_hand_limit_is_on_the_table_and_is_named_when_it_ends_a_game_of_four_sides(server, sit):
    ann = server.guest()
    spades = "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS"
    rules = {"partners": False, "max_hands": 1}
    page = sit(ann, ann.table(**position([spades], bids=(13, 3, 1, 2), rules=rules)), size=PHONE)
    expect(page.locator(".sp-history")).to_contain_text("Hand 1/1")
    expect(page.locator(".sp-team")).to_have_count(4)
    page.get_by_role("button", name="Play out the rest").click()
    page.locator(SHEET).get_by_role("button", name="See the result").click()
    expect(page.locator(f"{RESULT} h2")).to_have_text("You win!")
    expect(page.locator(".sp-ending")).to_have_text("The game ended because its one hand was played.")
    assert numbers(page.locator(".sp-finals b")) == [130, -10, -20, -30]
    expect(page.get_by_role("button", name="Next level")).to_have_count(0)
    assert_accessible(page)
