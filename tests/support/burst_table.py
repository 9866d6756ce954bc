"""Playing Do Not Burst in a browser."""

ANSWER = '.burst-answers .button[aria-disabled="false"]'
ENDED = ".burst-results"


def play_burst(page, until=ENDED):
    """Stops at once, and buys what it can."""
    while page.locator(f"{ANSWER}, {until}").first.wait_for() or not page.locator(until).is_visible():
        while (boxes := page.locator('.burst-box:enabled[aria-checked="false"]')).count():
            boxes.last.click()
        stop = page.locator(ANSWER).filter(has_text="Stop")
        (stop if stop.count() else page.locator(f"{ANSWER}.primary")).dispatch_event("click")
