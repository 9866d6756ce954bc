"""Choosing the rules and the bots, and reading how to play under them."""

import json
from dataclasses import fields

from playwright.sync_api import expect

from cardhall.spades import PRESETS, Rules
from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.server import Server
from tests.support.spades_table import ALL_SPADES, RESULT, SHEET, bid, deal

CHOSEN = ".sp-rules .tag"


def bots_at(person, page):
    page.locator(".sp-team.us").wait_for()
    return [seat["bot"] for seat in person.look(page.url.split("/")[-1])["seats"][1:]]


def test_only_options_that_fit_together_are_offered_and_a_choice_comes_back_when_it_fits_again(visit):
    page = visit("/spades/new", size=PHONE)
    expect(page.locator(".sp-rules .tiles label")).to_have_count(len(PRESETS))
    page.get_by_role("radio", name="Street Jokers").check()
    expect(page.locator(CHOSEN).filter(has_text="Blind")).to_have_text("Blind 6 when 100 behind")
    page.get_by_text("Change any rule").click()
    expect(page.get_by_label("Nil is worth", exact=True)).to_be_hidden()
    assert_fits(page)
    assert_accessible(page)

    page.get_by_label("Kind of bidding").select_option("suicide")
    expect(page.get_by_label("Blind contract", exact=True)).to_be_hidden()
    expect(page.locator(CHOSEN)).to_have_text(["Joker-joker-deuce-deuce", "Suicide", "To 500", "Ten for 200"])
    page.get_by_label("Players", exact=True).select_option("3")
    expect(page.get_by_label("Kind of bidding")).to_have_value("free")
    expect(page.get_by_label("Partner's level")).to_be_hidden()
    page.get_by_label("Players", exact=True).select_option("4")
    page.get_by_label("Kind of bidding").select_option("free")
    expect(page.get_by_role("radio", name="Street Jokers")).to_be_checked()


def test_whatever_is_wanted_the_form_gives_rules_that_the_server_takes_and_both_languages_can_say(visit):
    for language in ("en", "ko"):
        tried = visit("/spades/new", language=language).evaluate(
            """async () => {
                const { fitted, options, presets } = await importModule("spades/web/presets.js");
                const { rulePhrases } = await importModule("spades/web/summary.js");
                const { page } = await importModule("spades/web/howto.js");
                let seed = 1;
                const pick = (values) => values[(seed = (seed * 48271) % 2147483647) % values.length];
                const anyValue = ({ choices, entries, least, most, default: usual }) =>
                    entries
                        ? (entries.length > 2 ? [] : entries).filter(() => pick([true, false]))
                        : pick(choices ?? (least === undefined ? [true, false] : [usual, least, most]));
                const any = () =>
                    Object.fromEntries(Object.entries(options).map(([key, it]) => [key, anyValue(it)]));
                const wanted = [...Object.values(presets), ...Array.from({ length: 40 }, any)];
                return wanted.map(fitted).map((rules) => {
                    const query = new URLSearchParams({ rules: JSON.stringify(rules) });
                    return [rules, rulePhrases(rules).join() + page({ query }).content.textContent];
                });
            }"""
        )
        assert [Rules(**rules) for rules, _ in tried][: len(PRESETS)] == list(PRESETS.values())
        assert [words for _, words in tried if "undefined" in words or "NaN" in words] == []


def test_a_change_of_language_keeps_the_form(visit):
    page = visit("/spades/new")
    page.get_by_role("radio", name="Pagat").check()
    page.get_by_role("radio", name="Beginner").check()
    page.get_by_text("Change any rule").click()
    page.get_by_label("Winning score").fill("350")
    page.get_by_role("button", name="Settings").click()
    page.get_by_role("radio", name="한국어").click()
    expect(page.get_by_label("목표 점수")).to_have_value("350")
    page.keyboard.press("Escape")
    expect(page.get_by_role("radio", name="입문")).to_be_checked()
    expect(page.locator(CHOSEN)).to_have_text(
        ["350점까지", "실패한 닐의 트릭은 백", "100점 뒤지면 블라인드 닐 200점", "블라인드 닐 2장 교환"]
    )


def test_how_to_play_is_about_the_tables_own_rules(server, sit):
    ann = server.guest()
    page = sit(ann, ann.table(rules="street"), size=PHONE)
    page.get_by_role("button", name="This table").click()
    page.goto(page.get_by_role("link", name="How to play").get_attribute("href"))
    steps = page.locator(".howto-step")
    expect(steps.nth(1)).to_contain_text("big joker, little joker, 2 of diamonds, 2 of spades")
    expect(steps.last).to_contain_text("100 or more behind")
    expect(page.get_by_role("heading", name="Nil")).to_have_count(0)
    assert_fits(page)
    assert_accessible(page)

    page.get_by_label("House rules").select_option("three")
    page.reload()
    expect(steps.first).to_contain_text("17 cards")
    expect(page.locator(".howto-body")).not_to_contain_text("your partner", ignore_case=True)
    page.goto('/spades/rules?rules={"pack":"tarot","target":"<b>","nil":50}')
    expect(steps.first).to_contain_text("reaches 500")
    expect(steps.last).to_contain_text("+50 if")


