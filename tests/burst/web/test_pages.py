import json
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from cardhall.burst import load_ruleset
from cardhall.burst.rules.ruleset_file import to_toml
from cardhall.burst.solver.values import solve
from tests.support.browser import PHONE, assert_accessible, assert_fits, press
from tests.support.burst import CONTEST, SMALL, changed, ruleset, track


def saved(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).click()
    return Path(download.value.path())


@pytest.fixture
def workshop(visit):
    def with_a_draft_stored_by_the_first_release(draft, **options):
        page = visit("/burst/new", **options)
        page.evaluate("(draft) => localStorage.setItem('cardhall.1.burst.draft', draft)", json.dumps(draft))
        page.goto("/burst/workshop")
        return page

    return with_a_draft_stored_by_the_first_release


def test_change_a_number_see_the_report_then_save_print_and_play(workshop):
    page = workshop(changed(name="custom"))
    status, cost = page.locator(".burst-status"), page.get_by_label("Jackpot 1: Cost")
    expect(status).to_contain_text("Expected score 54.33")
    cost.fill("0")
    expect(status).to_contain_text("Jackpot › Box 1 › Cost must be a whole number from 1")
    expect(page.locator("[aria-invalid]")).to_have_accessible_name("Jackpot 1: Cost")
    cost.fill("8")
    expect(page.locator(".report-against").first).to_contain_text("Standard: 54.33")
    assert_accessible(page)

    rules = load_ruleset(saved(page, "Save TOML"))
    assert rules.tracks[3].boxes[0] == (8, 17)
    score = f"{solve(rules).expected_score:.2f}"
    expect(page.locator(".report-value").first).to_have_text(score)
    assert score in saved(page, "Save the report").read_text(encoding="utf-8")
    page.get_by_role("button", name="Print the sheet").click()
    assert "Jackpot" in PdfReader(saved(page, "Save the PDF")).pages[0].extract_text()

    page.reload()
    press(page, "Play this ruleset")
    expect(page.get_by_role("radio", name="Yours, from the workshop")).to_be_checked()
    page.go_back()
    cost.fill("9")
    page.go_forward()
    press(page, "Start")
    expect(page.get_by_role("checkbox", name="Jackpot, box 1: costs 9")).to_be_visible()


def test_two_tabs_keep_each_others_edits_and_a_removal_is_undone_in_one_step(workshop):
    one = workshop(SMALL.to_json())
    other = one.context.new_page()
    other.goto(one.url)
    other.get_by_label("near 1: Cost").fill("3")
    expect(one.get_by_label("near 1: Cost")).to_have_value("3")
    one.get_by_label("far 1: Gain").fill("20")
    expect(other.get_by_label("far 1: Gain")).to_have_value("20")
    press(one, "Remove near")
    expect(one.get_by_role("button", name="Add a track")).to_be_focused()
    expect(other.get_by_label("near 1: Cost")).to_have_count(0)
    press(one, "Undo")
    other.reload()
    for page in (one, other):
        expect(page.get_by_label("near 1: Cost")).to_have_value("3")
        expect(page.get_by_label("far 1: Gain")).to_have_value("20")


def test_a_report_that_could_not_be_fetched_can_be_tried_again(workshop):
    page = workshop(SMALL.to_json())
    expect(page.locator(".burst-status")).to_contain_text("Expected score")
    page.context.set_offline(True)
    page.get_by_label("near 1: Cost").fill("3")
    page.get_by_role("button", name="Try again").wait_for()
    page.context.set_offline(False)
    press(page, "Try again")
    expect(page.locator(".burst-status")).to_contain_text("Expected score")


def test_powers_are_added_saved_as_versions_compared_and_shared_by_link(workshop):
    page = workshop(SMALL.to_json())

    def save_as(name):
        press(page, "Versions")
        page.get_by_label("Name for the draft").fill(name)
        press(page, "Save as a version")
        expect(page.get_by_role("button", name=f"Open {name}")).to_be_visible()
        assert_accessible(page)
        page.keyboard.press("Escape")

    save_as("plain")
    for name in ("Add a role", "Add a role", "Add a set bonus"):
        press(page, name)
    page.get_by_role("group", name="Role 2").get_by_label("Tokens").fill("1")
    page.get_by_label("Exact bonus").fill("2")
    save_as("파워 <b>")
    page.get_by_label("Report on").select_option(label="파워 <b>")
    page.get_by_label("Compare with").select_option(label="plain")
    expect(page.locator(".report-against").first).to_contain_text(f"plain: {solve(SMALL).expected_score:.2f}")
    expect(page.get_by_role("row", name="Insurance rounds")).to_be_visible()

    press(page, "Share by link")
    link = page.get_by_label("Link", exact=True).input_value()
    friend = workshop(SMALL.to_json() | {"limit": 8})
    friend.goto(link)
    press(friend, "Replace")
    expect(friend.get_by_role("group", name="Role 2").get_by_label("Tokens")).to_have_value("1")
    assert load_ruleset(saved(friend, "Save TOML")).exact_bonus == 2
    friend.goto(link[:-20])
    expect(friend.get_by_text("This link is cut short")).to_be_visible()


