"""A real Chromium, and checks that every page must pass."""

import json
import os
import shutil
from contextlib import contextmanager

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect, sync_playwright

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

# With no memory for pixels, pages are laid out and animated as ever but not painted, which halves the work.
NO_PIXELS = ["--force-gpu-mem-available-mb=0", "--log-level=3"]

# Modules' addresses hold the build's hash, so a test names one by its path in the package.
IMPORT_MODULE = "self.importModule = (path) => import(new URL(`../${path}`, document.scripts[0].src))"

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def chromium(pixels=True):
    """The Chromium on PATH, or else Playwright's own. Screenshots and timings need `pixels`."""
    with sync_playwright() as playwright:
        names = (*PROGRAMS, playwright.chromium.executable_path)
        found = next(filter(None, map(shutil.which, names)), None)
        if found is None:
            stop = pytest.fail if os.environ.get("CI") else pytest.skip
            stop("no Chromium: install it, or run `playwright install chromium`")
        browser = playwright.chromium.launch(
            executable_path=found, args=FLAGS if pixels else FLAGS + NO_PIXELS
        )
        try:
            yield browser
        finally:
            browser.close()


def open_page(
    browser,
    url,
    *,
    size=DESKTOP,
    language="en",
    token=None,
    faults=None,
    motion=True,
    service_workers="block",
    **settings,
):
    """A page in a browser profile of its own. Script errors are added to `faults`, or else printed."""
    origin = "/".join(url.split("/")[:3])
    stored = json.dumps({"pace": "instant"} | settings)
    context = browser.new_context(
        base_url=origin,
        viewport={"width": size[0], "height": size[1]},
        has_touch=size != DESKTOP,
        locale=language,
        service_workers=service_workers,
        reduced_motion="no-preference" if motion else "reduce",
    )
    # Playwright's own `storage_state` would start a second process just to write this.
    settle = f'if (origin === "{origin}") localStorage["cardhall.1.settings"] ??= {json.dumps(stored)}'
    context.add_init_script(f"{IMPORT_MODULE}; {settle}")
    context.set_default_timeout(PATIENCE_MS)
    if token:
        context.add_cookies([{"name": "cardhall", "value": token, "url": origin}])
    report = print if faults is None else faults.append
    context.on("weberror", lambda error: report(error.error.stack or error.error.message))
    context.on("console", lambda message: _is_fault(message) and report(message.text))
    page = context.new_page()
    page.goto(url)
    expect(page.locator("#page")).to_have_attribute("aria-busy", "false")
    return page


def _is_fault(message):
    # The browser logs each refusal and dropped link, which the page is expected to handle.
    return message.type == "error" and not message.text.startswith(("Failed to load resource", "WebSocket"))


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
