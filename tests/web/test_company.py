"""Keeping friends, being rid of a pest, being called, and looking after a hall."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits, confirm, press
from tests.support.server import PASSWORD, Server, seat_friends, wait_for
from tests.support.spades_table import MIXED_HAND, position

OPEN = ["me", "open", "open", "open"]

# A headless browser has no tabs to hide a page behind, and no screen to put a notification on.
HIDE = """() => {
    self.shown = [];
    ServiceWorkerRegistration.prototype.showNotification = async (_, { body }) => void shown.push(body);
    Object.defineProperty(document, "hidden", { value: true });
}"""
ALLOW = """Object.defineProperty(Notification, "permission", { value: "granted" });
Notification.requestPermission = async () => "granted";"""


@pytest.fixture
def hall(tmp_path):
    with Server(tmp_path) as server:
        yield server


def ask_for_news(page):
    page.evaluate("async () => (await importModule('web/core/news.js')).checkNews()")


def sign_up(page, name):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    press(page, "Create an account")


def test_a_host_removes_a_pest_who_tries_to_come_back(server, visit):
    host = visit("/spades/new?friends", token=server.account().token, size=PHONE)
    press(host, "Make the table")
    host.get_by_label("Name of the table").fill("<i>Friday")
    press(host, "Name it")
    pest = visit(host.url, token=server.guest("Pest").token)
    expect(pest.get_by_role("heading", level=1)).to_have_text("<i>Friday")
    pest.get_by_role("button", name="Sit here").first.click()
    table = host.url.split("/")[-1]
    for _ in range(2):
        server.account().do(table, "join")
    expect(pest.get_by_role("heading", name="Waiting for the host to start")).to_be_visible()

    press(host, "More about Pest")
    host.get_by_role("dialog").get_by_role("button", name="Remove from the table").click()
    confirm(host, "Remove Pest?", "Remove from the table")
    expect(pest.locator("main")).to_contain_text("The host has removed you from this table.")
    host.get_by_role("radio", name="Accounts").check()
    again = visit(host.url)
    expect(again.get_by_text("No guests")).to_be_visible()
    press(again, "Sit here")
    expect(again.locator(".toast")).to_contain_text("This table is not for guests.")

    late = server.account()
    press(host, "Arrange seat 2")
    host.get_by_label("Keep it for an account").fill(late.name)
    press(host, "Keep")
    expect(again.get_by_role("button", name="Sit here")).to_have_count(0)
    press(host, "Arrange seat 2")
    host.get_by_role("button", name="Swap with seat 3").click()
    expect(host.locator(".waiting-seat").nth(2)).to_contain_text(f"Kept for {late.name}")
    assert_fits(host)
    assert_accessible(host)
    late.do(table, "join")
    press(host, "Start the game")
    expect(host.locator(".sp-seat.north")).to_contain_text(late.name)


def test_a_friendship_goes_from_a_request_to_an_invitation_and_ends_in_a_block(hall, visit):
    ann, bob = hall.account("Ann"), hall.account("Bob")
    first = visit("/profile?name=Bob", server=hall, token=ann.token, size=PHONE)
    press(first, "Add friend")
    expect(first.get_by_text("You have asked Bob to be your friend.")).to_be_visible()
    second = visit("/", server=hall, token=bob.token)
    second.locator(".notice", has_text="Ann would like to be your friend.").get_by_text("Accept").click()
    wait_for(lambda: [friend for friend in ann.get("/api/friends")["friends"] if friend["online"]])
    first.goto("/friends")
    expect(first.locator(".listing li")).to_contain_text("BobOnline")
    assert_accessible(first)

    first.goto(f"/t/{ann.table(['me', 'open'], 'burst')}")
    first.get_by_role("group", name="Friends online").get_by_role("button", name="Invite Bob").click()
    expect(first.locator(".toast")).to_have_text("You have invited Bob.")
    ask_for_news(second)
    press(second, "Accept")
    expect(first.locator(".burst-player")).to_have_count(2)

    bob.do(first.url.split("/")[-1], "chat", text="You are slow")
    press(first, "Chat")
    press(first, "More about Bob")
    first.get_by_role("button", name="Block").click()
    confirm(first, "Block Bob?", "Block")
    expect(first.get_by_text("You have blocked Bob.")).to_be_visible()
    expect(first.locator(".chat-line")).to_have_count(0)


def test_a_report_leads_to_a_ban(hall, visit):
    boss, ann, pest = hall.operator(), hall.guest("Ann"), hall.account("<b>Pest")
    table = seat_friends([ann, pest])
    pest.do(table, "chat", text="<img src=x>Idiot")
    page, pests = (
        visit(f"/t/{table}", server=hall, token=person.token, size=PHONE) for person in (ann, pest)
    )
    press(page, "This table")
    page.get_by_role("dialog").get_by_role("button", name="More about <b>Pest").click()
    page.get_by_role("button", name="Report").click()
    page.get_by_label("What happened?").fill("<u>Insults")
    press(page, "Send the report")
    expect(page.locator(".toast")).to_have_text("Your report has gone to the operator.")

    desk = visit("/", server=hall, token=boss.token, size=PHONE)
    desk.get_by_role("link", name="Read", exact=True).click()
    for text in ("About <b>Pest", "<u>Insults", "<img src=x>Idiot"):
        expect(desk.locator("main")).to_contain_text(text)
    assert_accessible(desk)
    desk.get_by_role("link", name="Deal with this member").click()
    press(desk, "Ban")
    confirm(desk, "Ban <b>Pest?", "Ban")
    expect(desk.get_by_role("button", name="Lift the ban")).to_be_visible()
    assert_fits(desk)
    assert_accessible(desk)
    expect(pests.get_by_role("heading", name="signed out")).to_be_visible()
    expect(page.get_by_text("<b>Pest has left")).to_be_visible()
    desk.get_by_role("link", name="Log").click()
    expect(desk.locator(".listing li").first).to_contain_text("Banned <b>Pest")


def test_a_forgotten_password_is_replaced_by_the_code_and_then_by_an_operators_link(hall, visit):
    page = visit("/account?register", server=hall, size=PHONE)
    sign_up(page, "Ann")
    code = page.get_by_label("Recovery code", exact=True).input_value()
    assert_accessible(page)
    press(page, "I have kept it")

    def set_password(phone):
        phone.get_by_label("New password").fill("another password")
        press(phone, "Set the password")
        phone.get_by_role("button", name="I have kept it").click()
        expect(phone.get_by_role("link", name="Ann")).to_be_visible()

    phone = visit("/account", server=hall, size=PHONE)
    phone.get_by_role("link", name="Forgot your password?").click()
    phone.get_by_label("Recovery code").fill(code.lower())
    phone.get_by_label("Name").fill("Ann")
    set_password(phone)

    desk = visit("/operator/members", server=hall, token=hall.operator().token)
    desk.get_by_role("link", name="Ann").click()
    press(desk, "Password reset link")
    set_password(visit(desk.get_by_label("Link", exact=True).input_value()))


def test_a_hall_by_invitation_turns_a_stranger_away_and_lets_a_link_in(hall, visit):
    desk = visit("/operator/hall", server=hall, token=hall.operator().token, size=PHONE)
    desk.get_by_label("Name of the hall").fill("<i>Friday Club")
    desk.get_by_label("Notice").fill("<b>We meet at 8")
    desk.get_by_role("radio", name="By invitation").check()
    press(desk, "Save")
    press(desk, "Invite one person")
    link = desk.get_by_label("Link", exact=True).input_value()

    page = visit("/", server=hall, size=PHONE)
    expect(page.locator(".brand")).to_have_text("<i>Friday Club")
    expect(page.locator("#notices")).to_contain_text("This hall is by invitation only.")
    press(page, "Play Spades")
    expect(page.locator(".toast")).to_contain_text("by invitation only")
    page.goto(link)
    sign_up(page, "Ann")
    page.get_by_role("button", name="I have kept it").click()
    expect(page.locator("#notices")).to_have_text("<b>We meet at 8")
    late = visit(link)
    sign_up(late, "Bob")
    expect(late.locator(".fault")).to_contain_text("This invitation has been used up")


def test_a_hidden_page_calls_for_a_turn_an_invitation_and_a_queue_that_needs_one_more(hall, visit):
    ann, *others = (hall.account() for _ in range(4))
    table = seat_friends([others[0], ann], **position([MIXED_HAND], moves=0))
    page = visit("/rated", server=hall, token=ann.token, service_workers="allow")
    page.add_init_script(ALLOW)
    page.reload()
    page.get_by_role("switch", name="Call me when 3 are waiting").check()
    page.goto(f"/t/{table}")
    page.locator(".sp-team.us").wait_for()
    page.evaluate(HIDE)
    others[0].move(table, 3)
    page.wait_for_function("() => shown.length")
    others[0].do(others[0].table(OPEN), "invitations", name=ann.name)
    for person in others:
        person.post("/api/queue")
    for _ in range(2):
        ask_for_news(page)
    assert sorted(page.evaluate("() => shown")) == [
        "3 people are waiting for a rated game",
        "It is your turn: Spades",
        f"{others[0].name} invites you to a table of Spades.",
    ]
    expect(visit("/", server=hall).get_by_role("link", name="3 people are waiting")).to_be_visible()
