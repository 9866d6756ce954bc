"""A real Chromium, and checks that every page must pass."""

import json
import os
import shutil
from contextlib import contextmanager
from urllib.parse import urljoin

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import Page, expect, sync_playwright

PHONE = (360, 640)
LANDSCAPE = (640, 360)
DESKTOP = (1280, 800)

# The first has no windows, and so starts each profile sooner.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")

# Fewer processes. Each window would otherwise start one just to draw an address bar that nobody sees.
FLAGS = [
    "--disable-gpu",
    "--in-process-gpu",
    "--disable-site-isolation-trials",
    "--enable-features=NetworkServiceInProcess2",
    "--disable-features=InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "WebUIOmniboxFullPopup,WebUIReloadButton,SpareRendererForSitePerProcess,PaintHolding",
]

UNWATCHED = [
    # With no memory for pixels, pages are laid out and animated as ever, but not painted.
    "--force-gpu-mem-available-mb=0",
    "--log-level=3",
    # No page lives long enough to repay the optimising compilers.
    "--js-flags=--liftoff-only,--no-opt,--no-maglev",
]

# Modules' addresses hold the build's hash, so a test names one by its path in the package.
IMPORT_MODULE = """self.importModule = (path) =>
    import(document.scripts[0].src.replace(/(offline\\/)?web\\/[^/]*$/, path))"""

PATIENCE_MS = int(os.environ.get("PATIENCE_MS", 30_000))
expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium(watched=True):
    """The Chromium on PATH, or else Playwright's own. Screenshots and timings need it `watched`."""
    with sync_playwright() as playwright:
        names = (*PROGRAMS, playwright.chromium.executable_path)
        found = next(filter(None, map(shutil.which, names)), None)
        if found is None:
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop("no Chromium: install it, or run `playwright install chromium`")
        browser = playwright.chromium.launch(
            executable_path=found, args=FLAGS if watched else FLAGS + UNWATCHED
        )
        try:
            yield browser
        finally:
            browser.close()


class Window:
    """A page in a browser profile of its own. Script errors are given to `report`."""

    def __init__(self, browser, touch, language, service_workers, report=print):
        self.context = browser.new_context(has_touch=touch, locale=language, service_workers=service_workers)
        self.context.add_init_script(IMPORT_MODULE)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.on("weberror", lambda error: report(error.error.stack or error.error.message))
        self.context.on("console", lambda message: _is_fault(message) and report(message.text))
        self.page = self.context.new_page()
        self._tools = self.context.new_cdp_session(self.page)
        self._tools.send("Page.enable")

    def open(self, url, size=DESKTOP, token=None, motion=True, **settings):
        """As someone who has never been there, with only these settings stored. `goto` then takes paths."""
        page, origin = self.page, "/".join(url.split("/")[:3])
        page.set_viewport_size({"width": size[0], "height": size[1]})
        page.emulate_media(reduced_motion="no-preference" if motion else "reduce")
        self.context.clear_cookies()
        self._tools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
        if token:
            self.context.add_cookies([{"name": "cardhall", "value": token, "url": origin}])
        stored = json.dumps(json.dumps({"pace": "instant"} | settings))
        store = {"source": f'localStorage["cardhall.1.settings"] = {stored}'}
        once = self._tools.send("Page.addScriptToEvaluateOnNewDocument", store)
        page.goto = lambda path, **options: Page.goto(page, urljoin(origin, path), **options)
        page.goto(url)
        self._tools.send("Page.removeScriptToEvaluateOnNewDocument", once)
        expect(page.locator("#page")).to_have_attribute("aria-busy", "false")
        return page


def open_page(browser, url, *, size=DESKTOP, language="en", service_workers="block", **options):
    return Window(browser, size != DESKTOP, language, service_workers).open(url, size, **options)


def _is_fault(message):
    # The browser logs each refusal and dropped link, which the page is expected to handle.
    return message.type == "error" and not message.text.startswith(("Failed to load resource", "WebSocket"))


def press(page, name):
    """In the topmost dialog, if one is open."""
    page.locator("body, dialog[open]").last.get_by_role("button", name=name, exact=True).click()


def confirm(page, question, verb):
    page.get_by_role("dialog", name=question).get_by_role("button", name=verb).click()


def settled_boxes(page, selector):
    """Where these lie once the page has been laid out afresh and has stopped moving."""
    return page.locator(selector).evaluate_all(
        """async (all) => {
            for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
            const moves = document.getAnimations().filter((motion) => motion instanceof CSSTransition);
            await Promise.allSettled(moves.map((motion) => motion.finished));
            return all.map((one) => ({ ...one.getBoundingClientRect().toJSON(), name: one.className }));
        }"""
    )


def assert_accessible(page):
    """axe finds no serious fault."""
    if not page.evaluate("() => 'axe' in window"):
        page.evaluate(f"() => {{ {AXE_SCRIPT}\n }}")
    serious = page.evaluate(
        """async () => {
            // axe would measure the contrast of something half faded in.
            const brief = (motion) => motion.effect.getComputedTiming().endTime < 3000;
            await Promise.allSettled(document.getAnimations().filter(brief).map((motion) => motion.finished));
            const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
            return violations
                .filter(({ impact }) => impact === "serious" || impact === "critical")
                .flatMap(({ id, nodes }) => nodes.map((node) => [id, node.target, node.failureSummary]));
        }"""
    )
    assert not serious, serious


def assert_fits(page):
    """Nothing makes the page scroll sideways."""
    spill = page.evaluate("() => document.documentElement.scrollWidth - document.documentElement.clientWidth")
    assert spill <= 0, f"the page is {spill}px too wide"
