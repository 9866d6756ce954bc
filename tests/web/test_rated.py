"""The queue, a rated game, and what it does to ratings."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.server import Server, seat_rated
from tests.support.spades_table import RESULT, play_until


@pytest.fixture
def ladder(tmp_path):
    """A server of its own, so that the queue is empty, whose rated games last one hand."""
    with Server(tmp_path, rated_rules={"max_hands": 1}, limits={"rated_clock_s": 200}) as server:
        yield server


def test_four_browsers_go_from_the_queue_through_a_game_to_changed_ratings(ladder, visit):
    people = [ladder.account(name) for name in ("Ann", "Bob", "지우", "Dee")]
    pages = [visit("/rated", server=ladder, token=person.token, size=PHONE) for person in people]
    for count, page in enumerate(pages[:3], 1):
        page.get_by_role("button", name="Find a game").click()
        expect(
            page.get_by_text(re.compile(f"({count} people are|One person is) in the queue"))
        ).to_be_visible()
    assert_accessible(pages[2])
    pages[0].get_by_role("button", name="Play bots meanwhile").click()
    expect(pages[0].get_by_text("Finding a rated game · 3 in the queue")).to_be_visible()
    pages[3].get_by_role("button", name="Find a game").click()
    for page in pages:
        expect(page.locator(".table-title")).to_contain_text("Rated")

    pages[0].get_by_role("button", name="Chat").click()
    expect(pages[0].get_by_role("textbox")).to_have_count(0)
    pages[0].get_by_role("button", name="Good luck!").click()
    expect(pages[1].locator("#announcer")).to_contain_text("Ann: Good luck!")
    pages[0].keyboard.press("Escape")
    play_until(pages)

    won = [page.locator(f"{RESULT} h2").inner_text() == "Your team wins!" for page in pages]
    assert sum(won) == 2
    for page, person, winner in zip(pages, people, won, strict=True):
        row = page.get_by_role("table", name="Rating changes").get_by_role("row", name=person.name)
        expect(row.get_by_role("cell").last).to_have_text("0.90" if winner else "0.00")

    page, person = pages[won.index(True)], people[won.index(True)]
    expect(page.locator(RESULT)).to_contain_text("Win a rated game.")
    page.goto("/leaderboard")
    expect(page.locator("tbody td:last-child")).to_have_text(["0.90", "0.90", "0.00", "0.00"])
    assert_accessible(page)

    stranger = visit("/leaderboard", server=ladder, size=PHONE)
    stranger.get_by_role("link", name=person.name).click()
    expect(stranger.get_by_role("img", name="now 0.90")).to_be_visible()
    expect(stranger.locator(".listing li")).to_contain_text([re.compile(r"Won.*\+0\.90")])
    expect(stranger.locator(".medal.earned").filter(has_text="Win a rated game.")).to_be_visible()
    assert_fits(stranger)
    assert_accessible(stranger)


def test_partners_queue_together_by_invitation(ladder, visit):
    ann, bob, *others = [ladder.account(name) for name in ("Ann", "Bob", "Cyd", "Dee")]
    asks, accepts = (visit("/rated", server=ladder, token=person.token) for person in (ann, bob))
    asks.get_by_label("with a partner").fill("Nobody")
    asks.get_by_role("button", name="Invite").click()
    expect(asks.locator(".fault")).to_have_text('No account is named "Nobody".')
    asks.get_by_label("with a partner").fill("Bob")
    asks.get_by_role("button", name="Invite").click()
    expect(asks.get_by_text("Waiting for Bob to accept")).to_be_visible()
    accepts.get_by_role("button", name="Accept").click()
    expect(asks.get_by_text("Looking for opponents for you and Bob")).to_be_visible()

    asks.goto("/")
    expect(asks.get_by_text("Finding a rated game")).to_be_visible()
    for person in others:
        person.post("/api/queue")
    expect(asks.locator(".sp-seat.north")).to_contain_text("Bob")
    expect(accepts.locator(".sp-seat.north")).to_contain_text("Ann")


def test_a_player_who_walks_away_is_counted_down_replaced_and_made_to_wait(tmp_path, visit):
    with Server(tmp_path, limits={"away_s": 6, "rated_clock_s": 200}) as server:
        people = [server.account() for _ in range(4)]
        page = visit("/", server=server, token=people[0].token)
        stays, walks = people[:2]
        table, seated = seat_rated(people)
        with stays.socket(table), people[2].socket(table), people[3].socket(table):
            with walks.socket(table):
                page.goto(f"/t/{table}")
                page.locator(".sp-team.us .sp-score").wait_for()
            expect(page.get_by_text(re.compile(rf"{walks.name} is away: 0:0\d"))).to_be_visible()
            expect(page.get_by_text(f"{walks.name} has left, and a bot has the seat.")).to_be_visible()
            change = "+0.30" if seated.index(stays) ^ 2 == seated.index(walks) else "+1.10"
            expect(page.get_by_text(f"Your rating is settled: {change}.")).to_be_visible()

        leaver = visit("/rated", server=server, token=walks.token)
        expect(leaver.get_by_text("You left a rated game.")).to_be_visible()
        expect(leaver.get_by_role("button", name="Find a game")).to_have_count(0)
