import re
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.support.browser import LANDSCAPE, PHONE, assert_accessible
from tests.support.burst import CONTEST, changed, track

# One round of three fours: the first two are safe and the third busts, whatever the shuffle.
FOURS = changed(rounds=1, add={}, deck=[4, 4, 4])
READY = '.burst-answers .primary[aria-disabled="false"]'
OUT_OF_SIGHT = """(parts) => parts.filter((part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const hit = (y) => document.elementFromPoint((left + right) / 2, y);
    return !part.contains(hit(top + 2)) || !part.contains(hit(bottom - 2));
}).map((part) => part.className)"""


def press(page, name):
    page.get_by_role("button", name=re.compile(f"^{name}"), disabled=False).click()


def pick(page, legend, label):
    page.get_by_role("group", name=legend, exact=True).locator("label").filter(
        has_text=re.compile(f"^{label}")
    ).click()


def box(page, name):
    return page.get_by_role("checkbox", name=name)


@pytest.fixture
def sit(visit, server):
    def at_a_new_table(seats, rules=FOURS, clock=None, **options):
        host = server.guest("Ann")
        table = host.table(seats, game="burst", rules=rules, clock=clock)
        return visit(f"/t/{table}", token=host.token, **options)

    return at_a_new_table


def test_a_whole_game_from_the_set_up_page_to_the_review(visit):
    page = visit("/burst/new", motion=False)
    assert_accessible(page)
    pick(page, "Ruleset", "Standard")
    press(page, "Start")
    table, over = page.locator(".burst-table"), page.locator(".burst-results")
    expect(page.locator(".burst-player")).to_have_count(3)
    while page.locator(READY).or_(over).wait_for() or not over.is_visible():
        if table.get_attribute("data-phase") == "go":
            press(page, "Go on" if int(page.locator(".burst-sum").inner_text()) < 5 else "Stop")
            continue
        while (open_boxes := page.locator('.burst-box:enabled[aria-checked="false"]')).count():
            open_boxes.last.click()
        press(page, "Confirm")
    expect(page.locator(".burst-written:not(:empty)")).to_have_count(7)
    ticked = page.locator('.burst-score [aria-checked="true"] .burst-gain').all_inner_texts()
    score = sum(int(gain.removeprefix("★")) for gain in ticked)
    assert score > 0
    expect(over.get_by_role("row").filter(has_text="Guest").get_by_role("cell").last).to_have_text(str(score))
    assert_accessible(page)
    press(page, "What each decision cost")
    expect(page.get_by_role("dialog").get_by_role("heading", level=3)).to_have_count(7)
    parts = [
        Decimal(part.replace("−", "-")) for part in page.locator(".burst-reckoning dd").all_inner_texts()
    ]
    costs = page.locator(".burst-decisions .costly > span").all_inner_texts()
    assert (parts[0], sum(parts[:3]), parts[3]) == (Decimal("54.33"), score, score)
    assert sum(Decimal(cost.replace("−", "-")) for cost in costs) == parts[1]
    assert_accessible(page)


def test_ticks_change_freely_until_confirmed_and_a_box_left_is_warned_of(sit):
    page = sit(["me"])
    press(page, "Show the odds")
    expect(page.locator(".burst-advice")).to_contain_text("Bust risk 0%. Best: Go on")
    press(page, "Go on")
    expect(page.locator(".burst-advice")).to_contain_text("Bust risk 100%. Best: Stop")
    press(page, "Stop")
    box(page, "Steady, box 2").click()
    expect(box(page, "Steady, box 1")).to_be_checked()
    expect(box(page, "Cushion, box 1")).to_be_disabled()
    box(page, "Steady, box 2").click()
    press(page, "Confirm")
    expect(page.get_by_role("dialog")).to_contain_text(
        "4 points left, enough for a box on: Cushion and Steady"
    )
    press(page, "Keep choosing")
    expect(box(page, "Steady, box 1")).to_be_checked()
    press(page, "Confirm")
    press(page, "Confirm anyway")
    expect(page.get_by_role("heading", name="5 short of 9")).to_be_visible()


