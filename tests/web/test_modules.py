"""Modules load in any order, and nothing is shown before its styles."""

import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.spades_table import MIXED_HAND, position

ROOT = Path(__file__).parents[2]
ENTRY_POINTS = {"src/cardhall/web/main.js", "src/cardhall/web/app/no-connection.js"}


def test_only_an_entry_point_has_a_top_level_await():
    """WebKit lets a second `import()` of such a module return before the module's exports are set."""
    tsc = ROOT / "node_modules" / "typescript" / "bin" / "tsc"
    if not tsc.exists():
        pytest.skip("tsc is not installed")
    # Modules of 2020 had no top-level await, so tsc names each one.
    checked = subprocess.run([tsc, "-p", ".", "--module", "es2020"], cwd=ROOT, capture_output=True, text=True)
    assert set(re.findall(r"^(\S+)\(.*: Top-level '", checked.stdout, re.MULTILINE)) == ENTRY_POINTS


def open_with_a_stylesheet_held(page, path, stylesheet):
    """Gives the function that lets the stylesheet through."""
    held = []
    page.route(f"**/{stylesheet}", lambda route: held.append(route))
    with page.expect_request(f"**/{stylesheet}"):
        page.goto(path, wait_until="commit")
    # Time for the page to be drawn, if it does not wait.
    page.wait_for_timeout(700)
    return held[0].continue_


@pytest.mark.parametrize(
    ("stylesheet", "styled"),
    [("hand.css", ".table-page"), ("coach.css", ".table-tools button")],
    ids=["a table", "the coach, which comes later"],
)
def test_nothing_is_shown_before_its_stylesheet_has_come(server, visit, stylesheet, styled):
    ann = server.guest()
    page = visit("/lobby", token=ann.token)
    release = open_with_a_stylesheet_held(page, f"/t/{ann.table(**position([MIXED_HAND]))}", stylesheet)
    assert page.locator(styled).count() == 0
    release()
    expect(page.locator(styled).first).to_be_visible()


def test_presets_that_could_not_be_fetched_are_asked_for_again(visit):
    page = visit("/leaderboard")
    page.route("**/api/spades/presets", lambda route: route.abort(), times=1)
    page.get_by_role("link", name="Cardhall").click()
    expect(page.locator("#page")).to_contain_text("The server cannot be reached")
    page.get_by_role("link", name="Cardhall").click()
    expect(page.locator(".home-game h2")).to_have_text(["Spades", "Do Not Burst"])
