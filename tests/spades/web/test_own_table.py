"""How the hand is laid out, and what a player may change about their table."""

import re
from collections import defaultdict
from itertools import pairwise, product

import pytest
from playwright.sync_api import expect

from cardhall.spades import Standing
from tests.support.browser import PHONE, assert_accessible, assert_fits, press
from tests.support.server import seat_friends
from tests.support.spades_table import (
    ALL_SPADES,
    ASKED,
    MIXED_HAND,
    RESULT,
    SHEET,
    hand_of,
    held,
    play,
    position,
)

LAY_EACH = """async ([table_id, hands]) => {
    const [{ SpadesTable }, { allRules }, { api }] = await Promise.all(
        ["spades/web/widget.js", "spades/web/presets.js", "web/core/api.js"].map(importModule));
    const { view, rules } = await api("GET /api/tables/{table_id}", { table_id });
    const widget = new SpadesTable();
    document.querySelector(".sp-table").replaceWith(widget.element);
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    const players = [..."NESW"].map((name) => ({ name }));
    return hands.map((hand) => {
        widget.draw({ view: { ...view, hand }, rules: allRules(rules), players });
        return [...document.querySelectorAll(".sp-held")].map((card) => {
            const { left, right, top } = card.getBoundingClientRect();
            return [card.dataset.move, left, right, top];
        });
    });
}"""


@pytest.mark.parametrize(("width", "row_holds"), [(320, 8), (360, 9), (390, 10)])
def test_every_shape_of_hand_keeps_its_suits_whole_and_takes_one_row_if_it_can(server, sit, width, row_holds):
    shapes = [shape for shape in product(range(14), repeat=4) if sum(shape) == 13]
    shapes += [shape for shape in product(range(4), repeat=4) if sum(shape)]
    hands = [
        [rank + suit for suit, n in zip("DCHS", s, strict=True) for rank in "23456789TJQKA"[:n]]
        for s in shapes
    ]
    ann = server.guest()
    table = ann.table(**position([MIXED_HAND]))
    page = sit(ann, table, size=(width, 700), motion=False)
    for hand, laid in zip(hands, page.evaluate(LAY_EACH, [table, hands]), strict=True):
        assert sorted(card for card, *_ in laid) == sorted(hand)
        rows = defaultdict(list)
        for card, left, right, top in laid:
            assert left >= 8 and right <= width - 8, hand
            rows[round(top)].append((left, card))
        assert len(rows) == (1 if len(hand) <= row_holds else 2), hand
        assert all(b - a >= 30 for row in rows.values() for (a, _), (b, _) in pairwise(row)), hand
        for suit in "DCHS":
            lies_in = sum(any(card[1] == suit for _, card in row) for row in rows.values())
            assert lies_in <= 1 or sum(card[1] == suit for card in hand) > row_holds, hand


def test_the_hand_is_sorted_as_the_player_wishes_at_once(server, sit):
    ann = server.guest()
    page = sit(ann, ann.table(**position([MIXED_HAND])))
    press(page, "Settings")
    page.get_by_role("switch", name="High cards on the left").check()
    assert hand_of(page)[:4] == ["TD", "9D", "2D", "KC"]
    page.get_by_role("switch", name="Trumps on the left").check()
    assert hand_of(page) == MIXED_HAND.split()[::-1]


def test_a_forced_card_plays_itself_but_not_once_it_is_taken_back(server, sit):
    ann = server.guest()
    table = ann.table(**position(["AH " + ALL_SPADES[:-3], "AS"]))
    page = sit(ann, table, playForced=True)
    expect(held(page, "AH")).to_have_count(0)
    expect(page.locator(ASKED)).to_be_visible()
    press(page, "Undo")
    expect(held(page, "AH")).to_be_focused()
    assert "AH" in ann.my_turn(table)["view"]["hand"]
    play(page, "AH")


def test_every_felt_and_back_is_accessible_and_is_remembered(server, sit):
    ann = server.guest("Ann")
    page = sit(ann, ann.table(**position([MIXED_HAND])), size=PHONE, largeIndex=True, fourColour=True)
    looks = set()
    for felt, back in [("Blue", "Waves"), ("Wine", "Rays"), ("Slate", "Blossom"), ("Green", "Lattice")]:
        press(page, "Settings")
        page.get_by_role("radio", name=felt).check()
        page.get_by_role("radio", name=back).check()
        if not looks:
            assert_accessible(page)
            assert_fits(page)
            page.reload()
        page.keyboard.press("Escape")
        for shown in (".table-page", ".west .card.back"):
            looks.add(page.locator(shown).first.evaluate("(one) => getComputedStyle(one).backgroundImage"))
        assert_accessible(page)
    assert len(looks) == 8
    expect(held(page, "AS").locator(".large")).to_be_visible()
    expect(held(page, "AS").locator(".usual")).to_be_hidden()


def test_others_see_an_avatar_at_once_and_a_guest_is_marked_in_their_own_language(server, sit):
    ann, stranger = server.guest("Ann"), server.guest()
    table = seat_friends([ann, stranger], **position([MIXED_HAND]))
    theirs = sit(stranger, table, language="ko")
    expect(theirs.locator('[data-seat="0"] .guest-tag')).to_have_text("손님")
    expect(theirs.locator('[data-seat="1"] .sp-name')).to_have_text(re.compile(r"^손님 \d{4}$"))
    expect(theirs.locator('[data-seat="0"] .avatar')).to_have_text("A")
    page = sit(ann, table)
    press(page, "Settings")
    page.get_by_role("radio", name="Owl").check()
    expect(theirs.locator('[data-seat="0"] .avatar svg')).to_be_visible()
    assert ann.get("/api/me")["avatar"] == "owl"


def test_each_level_has_a_face_of_its_own(visit):
    faces = visit("/").evaluate(
        """async () => {
            const [{ avatar }, { hall }] = await Promise.all(
                ["web/ui/avatar.js", "web/core/session.js"].map(importModule));
            return [...hall.games.spades.levels, ...hall.games.burst.levels].map(
                (bot) => avatar("Bot", { bot }).innerHTML);
        }"""
    )
    assert len(set(faces)) == len(faces) == 9


def test_a_sheet_leads_to_its_review_and_the_result_leads_with_the_games(server, sit):
    ann = server.guest()
    table = ann.table(**position([ALL_SPADES], bids=(10, 2, 3, 2), start=Standing(scores=(400, 0))))
    page = sit(ann, table, size=PHONE)
    press(page, "Play out the rest")
    link = page.locator(SHEET).get_by_role("link", name="Review this hand")
    expect(link).to_have_attribute("href", f"/coach/review/{table}?hand=1")
    press(page, "See the result")
    expect(page.locator(RESULT).get_by_role("link", name="Review this game")).to_be_in_viewport(ratio=1)