def test_a_double_click_answers_one_question_and_a_reload_returns_to_the_next(sit):
    page = sit(["me"])
    page.locator(READY).dblclick(delay=150)
    expect(page.locator(".burst-sum")).to_have_text("8")
    page.reload()
    expect(page.locator(READY)).to_contain_text("Go on")
    expect(page.locator(".burst-sum")).to_have_text("8")


def test_the_keyboard_alone_plays_and_a_screen_reader_hears_it(sit):
    page = sit(["me", "cautious"])
    go_on = page.locator(READY)
    go_on.wait_for()
    for _ in range(20):
        if go_on.evaluate("(button) => button === document.activeElement"):
            break
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("Card 4. The total is 8.")
    expect(go_on).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("Ann: Bust at 12, earning 3.")
    expect(box(page, "Cushion, box 1: costs 3, bust points +2")).to_be_focused()
    for key in ("Space", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("heading", name="wins")).to_be_focused()


@pytest.mark.parametrize(("size", "language", "go_on"), [(PHONE, "ko", "계속"), (LANDSCAPE, "en", "Go on")])
def test_the_whole_table_is_in_sight_on_a_phone_and_on_larger_screens(sit, size, language, go_on):
    page = sit(["me", "sharp", "bold"], changed(deck=[4, 4, 4]), size=size, language=language, motion=False)
    page.get_by_role("button", name=go_on, disabled=False).tap()
    expect(page.locator(".burst-flip")).to_have_count(2)
    assert_accessible(page)
    parts = page.locator(".burst-player, .burst-flip, .burst-left li, .burst-box, .burst-answers button")
    for scale in (1, 1.3, 1.75, 2.2):
        page.set_viewport_size({"width": round(size[0] * scale), "height": round(size[1] * scale)})
        assert parts.evaluate_all(OUT_OF_SIGHT) == [], scale
        assert page.locator(".burst-flip").first.bounding_box()["height"] > 60


def test_one_device_is_passed_round_and_keeps_each_choice_secret(sit):
    page = sit(["me", "me"], size=PHONE)
    first = page.locator(".burst-player").first
    for answer, number in (("Stop", 1), ("Stop", 2)):
        expect(first).not_to_contain_text("Stop at")
        press(page, f"I am Player {number}")
        press(page, answer)
    press(page, "I am Player 1")
    box(page, "Steady, box 1").click()
    press(page, "Confirm")
    expect(page.locator(".burst-prompt")).to_have_text("Pass the device to Player 2.")
    first.click()
    expect(page.get_by_role("dialog").get_by_role("checkbox")).to_have_count(16)
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(0)
    page.keyboard.press("Escape")
    press(page, "I am Player 2")
    box(page, "Cushion, box 1").click()
    press(page, "Confirm")
    expect(page.get_by_role("heading", name="Player 1 wins")).to_be_visible()


def test_contest_at_one_device_with_names_a_bot_chosen_roles_and_insurance(visit):
    page = visit("/burst/new", size=PHONE, motion=False)
    for legend, label in [
        ("Ruleset", "Contest"),
        ("Who is playing?", "One device"),
        ("People", "2"),
        ("Bots as well", "1"),
        ("Roles", "Chosen"),
    ]:
        pick(page, legend, label)
    page.get_by_label("Name of player 1").fill("Mom")
    page.get_by_label("Name of player 2").fill("Jun")
    assert_accessible(page)
    press(page, "Start")
    table, prompt, over = (page.locator(f".burst-{part}") for part in ("table", "prompt", "results"))
    for name, role in (("Mom", "Mender"), ("Jun", "Clown")):
        expect(prompt).to_have_text(f"{name}: Choose your role.")
        press(page, role)
        assert_accessible(page)
        press(page, "Confirm")

    # Mom never stops, so she must bust on the first round's cards, and not on the first of them.
    tokens = CONTEST.roles[1].insurance
    while page.locator(READY).or_(over).wait_for() or not over.is_visible():
        words, phase = prompt.inner_text(), table.get_attribute("data-phase")
        if words.startswith("Pass the device"):
            press(page, "I am")
        elif phase == "go":
            press(page, "Go on" if words.startswith("Mom") and tokens else "Stop")
        elif phase == "insure":
            expect(page.locator(".burst-sheet-head .burst-insurance dd")).to_have_text(str(tokens))
            press(page, "Use a token")
            tokens -= 1
        else:
            while (
                open_boxes := page.locator('.burst-score .burst-box:enabled[aria-checked="false"]')
            ).count():
                open_boxes.last.click()
            warned = page.locator('.burst-box:enabled[aria-checked="false"]').count()
            press(page, "Confirm")
            if warned:
                press(page, "Confirm anyway")
    assert tokens < CONTEST.roles[1].insurance
    expect(over.get_by_role("row")).to_have_count(4)
    expect(over).to_contain_text("Mom Mender")
    page.locator(".burst-player").first.click()
    expect(page.get_by_role("dialog").locator(".burst-rounds li").first).to_contain_text("Saved by a token.")