def test_the_rules_of_a_duplicate_game_name_no_target_and_no_bid_that_needs_a_side_to_be_behind(visit):
    page = visit("/spades/rules")
    phrases, path = page.evaluate(
        """async () => {
            const { describe, howTo } = await importModule("spades/web/screen.js");
            const rules = { target: 200, max_hands: 3, nil: 50, blind_nil: 200, blind_nil_exchange: 2 };
            return [describe(rules, true), howTo(rules, true)];
        }"""
    )
    assert phrases == ["Each hand from 0", "Nil 50"]
    page.goto(path)
    expect(page.locator(".howto-step").first).to_contain_text("A set number of hands")
    expect(page.locator(".howto-body")).not_to_contain_text("200")


def test_a_table_stored_with_one_level_opens_as_it_was(server, visit):
    ann = server.guest()
    page = visit("/", token=ann.token)
    stored = {"level": "beginner", "rules": {"target": 200, "losing_score": None, "blind_nil_behind": 50}}
    page.evaluate("(table) => (localStorage['cardhall.1.spades.table'] = table)", json.dumps(stored))
    page.reload()
    page.get_by_role("button", name="Play Spades").click()
    assert bots_at(ann, page) == ["beginner"] * 3
    expect(page.locator(".sp-history")).to_contain_text("To 200")


def test_a_newcomer_has_a_strong_partner_against_casual_and_is_offered_the_next_level(tmp_path, visit):
    with Server(tmp_path, deals=[deal(3, ALL_SPADES)]) as server:
        ann = server.guest()
        levels = ann.get("/api/hall")["games"]["spades"]["levels"]
        page = visit("/spades/new", server=server, token=ann.token)
        expect(page.get_by_role("group", name="Opponents' level").get_by_role("radio")).to_have_count(
            len(levels)
        )
        page.get_by_text("Change any rule").click()
        page.get_by_label("Most hands").fill("1")
        page.get_by_role("button", name="Deal the cards").click()
        assert bots_at(ann, page) == ["casual", "strong", "casual"]

        bid(page, 10)
        page.get_by_role("button", name="Play out the rest").click()
        page.locator(SHEET).get_by_role("button", name="See the result").click()
        page.locator(RESULT).get_by_role("button", name="Next level").click()
        expect(page.locator(".sp-bids")).to_be_visible()
        harder = levels[levels.index("casual") + 1]
        assert bots_at(ann, page) == [harder, "strong", harder]
        page.goto("/")
        expect(page.get_by_text(f"Against {harder.title()} bots")).to_be_visible()


def test_every_option_has_a_control(visit):
    controls = visit("/spades/scorepad").locator(".sp-options [name]")
    named = controls.evaluate_all("(all) => all.map((control) => control.name)")
    assert sorted(named) == sorted(option.name for option in fields(Rules))


def test_a_wrong_number_is_kept_and_flagged_and_no_field_hides_behind_the_button(visit):
    page = visit("/spades/new", size=PHONE)
    page.get_by_text("Change any rule").click()
    losing = page.get_by_label("Losing score")
    losing.fill("200")
    page.get_by_label("Winning score").fill("300")
    expect(losing).to_have_value("200")
    expect(losing).to_have_attribute("aria-invalid", "true")
    page.evaluate("() => scrollTo(0, 0)")
    page.get_by_role("button", name="Deal the cards").click()
    expect(losing).to_be_focused()
    page.wait_for_function(
        """() => {
            const { x, y, width, height } = document.activeElement.getBoundingClientRect();
            return document.elementFromPoint(x + width / 2, y + height - 2) === document.activeElement;
        }"""
    )


def test_a_pack_of_ones_own_is_made_even_and_dealt(server, visit):
    ann = server.guest()
    page = visit("/spades/new", token=ann.token, size=PHONE)
    page.get_by_text("Change any rule").click()
    page.get_by_text("Rarer rules").click()
    for card in ("BJ", "2H"):
        page.locator(f'[name="top_trumps"] [value="{card}"]').check()
    page.locator('[name="left_out"] [value="3D"]').check()
    expect(page.locator('[name="left_out"]')).to_contain_text("Leave out one card.")
    page.locator('[name="left_out"] [value="2C"]').uncheck()
    assert_fits(page)
    assert_accessible(page)
    page.get_by_role("button", name="Deal the cards").click()
    page.locator(".sp-team.us").wait_for()
    rules = ann.look(page.url.split("/")[-1])["rules"]
    assert (rules["top_trumps"], rules["left_out"]) == (["BJ", "2H"], ["3D"])


def test_the_front_page_names_the_rules_in_hand_and_explains_those(server, visit):
    ann = server.guest()
    ann.table(rules="tournament")
    page = visit("/", token=ann.token)
    stored = json.dumps({"rules": PRESETS["street"].to_json()})
    page.evaluate("(table) => (localStorage['cardhall.1.spades.table'] = table)", stored)
    page.reload()
    expect(page.get_by_role("link", name="Continue Spades")).to_contain_text("Tournament rules")
    page.get_by_role("link", name="How to play").first.click()
    expect(page.get_by_label("House rules")).to_have_value("street")


def test_no_two_presets_make_the_same_challenge(visit):
    page = visit("/challenges")
    page.get_by_role("link", name="New Spades challenge").click()
    expect(page.get_by_role("radio", name="Standard")).to_be_checked()
    expect(page.get_by_role("radio", name="Quick")).to_have_count(0)
