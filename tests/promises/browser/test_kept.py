"""What a browser kept under a release opens whole."""

import json
import tomllib

import pytest
from playwright.sync_api import expect

from cardhall.spades.coach.lessons import lessons_of
from tests.support.browser import press
from tests.support.offline import built_site, file_server
from tests.support.promises import assert_holds, pinned, releases_with
from tests.support.spades_table import hand_of, play_until, waiting_on

RESTORE = """async (kept) => {
    localStorage.clear();
    Object.assign(localStorage, kept.localStorage);
    for (const { name, version, stores } of kept.indexedDB) {
        const opening = indexedDB.open(name, version);
        opening.onupgradeneeded = () => {
            for (const { name, keyPath, rows } of stores) {
                const store = opening.result.createObjectStore(name, { keyPath });
                for (const [key, value] of rows) store.add(value, keyPath ? undefined : key);
            }
        };
        await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
        opening.result.close();
    }
}"""


@pytest.fixture(params=releases_with("browser.json"))
def kept(request):
    return json.loads(pinned(request.param, "browser.json"))


def restore(page, kept, plain_url):
    """`plain_url` must run no script, so that the data is in place before any of this version's sees it."""
    page.goto(plain_url)
    page.evaluate(RESTORE, kept)


def assert_choices_stand(page, shown):
    page.goto("/spades/new")
    expect(page.locator(".sp-rules .tag")).to_have_text(shown["spades_rules"])
    expect(page.get_by_role("radio", name=shown["spades_level"])).to_be_checked()
    page.goto("/burst/new")
    for name in shown["burst_setup"]:
        expect(page.get_by_role("radio", name=name)).to_be_checked()
    press(page, "Settings")
    for name in shown["settings"]:
        expect(page.get_by_role("dialog").get_by_label(name)).to_be_checked()


def assert_scorepad_goes_on(page, shown):
    # The pad also keeps its last totals, so these must be the ones that this version has worked out.
    with page.expect_response("**/api/spades/score") as scoring:
        page.goto("/spades/scorepad")
    assert scoring.value.json()["sheets"][-1]["scores"] == [int(total) for total in shown["totals"]]
    for part, key in (("span", "sides"), ("b", "totals"), ("small", "bags")):
        expect(page.locator(f".pad-totals {part}")).to_have_text(shown[key])
    expect(page.get_by_role("button", name="Ann's tricks: 4")).to_be_visible()


def assert_workshop_holds(page, shown):
    def assert_draft_is(toml):
        with page.expect_download() as download:
            press(page, "Save TOML")
        assert_holds(tomllib.loads(download.value.path().read_text(encoding="utf-8")), tomllib.loads(toml))

    page.goto("/burst/workshop")
    assert_draft_is(shown["draft"])
    for number, (name, toml) in enumerate(shown["versions"].items()):
        press(page, "Versions")
        press(page, f"Open {name}")
        if number == 0:
            press(page, "Replace")
        expect(page.get_by_role("dialog")).to_have_count(0)
        assert_draft_is(toml)


def test_a_halls_pages_open_what_was_kept_and_hand_in_the_finished_games(visit, server, kept):
    ann, shown = server.guest(), kept["shown"]
    # The pages are in English only if the stored language is obeyed.
    page = visit("/", token=ann.token, language="ko", motion=False)
    restore(page, kept, "/i18n/en.json")
    page.goto("/")
    expect(page.locator("#toasts")).to_contain_text("added to your history")
    games = ann.get("/api/me/export")["games"]
    assert {game["kind"] for game in games} == {"offline"}
    records = {game["record"]["format"]: game["record"] for game in games}
    assert len(games) == len(shown["finished"])
    assert_holds(records, {record["format"]: record for record in shown["finished"]})

    assert_choices_stand(page, shown)
    assert_scorepad_goes_on(page, shown["scorepad"])
    assert_workshop_holds(page, shown)


LESSONS_TRIED = ["cc03bc2da9", "3b4bcb182b"]
"""The first two of that course in the release. New lessons have come between them since."""


def test_the_offline_app_plays_on_and_knows_the_lessons_taken(visit, kept, tmp_path_factory):
    shown = kept["shown"]
    with file_server(built_site(tmp_path_factory)) as url:
        page = visit("/", motion=False)
        restore(page, kept, f"{url}site.json")
        page.goto(url)
        page.locator(f'.home-resume a[href$="{shown["unfinished"]["table"]}"]').click()
        assert waiting_on(page, 30_000) == "card"
        assert hand_of(page) == shown["unfinished"]["hand"]
        play_until([page])

        page.evaluate("location.hash = '/coach/lessons'")
        expect(page.locator(".coach-rating b")).to_have_text(shown["lessons"]["rating"])
        page.get_by_role("link", name=shown["lessons"]["course"]).click()
        now = [lesson["id"] for lesson in lessons_of("nil_cover")]
        for lesson, name in zip(LESSONS_TRIED, shown["lessons"]["tried"], strict=True):
            renumbered = f"Lesson {now.index(lesson) + 1},{name.partition(',')[2]}"
            expect(page.get_by_role("link", name=renumbered)).to_be_visible()