@pytest.mark.parametrize("rules", [changed(), CONTEST.to_json()], ids=["standard", "contest"])
def test_on_a_short_phone_every_box_and_what_its_circle_means_are_in_sight_while_buying(sit, rules):
    page = sit(["me", "sharp", "bold"], rules, size=(375, 553), motion=False)
    press(page, "Stop")
    expect(page.locator(".burst-key")).to_contain_text(
        "The black circle is a box’s cost.", use_inner_text=True
    )
    expect(page.locator(".burst-key")).to_be_visible()
    assert page.locator(".burst-box, .burst-key, .burst-answers button").evaluate_all(OUT_OF_SIGHT) == []


def test_the_clock_stays_off_the_round(sit, visit):
    host = sit(["me", "open"], clock=120, size=(390, 720))
    visit(host.url).get_by_role("button", name="Sit").click()
    clock = host.locator(".seat-clock").first
    expect(clock).to_be_visible()
    assert (
        sum(clock.bounding_box()[key] for key in ("y", "height"))
        <= host.locator(".burst-round-title").bounding_box()["y"]
    )


def test_how_to_play_at_a_table_gives_that_tables_numbers(sit):
    page = sit(["me"], FOURS | {"limit": 11, "bust_points": 7, "exact_bonus": 5})
    page.get_by_role("button", name="This table").click()
    page.goto(page.get_by_role("link", name="How to play").get_attribute("href"))
    for words in (
        "starts as 4, 4, 4",
        "your limit at 11",
        "which start at 7",
        "exactly your limit earns 5 more",
    ):
        expect(page.get_by_role("main")).to_contain_text(words)


def test_a_friend_joins_by_link_and_names_stay_text(sit, visit):
    name = "<img src=x>"
    host = sit(["me", "open"], FOURS | {"name": name, "tracks": [track("score", (4, 5), name=name)]})
    friend = visit(host.url, language="ko", size=PHONE)
    friend.get_by_role("button", name="앉기").click()
    press(host, "Stop")
    expect(friend.locator(".burst-player").first).to_contain_text("선택함")
    press(friend, "계속")
    expect(friend.locator(".burst-player").first).to_contain_text("4에서 멈춤")
    press(friend, "계속")
    expect(host.locator(".burst-player").last).to_contain_text("Bust")
    press(friend, "확정")
    box(host, f"{name}, box 1").click()
    press(host, "Confirm")
    expect(host.get_by_role("heading", name="You win!")).to_be_visible()
    expect(friend.get_by_role("heading", name="Ann 승리")).to_be_visible()
    expect(friend.locator(".burst-track b")).to_have_text(name)


def test_eight_players_on_a_phone_need_no_tiny_text(sit):
    page = sit(["me", *["bold"] * 7], size=PHONE)
    expect(page.locator(".burst-player")).to_have_count(8)
    sizes = page.locator(
        ":is(.burst-player, .burst-player *, .burst-arena *):visible:not(svg, svg *)"
    ).evaluate_all(
        """(all) => all
            .filter((one) => [...one.childNodes].some((node) => node.data?.trim()))
            .map((one) => [parseFloat(getComputedStyle(one).fontSize), one.className])"""
    )
    assert min(sizes)[0] >= 12, min(sizes)
