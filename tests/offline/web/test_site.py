import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.offline import file_server
from tests.support.server import PASSWORD, Server, first_legal, play_on
from tests.support.spades_table import RESULT, answer, hand_of, play_until, waiting_on

ONE_HAND = """localStorage["cardhall.1.spades.table"] = JSON.stringify({ rules: { max_hands: 1 } })"""
BURST_ANSWER = '.burst-answers .button[aria-disabled="false"]'
KEPT = "It plays with no connection"

# Plays as `first_legal` does, straight through the worker.
SEEDED_GAME = """async ([asked, seed]) => {
    const worker = new Worker("static/offline/web/worker.js", { type: "module" });
    worker.postMessage({ method: "start", values: [seed] });
    const ask = (method, path, body = {}) => new Promise((done) => {
        worker.onmessage = ({ data }) => done(JSON.parse(data.text).reply);
        worker.postMessage({ method: "request", values: [method, path, JSON.stringify(body), "en"] });
    });
    const table = `/api/tables/${(await ask("POST", "/api/tables", asked)).id}`;
    for (let shown; !(shown = await ask("GET", table)).over; ) {
        const { turn, request } = shown;
        const move = request?.ask === "bid" ? 3 : request?.legal[0];
        if (request) await ask("POST", `${table}/moves`, { turn, id: turn, move });
    }
    return ask("GET", `${table}/record`);
}"""


def start(page, game):
    page.locator(".home-game").nth(game).locator(".button.primary").click()


def to_front(page):
    page.evaluate("location.hash = '/'")
    page.locator(".home-game").first.wait_for()


def links_on_show(page):
    return set(
        page.locator("a:visible").evaluate_all("(all) => all.map((link) => link.getAttribute('href'))")
    )


def test_both_games_are_played_and_resumed_after_the_host_has_gone(visit, site):
    with file_server(site) as url:
        page = visit(url, size=PHONE, service_workers="allow", motion=False)
        expect(page.locator("#notices")).to_contain_text(KEPT)
    page.evaluate(ONE_HAND)
    page.reload()
    expect(page.locator("#notices")).to_contain_text(KEPT)
    offered = {
        "/spades/new",
        "/spades/rules?rules=%7B%22max_hands%22%3A1%7D",
        "/spades/scorepad",
        "/coach/lessons",
        "/burst/new",
        "/burst/rules",
    }
    assert links_on_show(page) == {f"{url}licences.txt", *(f"#{path}" for path in ("/", *offered))}
    assert_accessible(page)
    assert_fits(page)

    start(page, 0)
    while (
        (wanted := waiting_on(page, 30_000)) != "card" or len(hand_of(page)) > 10 or not trick_is_open(page)
    ):
        assert wanted in ("bid", "card")
        answer(page, wanted)
    hand = hand_of(page)
    later = page.context.new_page()
    page.close()
    page = later
    page.goto(url)
    page.locator(".home-resume a").click()
    assert waiting_on(page, 30_000) == "card"
    assert hand_of(page) == hand and trick_is_open(page)

    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".coach-hint")).to_contain_text("Strong")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".sp-hand [data-move]")).to_have_count(len(hand) + 1)
    page.get_by_role("button", name="tracker").click()
    page.locator(".coach-tracker").wait_for()
    play_until([page])
    with page.expect_download() as download:
        page.locator(f"{RESULT} a[download]").click()
    assert len(json.loads(download.value.path().read_text())["hands"]) == 1
    assert not any("/coach" in link for link in links_on_show(page))

    to_front(page)
    start(page, 1)
    over = page.locator(".burst-results")
    while page.locator(BURST_ANSWER).or_(over).first.wait_for() or not over.is_visible():
        while (open_boxes := page.locator('.burst-box:enabled[aria-checked="false"]')).count():
            open_boxes.last.click()
        page.locator(BURST_ANSWER).last.click()
    page.get_by_role("button", name="What each decision cost").click()
    page.locator(".burst-reckoning").wait_for()

    to_front(page)
    page.locator('nav a[href="#/coach/lessons"]').click()
    page.locator(".coach-course").first.click()
    page.locator("main .button.primary").click()
    answer(page, waiting_on(page, 30_000))

    to_front(page)
    expect(page.get_by_role("link", name="Save record")).to_have_count(2)
    assert len(follow_every_link(page)) > 20


# Files, and all but the first two lessons of each course, since hundreds of them share one page.
NOT_FOLLOWED = r"/(licences\.txt|record|lessons/\w+/([3-9]|\d\d+))$"


def follow_every_link(page):
    """With a table of each game on the way. Gives the links, each of which led to a page of its own."""
    followed, found = set(), {"#/"}
    while left := sorted(found - followed):
        followed.add(link := left[0])
        assert link.startswith("#/"), link
        page.evaluate("async (path) => (await importModule('web/core/router.js')).go(path)", link[1:])
        expect(page.locator("main")).not_to_contain_text("This page cannot be shown")
        if link.startswith("#/t/"):
            page.get_by_role("button", name="This table").dispatch_event("click")
            page.get_by_role("link", name="How to play").wait_for()
        expect(page.get_by_role("button", name="Print")).to_have_count(0)
        found |= {link for link in links_on_show(page) if not re.search(NOT_FOLLOWED, link)}
    return followed


def trick_is_open(page):
    return page.locator(".sp-trick .card").count() > 0


