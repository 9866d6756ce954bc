"""How soon a slow phone shows a first hand, and how soon a tapped card moves.

    python benchmarks/phone.py [--against CHECKOUT] [--delay MS]

Each run is a first visit, with the processor slowed four times and a link of 9 Mbit/s. The visitor taps Play
as soon as it shows. CHECKOUT is another version of Cardhall, whose runs alternate with this one's.
"""

import argparse
import sys
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Browser, TimeoutError

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.offline import PLAY_SPADES, ROOT, RUNS, hall, spread
from tests.support.browser import chromium
from tests.support.spades_table import PLAYABLE, bid

TAP_AND_WAIT = """(button) => {
    let isTapped = false;
    self.dealt = new Promise((done) => new MutationObserver(() => {
        const play = document.querySelector(button);
        if (play && !isTapped) requestAnimationFrame(() => play.click());
        isTapped ||= play !== null;
        if (document.querySelector(".sp-hand [data-move]"))
            requestAnimationFrame(() => done(performance.now()));
    }).observe(document, { childList: true, subtree: true }));
}"""

# From the finger's lifting until the first frame in which the card is somewhere else.
WATCH_CARD = """(card) => {
    const face = card.querySelector(".card");
    const { top } = face.getBoundingClientRect();
    self.moved = new Promise((done) => card.addEventListener("pointerup", ({ timeStamp }) => {
        const look = () => face.getBoundingClientRect().top === top
            ? requestAnimationFrame(look) : done(performance.now() - timeStamp);
        requestAnimationFrame(look);
    }));
}"""

IN_TIME = "(name) => Promise.race([self[name], new Promise((_, fail) => setTimeout(fail, 20_000, name))])"


def visit(browser: Browser, url: str, delay_ms: int) -> dict[str, float]:
    with browser.new_context(viewport={"width": 390, "height": 760}, has_touch=True) as context:
        page = context.new_page()
        tools = context.new_cdp_session(page)
        tools.send("Network.enable")
        link = {"latency": delay_ms, "downloadThroughput": 9e6 / 8, "uploadThroughput": 1.5e6 / 8}
        tools.send("Network.emulateNetworkConditions", {"offline": False, **link})
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.add_init_script(f"({TAP_AND_WAIT})({PLAY_SPADES!r})")
        try:
            page.goto(url, wait_until="domcontentloaded", timeout=15_000)
        except TimeoutError:
            # Now and then Chromium's slowed link holds back replies that it has, for ever.
            print("The slowed link stalled, so that visit is made again")
            return visit(browser, url, delay_ms)
        first_hand = page.evaluate(IN_TIME, "dealt")
        bid(page)
        card = page.locator(PLAYABLE).last
        card.wait_for()
        page.wait_for_timeout(600)
        card.evaluate(WATCH_CARD)
        card.tap(position={"x": 14, "y": 20})
        return {
            "s to a first hand": first_hand / 1000,
            "ms until a card moves": page.evaluate(IN_TIME, "moved"),
        }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--against", type=Path, action="append", default=[])
    parser.add_argument("--delay", type=int, default=60, help="milliseconds added to each request")
    given = parser.parse_args()
    figures = defaultdict(list)
    with chromium() as started, ExitStack() as halls:
        urls = {each.resolve().name: halls.enter_context(hall(each)) for each in (ROOT, *given.against)}
        for _ in range(RUNS):
            for name, address in urls.items():
                for what, figure in visit(started, address, given.delay).items():
                    figures[name, what].append(figure)
    for (name, what), runs in figures.items():
        print(f"{name}: {spread(runs)} {what}")
