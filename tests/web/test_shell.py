"""What surrounds every page: the masthead, the language, sound, and the lists of one's games."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import cardhall
from tests.support.browser import assert_fits
from tests.support.server import Server, play_on, seat_friends
from tests.support.spades_table import ALL_SPADES, position

CLIPPED = """(parts) => parts.filter((part) => {
    const { left, right } = part.getBoundingClientRect();
    const outside = left < 0 || right > document.documentElement.clientWidth;
    return outside || part.scrollWidth > part.clientWidth + 1;
}).map((part) => part.textContent)"""


def test_a_change_of_language_keeps_the_form_and_the_settings_dialog(visit):
    page = visit("/account")
    page.get_by_role("radio", name="I am new").check()
    page.get_by_label("Name", exact=True).fill("지우")
    page.get_by_label("Password", exact=True).fill("half a pass")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("radio", name="한국어").check()
    expect(page.get_by_role("dialog", name="설정").get_by_role("radio", name="한국어")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="설정")).to_be_focused()

    page.get_by_role("button", name="English").click()
    expect(page.get_by_role("button", name="Create an account")).to_be_visible()
    expect(page.get_by_label("Name", exact=True)).to_have_value("지우")
    expect(page.get_by_label("Password", exact=True)).to_have_value("half a pass")


def test_a_change_of_language_keeps_a_tables_set_up(visit):
    page = visit("/spades/new")
    page.get_by_text("Change any rule").click()
    page.locator("input[name=target]").fill("321")
    page.get_by_role("radio", name="With friends").check()
    page.get_by_role("button", name="한국어").click()
    expect(page.get_by_role("radio", name="친구와 하기")).to_be_checked()
    expect(page.locator("input[name=target]")).to_be_visible()
    expect(page.locator("input[name=target]")).to_have_value("321")


def test_a_language_that_cannot_be_fetched_says_so_and_changes_nothing(visit):
    page = visit("/")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.context.set_offline(True)
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("radio", name="한국어").click()
    expect(page.locator(".toast")).to_contain_text("The server cannot be reached")
    expect(page.get_by_role("radio", name="English")).to_be_checked()
    page.context.set_offline(False)
    page.reload()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_masthead_fits_a_narrow_phone_and_large_text(visit, language):
    page = visit("/lobby", size=(320, 568), language=language)
    for width, text_size in [(320, "100%"), (360, "150%"), (320, "200%"), (920, "100%"), (920, "150%")]:
        page.set_viewport_size({"width": width, "height": 568})
        page.evaluate("(size) => (document.documentElement.style.fontSize = size)", text_size)
        assert page.locator("#masthead :is(a, button)").evaluate_all(CLIPPED) == [], (width, text_size)
    assert_fits(page)


def test_sound_resumes_after_an_interruption(visit):
    page = visit("/")
    page.evaluate(
        """() => {
            Object.defineProperty(AudioContext.prototype, "state", { value: "interrupted" });
            AudioContext.prototype.resume = async () => (window.resumed = true);
        }"""
    )
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("switch", name="Sound").check()
    assert page.evaluate("() => window.resumed")


def test_styles_that_webkit_knows_only_by_its_own_name_have_that_too():
    for sheet in Path(cardhall.__file__).parent.glob("**/web/**/*.css"):
        styles = sheet.read_text(encoding="utf-8")
        for name in ("user-select", "backdrop-filter"):
            assert styles.count(f" {name}:") == styles.count(f" -webkit-{name}:"), (sheet.name, name)


def test_a_first_visit_asks_at_once_for_all_that_a_first_hand_needs_and_not_for_the_coach(visit):
    page = visit("/")
    named = set(page.locator("link[fetchpriority]").evaluate_all("(all) => all.map(({ href }) => href)"))
    assert not [address for address in named if "/coach/" in address]
    page.get_by_role("button", name="Play Spades").click()
    page.locator(".sp-bids").wait_for()
    loaded = page.evaluate("() => performance.getEntriesByType('resource').map(({ name }) => name)")
    late = {address for address in loaded if address.endswith(".js")} - named
    assert not [address for address in late if not re.search("/(coach|achievements)/|/sw.js", address)]


def test_unfinished_games_are_told_apart_by_their_score_and_time(server, visit):
    ann = server.guest()
    table = ann.table()
    play_on(table, [ann], until=lambda shown: shown["view"]["sheets"])
    us, them, *_ = ann.get("/api/me")["tables"][0]["scores"]
    row = visit("/", token=ann.token).get_by_role("link", name="Continue Spades")
    expect(row).to_contain_text(f"Hand 2 · {us} : {them} · ".replace("-", "−"))
    expect(row).to_contain_text(re.compile(r"\d:\d\d.*3 bots \(Beginner\)"))


def test_a_profile_marks_practice_and_keeps_the_place_of_a_deleted_player(server, visit):
    ann, bob = server.guest("Ann"), server.guest()
    play_on(seat_friends([ann, bob], **position([ALL_SPADES], rules={"max_hands": 1})), [ann, bob])
    bob.post("/api/me/delete")
    page = visit("/profile", token=ann.token)
    row = page.locator(".listing li")
    expect(row).to_contain_text("Spades · Practice")
    expect(row).to_contain_text("Ann (guest), Former player, 2 bots (Beginner)")
    expect(page.locator(".figures div").filter(has_text="Games").locator("dd")).to_have_text("0")


def test_a_game_with_no_pages_breaks_none(tmp_path, visit):
    with Server(tmp_path, highcard=True) as server:
        ann = server.account()
        finished = ann.table(["me", "lowest", "lowest"], game="highcard")
        play_on(finished, [ann], choose=lambda request: request["legal"][0])
        ann.table(["me", "open", "open"], game="highcard", public=True)
        page = visit("/", server=server, token=ann.token)
        expect(page.locator(".home-game h2")).to_have_text(["Spades", "Do Not Burst"])
        for path in ("/lobby", "/leaderboard", "/rated", "/profile"):
            page.goto(path)
            expect(page.locator("h1")).not_to_have_text("This page cannot be shown")
        expect(page.locator(".listing li")).to_have_count(1)
        page.goto(f"/t/{finished}")
        expect(page.get_by_text("This game cannot be played in a browser.")).to_be_visible()
