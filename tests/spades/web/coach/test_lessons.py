import re

from playwright.sync_api import expect

from cardhall.spades.coach.lessons import lessons_of
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.spades_table import held


def answer(page, card):
    held(page, card).tap(position={"x": 14, "y": 20})


def test_a_newcomer_takes_a_course_from_its_idea_to_an_example(visit):
    first, second = lessons_of("nil_cover")[:2]
    page = visit("/coach", size=PHONE)
    page.get_by_role("link", name="Take a lesson").click()
    assert_accessible(page)
    page.get_by_role("link", name="Covering a nil").click()
    expect(page.locator(".coach-idea")).to_contain_text("When their card is winning, beat it")
    assert_fits(page)
    page.get_by_role("link", name="Start").click()

    answer(page, first["hint"]["best"])
    expect(page.locator(".coach-caption")).to_contain_text("Solved")
    expect(page.locator(".coach-bar .tag")).to_contain_text(re.compile(r"1,0\d\d \(\+\d+\)"))
    page.get_by_role("button", name="Next", exact=True).click()
    expect(page.locator(".coach-caption")).to_contain_text("Lesson 2 of")
    answer(page, second["example"]["lines"][0]["move"])
    expect(page.locator(".coach-caption")).to_contain_text(re.compile("Not quite.*partner's nil"))
    assert_accessible(page)
    page.locator(".coach-options tbody:has-text('Tempting') button").click()
    page.get_by_role("button", name="Next trick").click()
    expect(page.locator(".coach-layout .takes")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".coach-caption")).to_contain_text("Not quite")
    page.locator(".coach-options tbody:has-text('Tempting') button").click()
    page.keyboard.press("Escape")
    page.wait_for_function("() => !history.state")

    page.get_by_role("link", name="Back to the course").click()
    expect(page.get_by_role("link", name="Lesson 2, missed")).to_be_visible()
    expect(page.locator("main")).to_contain_text(re.compile(r"1 of \d+ solved"))
    assert_accessible(page)
    page.get_by_role("link", name="Lessons", exact=True).click()
    page.get_by_role("button", name="Clear my progress").click()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.locator(".coach-rating b")).to_have_text("1,000")