def test_a_game_played_away_from_its_hall_is_handed_in_once_and_reviewed(visit, site, tmp_path):
    with Server(tmp_path, offline=str(site)) as server:
        ann = server.account()
        page = visit("/", server=server, token=ann.token, service_workers="allow", motion=False)
        page.evaluate(ONE_HAND)
        page.get_by_role("link", name="Keep on this device").click()
        page.get_by_role("button", name=" MB)").click()
        expect(page.locator("main")).to_contain_text(KEPT)
        assert_accessible(page)

        page.goto("/spades/scorepad")
        page.get_by_role("button", name="Start scoring").click()
        page.locator(".pad-keys").wait_for()
        front = page.context.new_page()
        front.goto(server.url)
        front.locator(".home-game").first.wait_for()
        server.kill()
        start(front, 1)
        expect(front.get_by_role("dialog").get_by_role("link")).to_have_text("Play on this device")
        front.close()
        for key in "3333":
            page.locator(".pad-keys").get_by_role("button", name=key, exact=True).click()
        page.wait_for_url("**/offline/#/spades/scorepad")
        for key in "4333":
            page.locator(".pad-keys").get_by_role("button", name=key, exact=True).click()
        page.get_by_role("button", name="Score the hand").click()
        expect(page.locator(".pad-totals b")).to_have_text(["61", "60"])

        page.goto(server.url)
        expect(page.get_by_role("heading")).to_have_text("No connection to the hall")
        page.get_by_role("link", name="Play on this device").click()
        start(page, 0)
        play_until([page])
        page.goto(f"{server.url}/coach")
        expect(page.get_by_role("heading")).to_have_text("No connection to the hall")

        server.start()
        expect(page.locator("#toasts")).to_contain_text("was added to your history")
        page.locator('main a[href^="/coach/review/"]').click()
        page.locator(".coach-graph").wait_for()
        profile = ann.get("/api/me/profile")
        assert [game["kind"] for game in profile["games"]] == ["offline"]
        assert profile["achievements"] == []
        kept = page.evaluate(
            """async () => (await Promise.all((await caches.keys()).map(async (name) =>
                (await (await caches.open(name)).keys()).map(({ url }) => url)))).flat()"""
        )
        assert kept and not [url for url in kept if "/api/" in url]


def test_a_game_is_sent_until_it_is_taken_with_no_locks_and_shows_as_soon_as_its_player_signs_in(
    visit, site, tmp_path
):
    with Server(tmp_path, offline=str(site)) as server:
        ann = server.account()
        page = visit("/", server=server, token=ann.token, motion=False)
        # As on plain HTTP.
        page.add_init_script("delete Navigator.prototype.locks")
        page.evaluate(ONE_HAND)
        stalled = {"status": 408, "json": {"error": "body_stalled", "message": ""}}
        page.route("**/offline-games", lambda route: route.fulfill(**stalled))
        page.goto("/offline/")
        start(page, 0)
        play_until([page])
        with page.expect_response("**/offline-games"):
            to_front(page)
        expect(page.locator("main")).to_contain_text("Finished games on this device")

        ann.post("/api/me/password", old=PASSWORD, new=PASSWORD)
        page.goto("/account?next=/profile")
        page.unroute("**/offline-games")
        page.get_by_label("Name", exact=True).fill(ann.name)
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.get_by_label("Password", exact=True).press("Enter")
        expect(page.locator("main .listing li")).to_have_count(1)


@pytest.mark.parametrize("missing", ["pyodide.js", "pyodide.asm.wasm"])
def test_a_runtime_that_cannot_start_says_so(browser, site, missing):
    with file_server(site) as url, browser.new_context(service_workers="block") as profile:
        profile.route(f"**/{missing}", lambda route: route.fulfill(status=404))
        page = profile.new_page()
        page.goto(url)
        expect(page.locator("main")).to_contain_text("The app could not start")


def test_the_site_has_the_licences_of_all_that_it_holds(site):
    licences = (site / "licences.txt").read_text("utf-8")
    assert [
        name for name in ("Cardhall", "Pyodide", "CPython", "numpy", "cachetools") if name not in licences
    ] == []
    assert not list(site.rglob("*.mjs"))


def test_a_seeded_game_makes_the_same_moves_in_the_worker_as_on_the_server(browser, site, tmp_path):
    asked = {"game": "spades", "seats": ["me", "strong", "casual", "strong"], "rules": {"max_hands": 3}}
    asked |= {"pace": "instant"}
    with file_server(site) as url, browser.new_page() as page:
        page.goto(f"{url}site.json")
        on_device = page.evaluate(SEEDED_GAME, [asked, 7])
    with Server(tmp_path, seed=7) as server:
        ann = server.guest()
        table = ann.table(**asked)
        play_on(table, [ann], first_legal)
        assert len(on_device["hands"]) >= 3
        assert ann.get(f"/api/tables/{table}/record")["hands"] == on_device["hands"]


def test_a_move_that_cannot_be_stored_is_not_shown_and_the_player_is_told(visit, site):
    with file_server(site) as url:
        page = visit(url, motion=False)
        start(page, 0)
        assert waiting_on(page, 30_000) == "bid"
        (worker,) = page.workers
        worker.evaluate(
            """() => {
                self.put = IDBObjectStore.prototype.put;
                IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
            }"""
        )
        page.locator('.sp-bids input[value="3"]').click()
        page.locator(".sp-confirm button").click()
        expect(page.locator("#toasts")).to_contain_text("storage is full")
        assert waiting_on(page) == "bid"
        worker.evaluate("() => { IDBObjectStore.prototype.put = self.put; }")
        answer(page, "bid")
        assert waiting_on(page, 30_000) == "card"
