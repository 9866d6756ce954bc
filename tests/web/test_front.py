"""The front page of someone who has played before."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits, press
from tests.support.coach import reviewed_import
from tests.support.server import befriend, play_on
from tests.support.tournaments import make


def test_what_is_the_players_own_is_one_tap_away(server, visit):
    ann, bob = server.account(), server.account()
    befriend(ann, bob)
    bob.get("/api/news")
    reviewed_import(ann)
    table = ann.table(rules={"max_hands": 1})
    play_on(table, [ann])
    cup = make(bob)
    bob.post(f"{cup}/entries", players=[ann.name, bob.name])
    page = visit("/", token=ann.token, size=PHONE)
    own = page.get_by_role("list", name="For you")
    expect(own.locator("b")).to_have_text(
        ["Friday", f"{bob.name} is online", "Today's deal", re.compile("puzzle"), "Review your last game"]
    )
    assert_fits(page)
    assert_accessible(page)
    for words, reached in [
        ("Today's deal", ".sp-bids"),
        ("puzzle", ".coach-cloth"),
        ("Review your last game", ".coach-moves"),
        ("is online", ".waiting-seat"),
    ]:
        own.get_by_text(words).click()
        page.locator(reached).first.wait_for()
        page.go_back()
    expect(page.get_by_text(f"You have invited {bob.name}")).to_be_visible()
    assert [each["sender"] for each in bob.get("/api/news")["invitations"]] == [ann.name]


def test_a_friend_who_is_away_is_invited_in_two_taps(server, visit):
    ann, bob = server.account(), server.account()
    befriend(ann, bob)
    page = visit("/", token=ann.token)
    page.get_by_role("link", name=re.compile("^Friends")).click()
    press(page, f"Invite {bob.name}")
    expect(page.get_by_text(f"You have invited {bob.name}")).to_be_visible()


def test_the_game_that_is_played_most_comes_first(server, visit):
    ann = server.guest()
    page = visit("/", token=ann.token)
    expect(page.locator(".home-game h2")).to_have_text(["Spades", "Do Not Burst"])
    expect(page.get_by_role("list", name="For you")).to_have_count(0)
    ann.table(["me"], game="burst")
    page.reload()
    expect(page.locator(".home-game h2")).to_have_text(["Do Not Burst", "Spades"])
    expect(page.get_by_role("list", name="For you")).to_contain_text("Do Not Burst")
