"""`render` brings a screen up to date with each build, and leaves alone what the player is doing there."""

import pytest
from playwright.sync_api import expect

import cardhall.spades  # noqa: F401 (it adds its catalogues)
from cardhall.i18n import text
from tests.i18n.test_catalogues import PARTICLES

SCREEN = """async () => {
    const { h, render } = await importModule("web/core/dom.js");
    const { button, choice, field, form, submitButton } = await importModule("web/ui/controls.js");
    const { Refusal } = await importModule("web/core/api.js");
    const host = document.querySelector("#page").appendChild(h("div", { id: "host" }));
    const held = h("textarea", { "aria-label": "Held" });
    const refuse = (sent) => Promise.reject(new Refusal("no", `Not ${sent.who.value}`, 400));
    const sizes = ["Small", "Large"].map((value) => ({ value, label: value }));
    self.pressed = [];
    self.draw = ({ score = 0, warning, rows = ["a", "b"], size = "Small", who, scoring = true } = {}) =>
        void render(host, () => [
            warning && h("p", {}, warning),
            h("p", { role: "status" }, "Your turn"),
            h("p", { id: "score", class: score > 9 && "good", vars: { score } }, `Score ${score}`),
            h("button", { onclick: scoring && (() => pressed.push(score)) }, "Press"),
            rows.map((row) => button(`Row ${row}`, () => pressed.push(row), { "data-key": row })),
            choice("Size", sizes, size, () => {}),
            form(refuse, field("Who", h("input", { name: "who", value: who })), submitButton("Send")),
            h("details", {}, h("summary", {}, "More"), h("span", { class: "spinner" })),
            h("div", {}, held),
        ]);
    draw();
}"""

UNRELATED = "draw({ score: 5, warning: 'Hurry' })"


@pytest.fixture
def page(visit):
    page = visit("/no/such/page")
    page.evaluate(SCREEN)
    return page


def test_text_attributes_and_controls_follow_the_latest_build(page):
    page.get_by_label("Who").fill("typed")
    page.evaluate("draw({ score: 10, size: 'Large', who: 'Ann' })")
    score = page.locator("#score")
    assert (score.inner_text(), score.get_attribute("class")) == ("Score 10", "good")
    assert score.evaluate("(score) => getComputedStyle(score).getPropertyValue('--score')") == "10"
    assert page.get_by_role("radio", name="Large").is_checked()
    assert page.get_by_label("Who").input_value() == "Ann"
    page.evaluate("draw({ score: 1 })")
    assert (score.inner_text(), score.get_attribute("class")) == ("Score 1", None)


def test_a_kept_node_calls_only_the_latest_builds_handler(page):
    press = page.get_by_role("button", name="Press").element_handle()
    page.evaluate("draw({ score: 7 })")
    press.click()
    page.evaluate("draw({ score: 8, scoring: false })")
    press.click()
    assert page.evaluate("pressed") == [7]


def test_an_unrelated_update_leaves_what_the_player_is_doing(page):
    page.get_by_role("radio", name="Large").check()
    page.get_by_text("More").click()
    page.get_by_label("Who").press_sequentially("An")
    spinning = page.locator("#host .spinner").evaluate_handle("(spinner) => spinner.getAnimations()[0]")
    page.evaluate(UNRELATED)
    page.keyboard.type("n")
    assert page.get_by_label("Who").input_value() == "Ann"
    assert page.get_by_role("radio", name="Large").is_checked()
    assert page.locator("#host details").get_attribute("open") is not None
    assert spinning.evaluate("(motion) => motion.playState") == "running"


def test_a_node_made_outside_the_build_never_leaves_the_page(page):
    held = page.get_by_label("Held")
    held.fill("line\n" * 40)
    held.evaluate("(held) => { held.scrollTop = 100; held.onblur = () => pressed.push('blur'); }")
    page.evaluate(UNRELATED)
    assert held.evaluate("(held) => [held.scrollTop, document.activeElement === held]") == [100, True]
    assert page.evaluate("pressed") == []


def test_the_focus_stays_with_a_keyed_row_wherever_it_moves(page):
    page.get_by_role("button", name="Row b").focus()
    for rows in (["new", "a", "b"], ["b", "a"]):
        page.evaluate("(rows) => draw({ rows })", rows)
        page.keyboard.press("Enter")
    assert page.evaluate("pressed") == ["b", "b"]


def test_a_live_region_that_says_the_same_is_not_touched(page):
    touched = page.evaluate(
        f"""() => {{
            const observer = new MutationObserver(() => {{}});
            const region = document.querySelector("#host [role=status]");
            const everything = {{ subtree: true, childList: true, characterData: true, attributes: true }};
            observer.observe(region, everything);
            {UNRELATED};
            return [observer.takeRecords().length, region.isConnected];
        }}"""
    )
    assert touched == [0, True]


def test_a_form_sends_what_is_on_the_page_and_keeps_its_refusal(page):
    page.evaluate("draw()")
    page.get_by_label("Who").fill("Bob")
    page.get_by_role("button", name="Send").click()
    expect(page.locator("#host .fault")).to_have_text("Not Bob")
    page.evaluate(UNRELATED)
    assert page.locator("#host .fault").inner_text() == "Not Bob"


def test_the_browser_chooses_korean_particles_as_the_server_does(visit):
    fill = "async (card) => (await importModule('web/core/i18n.js')).t('why.last_card', { card })"
    page = visit("/", language="ko")
    for card in PARTICLES:
        assert page.evaluate(fill, card) == text("ko", "why.last_card", card=card)
