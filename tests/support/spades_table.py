"""Playing Spades in a browser as a person does, by what is on the screen."""

from playwright.sync_api import expect

from cardhall.cards import NAMES

ASKED = ".sp-prompt.yours"
SHEET = "dialog:has(.sp-sheet):not(:has(.sp-result, .sp-hands))"
RESULT = "dialog:has(.sp-result)"
PLAYABLE = '.sp-hand [aria-disabled="false"]'


def deal(dealer, *hands):
    """A deal that gives each seat the cards named for it, and shares out the rest in order."""
    held = [hand.split() for hand in hands] + [[] for _ in range(4 - len(hands))]
    rest = [card for card in NAMES if not any(card in cards for cards in held)]
    for card in rest:
        min(held, key=len).append(card)
    return {"dealer": dealer, "deal": held}


def held(page, card):
    return page.locator(f'.sp-hand [data-move="{card}"]')


def cards_at(page, selector):
    return page.locator(selector).evaluate_all("(cards) => cards.map((card) => card.dataset.move)")


def hand_of(page):
    return cards_at(page, ".sp-hand [data-move]")


def bid(page, tricks=None):
    """Bids that many, or else the least short of nil."""
    bids = page.locator(".sp-bids input:enabled")
    (bids.nth(1) if tricks is None else page.locator(f'.sp-bids input[value="{tricks}"]')).click()
    page.locator(".sp-confirm button").click()
    page.locator(".sp-bids").wait_for(state="detached")


def play(page, card=None):
    """Plays that card, or else the last that is playable. A card is clicked where it shows: at its corner."""
    card = card or page.locator(PLAYABLE).last.get_attribute("data-move")
    page.locator(f'{PLAYABLE}[data-move="{card}"]').click(position={"x": 14, "y": 20})
    held(page, card).wait_for(state="detached")
    return card


def waiting_on(page):
    """What the page wants of its player, if anything."""
    return page.evaluate(
        "(wanted) => Object.keys(wanted).find((name) => document.querySelector(wanted[name]))",
        {"result": RESULT, "sheet": SHEET, "bid": ".sp-bids", "card": PLAYABLE},
    )


def answer(page, wanted):
    if wanted == "sheet":
        page.locator(f"{SHEET} .dialog-actions button").click()
    elif wanted == "bid":
        bid(page)
    elif wanted == "card":
        play(page)


def play_until(pages, goal="result"):
    """Takes everyone's turns until every page shows the goal: a sheet or the result."""
    pages = list(pages)
    while pages:
        if len(pages) == 1:
            expect(pages[0].locator(f"{ASKED}, dialog").first).to_be_visible()
        for page in list(pages):
            wanted = waiting_on(page)
            if wanted == goal:
                pages.remove(page)
            else:
                answer(page, wanted)
