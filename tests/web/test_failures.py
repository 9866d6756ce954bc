"""Whatever fails, the screen says so. These go by the pages that there are, so they cover new ones."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

import cardhall
from tests.support.burst import SMALL
from tests.support.server import Server
from tests.support.spades_table import bid, position

SOURCE = Path(cardhall.__file__).parent
REFUSAL = "The disk is full."

PAGES = """async () => {
    const { features } = await importModule("web/core/features.js");
    return features.flatMap(({ routes }) => Object.keys(routes ?? {})).filter((path) => !path.includes(":"));
}"""

# Presses each control in turn while every write is refused. Gives those whose refusal was not shown.
PRESS_ALL = """async (refusal) => {
    const { transport } = await importModule("web/core/api.js");
    const { go } = await importModule("web/core/router.js");
    const [real, path, silent] = [transport.fetch, location.pathname, []];
    let [refused, pressing] = [0, false];
    transport.fetch = async (address, options) => {
        const reads = options.method === "GET" || /(score|advice|check|balance)$/.test(address);
        if (reads || !pressing) return real(address, options);
        refused++;
        return Response.json({ error: "unavailable", message: refusal }, { status: 503 });
    };
    const pause = () => new Promise((next) => setTimeout(next, 20));
    const controls = () => [...document.querySelectorAll("main :is(button, [role=switch]):enabled")];
    const shown = () => document.body.textContent.includes(refusal);
    for (let place = 0; place < Math.min(controls().length, 12); place++) {
        const [control, before] = [controls()[place], refused];
        for (const input of control.form?.querySelectorAll("input:required") ?? [])
            input.value ||= "12345678";
        pressing = true;
        control.click();
        do await pause();
        while (document.querySelector("[aria-busy=true]"));
        for (let tries = 0; refused > before && !shown() && tries < 100; tries++) await pause();
        pressing = false;
        if (refused > before && !shown()) silent.push(control.textContent || control.outerHTML);
        document.querySelector("#toasts").replaceChildren();
        const moved = location.pathname !== path || document.querySelector("dialog");
        if (refused > before || moved) await go(path);
    }
    transport.fetch = real;
    return { refused, silent };
}"""


def test_a_write_that_is_refused_is_shown_on_every_page(server, visit):
    page, refused = visit("/", token=server.account().token, motion=False), 0
    page.evaluate(
        "(draft) => localStorage.setItem('cardhall.1.burst.draft', draft)", json.dumps(SMALL.to_json())
    )
    for path in ["/", *page.evaluate(PAGES)]:
        page.evaluate("async (path) => (await importModule('web/core/router.js')).go(path)", path)
        pressed = page.evaluate(PRESS_ALL, REFUSAL)
        assert pressed["silent"] == [], path
        refused += pressed["refused"]
    assert refused >= 10


@pytest.mark.parametrize("path", ["/spades/scorepad", "/burst/workshop"])
def test_work_that_the_browser_will_not_store_is_said_to_be_unsaved_until_it_is(visit, path):
    page = visit("/burst/new")
    page.evaluate(
        "(draft) => (localStorage['cardhall.1.burst.draft'] = JSON.stringify(draft))", SMALL.to_json()
    )
    page.goto(path)
    if path == "/spades/scorepad":
        page.get_by_role("button", name="Start scoring").click()
        page.locator(".pad-keys").wait_for()

    def write(number):
        if path == "/spades/scorepad":
            page.locator(".pad-keys").get_by_role("button", name=str(number), exact=True).click()
        else:
            page.get_by_label("near 1: Cost").fill(str(number))

    page.evaluate(
        """() => {
            self.setItem = Storage.prototype.setItem;
            Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); };
        }"""
    )
    write(13)
    expect(page.locator("#notices")).to_contain_text("Not saved")
    page.evaluate("() => { Storage.prototype.setItem = setItem; }")
    write(12)
    expect(page.locator("#notices")).not_to_contain_text("Not saved")


def test_only_the_router_and_the_transport_know_the_address_bar_and_the_network():
    """On a device a path follows a `#` and there is no server, so going round them would break there."""
    own = ("web/core/", "web/app/", "offline/web/")
    modules = {str(path.relative_to(SOURCE)): path for path in SOURCE.glob("**/web/**/*.js")}
    going_round = re.compile(r"\blocation\.\w|\bhistory\.\w+State|(?<![.\w])fetch\(|\blocalStorage\b")
    assert len(modules) > 100
    assert [
        name
        for name, path in modules.items()
        if not name.startswith(own) and going_round.search(path.read_text("utf-8"))
    ] == []


def test_a_table_says_when_a_weaker_bot_stood_in(tmp_path, sit):
    with Server(tmp_path, master_waits_s=0) as server:
        ann = server.guest()
        page = sit(ann, ann.table(["me", "master", "master", "master"], **position([], bids=())))
        bid(page)
        expect(page.locator("#toasts")).to_contain_text("a weaker bot (Strong) made it")


def test_someone_who_waits_is_told_their_place_until_they_are_served(visit):
    page, held = visit("/"), []
    page.route("**/api/place", lambda route: route.fulfill(json={"ahead": 3}))
    page.route("**/api/burst/check", lambda route: held.append(route))
    page.evaluate(
        "() => { importModule('web/core/api.js').then(({ api }) => api('POST /api/burst/check', {})) }"
    )
    expect(page.locator("#notices")).to_contain_text("3 people")
    held[0].continue_()
    expect(page.locator("#notices")).not_to_contain_text("3 people")
