"""The queue, a rated game, and what it does to ratings."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.server import PASSWORD, Client, Server, seat_rated, wait_for
from tests.support.spades_table import RESULT, hand_of, play_until

# A browser with no screen refuses the real lock.
COUNT_WAKE_LOCKS = """() => {
    window.locks = 0;
    navigator.wakeLock.request = async () => (locks++, { released: false, release: async () => locks-- });
}"""


@pytest.fixture
def ladder(tmp_path):
    """A server of its own, so that the queue is empty, whose rated games last one hand."""
    with Server(tmp_path, rated_rules={"max_hands": 1}, limits={"rated_clock_s": 200}) as server:
        yield server


def test_four_browsers_go_from_the_queue_through_a_game_to_changed_ratings(ladder, visit):
    people = [ladder.account(name) for name in ("Ann", "Bob", "지우", "Dee")]
    pages = [visit("/rated", server=ladder, token=person.token, size=PHONE) for person in people]
    for others, page in zip(("Nobody else is", "One other person is", "2 others are"), pages, strict=False):
        page.get_by_role("button", name="Find a game").click()
        expect(page.get_by_role("button", name="Stop looking")).to_be_visible()
        expect(page.get_by_text(f"{others} waiting")).to_be_visible()
    expect(pages[0].get_by_text("200 seconds a turn")).to_be_visible()
    assert_accessible(pages[2])
    pages[0].get_by_role("button", name="Play bots meanwhile").click()
    expect(pages[0].get_by_text("Finding a rated game · 2 others are waiting")).to_be_visible()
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
        expect(leaver.get_by_text("You have left after 6 seconds away")).to_be_visible()

        friend = visit("/rated", server=server, token=server.account().token)
        friend.get_by_label("with a partner").fill(walks.name)
        friend.get_by_role("button", name="Invite").click()
        expect(friend.get_by_text(f"{walks.name} left a rated game, and cannot queue")).to_be_visible()


def test_a_slow_join_that_fills_the_table_still_leads_to_it(ladder, visit):
    *others, last = [ladder.account() for _ in range(4)]
    page = visit("/rated", server=ladder, token=last.token)
    page.clock.install()
    page.reload()
    held = []
    page.route(
        "**/api/queue", lambda route: held.append(route) if route.request.post_data else route.continue_()
    )
    page.get_by_role("button", name="Find a game").click()
    page.clock.run_for(2500)
    table, _ = seat_rated([*others, last])
    page.clock.run_for(2500)
    held[0].continue_()
    expect(page).to_have_url(f"{ladder.url}/t/{table}")


def test_a_place_lost_while_offline_is_told_of_and_the_screen_stays_awake_until_then(tmp_path, visit):
    with Server(tmp_path, limits={"ticket_s": 4}) as server:
        page = visit("/rated", server=server, token=server.account().token)
        page.evaluate(COUNT_WAKE_LOCKS)
        page.get_by_role("button", name="Find a game").click()
        page.wait_for_function("() => locks === 1")
        page.context.set_offline(True)
        expect(
            page.get_by_text("No connection. Your place in the queue is kept for 4 seconds")
        ).to_be_visible()
        timer = page.get_by_role("timer")
        expect(timer).not_to_have_text(timer.inner_text())
        wait_for(lambda: server.http.get("/api/queue/size").json()["waiting"] == 0)

        page.context.set_offline(False)
        expect(page.get_by_text("You lost your place in the queue")).to_be_visible()
        page.wait_for_function("() => locks === 0")
        page.get_by_role("link", name="Lobby").click()
        page.get_by_role("button", name="Queue again").click()
        expect(page.get_by_text("Finding a rated game · Nobody else is waiting")).to_be_visible()


def test_someone_signed_out_during_a_rated_game_is_told_and_led_back_to_the_seat(ladder, visit):
    table, (ann, *_) = seat_rated([ladder.account() for _ in range(4)])
    page = visit("/", server=ladder, token=ann.token)
    page.evaluate(COUNT_WAKE_LOCKS)
    page.get_by_role("link", name="Continue").click()
    expect(page.locator(".sp-hand [data-move]")).to_have_count(13)
    page.wait_for_function("() => locks === 1")
    hand = hand_of(page)

    elsewhere = Client(ladder, Client(ladder).post("/api/sessions", name=ann.name, password=PASSWORD))
    elsewhere.post("/api/me/password", old=PASSWORD, new="another horse")
    expect(page.get_by_role("heading", name="You were signed out")).to_be_visible()
    page.wait_for_function("() => locks === 0")
    expect(page.get_by_label("Name", exact=True)).to_have_value(ann.name)
    page.get_by_label("Password", exact=True).fill("another horse")
    page.get_by_role("button", name="Sign in").click()
    expect(page).to_have_url(f"{ladder.url}/t/{table}")
    expect(page.locator(".sp-hand [data-move]")).to_have_count(13)
    assert hand_of(page) == hand