def test_a_ruleset_is_tuned_around_its_locks(workshop):
    page = workshop(SMALL.to_json())
    press(page, "Tune")
    press(page, "Lock all of near")
    page.get_by_label("Expected score: at least").fill("20")
    assert_accessible(page)
    press(page, "Start tuning")
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.get_by_role("button", name="Use these numbers").wait_for()
    press(page, "Stop")
    expect(page.locator(".burst-tuned")).to_contain_text("Before and after")
    press(page, "Use these numbers")
    tuned = load_ruleset(saved(page, "Save TOML"))
    assert tuned != SMALL
    assert (tuned.limit, tuned.tracks[1]) == (SMALL.limit, SMALL.tracks[1])
    press(page, "Undo")
    assert load_ruleset(saved(page, "Save TOML")) == SMALL


def test_a_saved_file_opens_on_a_phone_and_its_names_stay_text(workshop):
    name = "<img src=x>대박"
    source = to_toml(ruleset(rounds=2, add={}, tracks=[track("score", (3, 4), name=name)]))
    page = workshop(changed(), language="ko", size=PHONE)
    file = {"name": "규칙.toml", "mimeType": "text/plain", "buffer": source.encode("utf-8-sig")}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator(".report-findings")).to_contain_text(f"필수 트랙: “{name}”")
    page.get_by_role("button", name=f"{name}: 하나 추가").click()
    expect(page.get_by_role("cell", name=f"{name} 2")).to_be_visible()
    assert_fits(page)


def test_the_rules_page_has_the_example_and_a_sheet_to_try(visit):
    page = visit("/burst/rules", size=PHONE)
    expect(page.get_by_role("list", name="Example")).to_contain_text("Next is 5, total 11.")
    expect(page.get_by_role("main")).to_contain_text("peek")
    page.get_by_role("link", name="Contest rules").click()
    expect(page.get_by_role("main")).to_contain_text("you may give up a token")
    page.get_by_role("link", name="Standard rules").click()
    page.get_by_role("checkbox", name="Limit, box 1").click()
    expect(page.locator(".burst-trial")).to_contain_text("Points left: 3.")
    assert_accessible(page)
    assert_fits(page)


def test_typing_keeps_its_text_while_the_rest_of_the_form_follows(workshop):
    page = workshop(SMALL.to_json())
    deck = page.locator('[data-place="deck"]')
    deck.clear()
    deck.press_sequentially("1 10 2")
    expect(deck).to_have_value("1 10 2")
    page.locator('[data-place="tracks[1].name"]').fill("wide")
    expect(page.get_by_label("wide 1: Cost")).to_be_visible()


def test_a_link_is_copied_where_there_is_no_clipboard_api_as_on_plain_http(workshop):
    page = workshop(SMALL.to_json())
    page.context.grant_permissions(["clipboard-read"])
    page.evaluate("() => { self.clipboard = navigator.clipboard; delete Navigator.prototype.clipboard; }")
    press(page, "Share by link")
    link = page.get_by_label("Link", exact=True).input_value()
    page.get_by_role("dialog").get_by_role("button", name="Copy").click()
    expect(page.locator(".toast")).to_be_visible()
    assert page.evaluate("() => clipboard.readText()") == link


def test_a_name_is_edited_in_both_languages_and_each_sheet_has_its_own_file(workshop):
    page = workshop(CONTEST.to_json())
    page.locator('[data-place="tracks[1].name"]').fill("Dove")
    page.locator('[data-place="tracks[1].name.ko"]').fill("비둘기")
    sheets = {}
    for language in ("English", "한국어"):
        page.get_by_role("button", name="Print the sheet").click()
        page.get_by_role("dialog").get_by_role("radio", name=language).check()
        with page.expect_download() as download:
            press(page, "Save the PDF")
        sheets[download.value.suggested_filename] = PdfReader(download.value.path()).pages[0].extract_text()
    english, korean = sheets.values()
    assert "Dove" in english and "비둘기" in korean
