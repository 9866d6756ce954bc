import json
import uuid

from playwright.sync_api import expect

from tests.support.browser import assert_accessible
from tests.support.server import PASSWORD, play_on
from tests.support.spades_table import ALL_SPADES, position


def enter(page, name, password, action):
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(password)
    page.get_by_role("button", name=action).click()


def test_a_guest_becomes_an_account_and_keeps_their_games(server, visit):
    guest, name = server.guest(), f"민준{uuid.uuid4().hex[:6]}"
    play_on(guest.table(**position([ALL_SPADES], rules={"max_hands": 1})), [guest])
    page = visit("/rated", token=guest.token)
    page.get_by_role("link", name="Create an account").click()
    enter(page, server.account().name, PASSWORD, "Create an account")
    expect(page.locator(".fault:not(:empty)").first).to_contain_text("belongs to an account")
    enter(page, name, PASSWORD, "Create an account")
    page.get_by_role("button", name="I have kept it").click()
    expect(page.get_by_role("button", name="Find a game")).to_be_visible()

    page.get_by_role("link", name=name).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect(page.locator(".listing li")).to_contain_text(["Won"])


def test_a_guests_seat_comes_along_into_an_existing_account(server, visit):
    guest, account = server.guest(), server.account()
    table = guest.table()
    page = visit("/account", token=guest.token)
    enter(page, account.name, PASSWORD, "Sign in")
    page.get_by_role("link", name="Continue Spades").click()
    expect(page).to_have_url(f"{server.url}/t/{table}")
    expect(page.locator(".sp-seat.south")).to_contain_text(account.name)


def test_a_refused_export_says_why(server, visit):
    guest = server.guest()
    while guest.request("GET", "/api/me/export").is_success:
        pass
    page = visit("/account", token=guest.token)
    page.get_by_role("link", name="Download my data").click()
    expect(page.locator(".toast")).to_contain_text("Too many tries")


def test_an_account_signs_in_changes_its_password_signs_out_and_is_deleted(server, visit):
    name, renewed = server.account().name, "배터리 스테이플 말"
    page = visit("/account?next=//elsewhere.invalid")
    enter(page, name, "not the password", "Sign in")
    expect(page.locator(".fault:not(:empty)")).to_have_text("The name or password is wrong.")
    enter(page, name, PASSWORD, "Sign in")
    expect(page).to_have_url(f"{server.url}/")

    page.goto("/account")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert name in json.dumps(json.loads(download.value.path().read_text()))
    page.get_by_label("Current password").fill("not the password")
    page.get_by_label("New password").fill(renewed)
    page.get_by_role("button", name="Change password").click()
    expect(page.locator(".fault:not(:empty)")).to_contain_text("current password")
    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_role("button", name="Change password").click()
    expect(page.locator(".toast")).to_contain_text("Your password has been changed")
    assert_accessible(page)

    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("link", name="Sign in").click()
    enter(page, name, renewed, "Sign in")
    page.get_by_role("link", name=name).click()
    page.get_by_role("link", name="Account").click()
    page.get_by_role("button", name="Delete my account").click()
    page.get_by_role("dialog").get_by_label("Password").fill(renewed)
    page.get_by_role("button", name="Delete for good").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    assert server.http.get(f"/api/players/{name}").status_code == 404
