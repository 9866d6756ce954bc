import json
import re
from random import Random

from playwright.sync_api import expect

from cardhall.spades import Game, write_record
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.coach import (
    BLUNDER,
    COLD_START_S,
    SEAT,
    played_out,
    record_text,
    review_hand,
    reviewed_import,
    upload,
)
from tests.support.spades_table import held


def choose_file(page, text):
    file = {"name": "<i>game.json", "mimeType": "application/json", "buffer": text.encode("utf-8-sig")}
    page.locator("input[type=file]").set_input_files(file)


def test_a_puzzle_is_missed_by_touch_and_explained(server, visit):
    wes = server.guest()
    reviewed_import(wes)
    page = visit("/coach", token=wes.token, size=PHONE, language="ko")
    assert_accessible(page)
    page.get_by_role("link", name="퍼즐 풀기").click()
    held(page, "2H").tap(position={"x": 14, "y": 20})
    expect(page.locator(".coach-caption")).to_contain_text(
        re.compile("오답.*파트너의 닐을 커버하지 못합니다")
    )
    expect(page.get_by_role("button", name="다음")).to_be_in_viewport()
    assert_fits(page)
    assert_accessible(page)
    page.get_by_role("link", name="게임에서 보기").click()
    expect(page).to_have_url(re.compile(f"hand=1&move={BLUNDER + 1}"))
    expect(page.locator(".coach-caption")).to_contain_text("큰 실수")


def test_a_wrong_bid_is_told_its_own_figures(server, visit):
    wes, record = server.guest(), json.loads(record_text())
    record["hands"][0]["bids"][SEAT] = 13
    game = upload(wes, json.dumps(record))["id"]
    review_hand(wes, game, 1)
    while (puzzle := wes.get("/api/coach/puzzles")["puzzle"])["step"] != SEAT:
        wes.post(f"/api/coach/puzzles/{game}/1/{puzzle['step']}", move=None)
    page = visit("/coach/puzzles", token=wes.token)
    page.locator('.sp-bids [data-move="11"]').click()
    page.locator(".sp-confirm button").click()
    expect(page.locator(".coach-caption")).to_contain_text("Not quite", timeout=COLD_START_S * 1000)
    expect(page.locator(".coach-caption")).to_contain_text(re.compile(r"\b\d% of the time if you bid 11,"))


def test_puzzles_are_solved_by_keyboard_until_none_is_due(server, visit):
    wes = server.guest()
    reviewed_import(wes)
    due = wes.get("/api/coach/puzzles")["due"]
    page = visit("/coach/puzzles", token=wes.token)
    expect(held(page, "2H")).to_be_focused()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(".coach-caption")).to_contain_text("Solved")
    for _ in range(due - 1):
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Show me").click()
        expect(page.locator(".coach-caption")).to_contain_text("The answer")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Nothing is due")).to_be_visible()
    page.get_by_role("button", name="Practise anyway").click()
    expect(page.locator(".coach-caption")).to_contain_text("Find the best card")


def test_statistics_gain_the_points_lost_once_games_are_reviewed(server, visit):
    wes = server.guest()
    page = visit("/coach/stats", token=wes.token, size=PHONE)
    expect(page.get_by_role("heading", name="Nothing to count yet")).to_be_visible()
    upload(wes, record_text(2))
    upload(wes, json.dumps(write_record(played_out(Game().deal_shuffled(Random(9))))))
    page.reload()
    lost = page.locator('[data-measure="lost_in_play"]')
    expect(lost).to_contain_text("–")
    expect(page.locator("main")).to_contain_text("Over 2 games and 3 hands")

    page.get_by_role("button", name="Review now").click()
    expect(page.get_by_role("button", name="Review now")).to_be_hidden(timeout=COLD_START_S * 1000)
    lost.click()
    assert float(lost.locator("b").inner_text()) > 0
    expect(page.locator(".chart")).to_have_accessible_name(re.compile("^Play loss per hand over time"))
    assert_fits(page)
    assert_accessible(page)


def test_a_broken_record_is_explained_and_the_mended_one_is_imported(visit):
    record = json.loads(record_text(2)) | {"players": ["Nora", "<img src=x>", "Sam", "Wes"]}
    mended = json.dumps(record)
    record["hands"][1]["plays"][9] = "1X"
    page = visit("/coach/import", size=PHONE)
    choose_file(page, json.dumps(record))
    expect(page.locator(".coach-read")).to_contain_text(re.compile("<i>game.json.*Hand 2, trick 3: .*1X"))
    choose_file(page, " " * 300_000)
    expect(page.locator(".coach-read")).to_contain_text("larger than the limit of 256 KB")

    choose_file(page, mended)
    page.get_by_role("radio", name="Wes with <img src=x>").check()
    assert_fits(page)
    assert_accessible(page)
    page.get_by_role("button", name="Review this game").click()
    expect(page.locator(".sp-seat.north")).to_contain_text("<img src=x>")

    page.get_by_role("link", name="Back to the coach").click()
    page.get_by_role("button", name="Delete this imported game").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_role("link", name="Import a record")).to_be_visible()
