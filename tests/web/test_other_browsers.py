"""A short run through both games and the coach in Firefox and WebKit. `make test-browsers` runs it."""

import httpx
import pytest

from tests.support import other_browsers
from tests.support.offline import built_site
from tests.support.proxies import caddy, nginx
from tests.support.server import Server, wait_for
from tests.support.spades_table import PLAYABLE, RESULT, SHEET

pytestmark = pytest.mark.browsers

CONFIRM_ANYWAY = "dialog[open] .dialog-actions .button:first-child"
KEPT = "return document.body.textContent.includes('It plays with no connection')"
BURST_ANSWER = '.burst-answers .button[aria-disabled="false"]'


@pytest.fixture(scope="module", params=["firefox", "webkit"])
def program(request, tmp_path_factory):
    with getattr(other_browsers, request.param)(tmp_path_factory.mktemp(request.param)) as window:
        yield window


def open_for_one_hand(program, url):
    program.open(url)
    kept = {"settings": {"pace": "instant", "sound": True}, "spades.table": {"rules": {"max_hands": 1}}}
    program.run(
        "for (const name in kept) localStorage.setItem(`cardhall.1.${name}`, JSON.stringify(kept[name]))",
        kept=kept,
    )
    program.open(url)


@pytest.fixture
def window(program, server):
    open_for_one_hand(program, server.url)
    yield program
    assert program.run("return faults") == []


def play_spades(window):
    window.click(".home-game:first-child .button.primary")
    while (shown := window.first_of(RESULT, SHEET, ".sp-bids", PLAYABLE)) != RESULT:
        if shown == ".sp-bids":
            window.click('.sp-bids input[value="3"]')
            window.click(".sp-confirm button")
            window.first_of(PLAYABLE)
        elif shown == SHEET:
            window.click(f"{SHEET} .dialog-actions button")
            window.first_of(RESULT)
        else:
            count = "return document.querySelectorAll('.sp-hand [data-move]').length"
            held = window.run(count)
            window.click(PLAYABLE)
            window.until(f"{count} < held", held=held)


def test_a_game_of_spades_is_played_and_reviewed(window):
    play_spades(window)
    window.click(f'{RESULT} a[href^="/coach/review/"]')
    window.first_of(".coach-graph")


def test_a_game_of_do_not_burst_is_played(window):
    window.click(".home-game:nth-child(2) .button.primary")
    while window.first_of(".burst-results", BURST_ANSWER) == BURST_ANSWER:
        window.click(f"{BURST_ANSWER}, .burst-results h2, {CONFIRM_ANYWAY}")
    assert window.run("return document.querySelectorAll('.burst-results tbody tr').length") == 3


def test_the_offline_app_plays_after_its_stock_nginx_has_gone(program, tmp_path_factory):
    with nginx(tmp_path_factory.mktemp("nginx"), built_site(tmp_path_factory)) as url:
        # This reloads the page just as the files start to be saved.
        open_for_one_hand(program, url)
        program.until(KEPT)
    program.open(url)
    play_spades(program)
    assert program.run("return faults") == []


def test_a_hall_behind_caddy_goes_down_and_comes_back(program, tmp_path, tmp_path_factory):
    with (
        Server(tmp_path, offline=str(built_site(tmp_path_factory))) as server,
        caddy(tmp_path, [server]) as port,
    ):
        url = f"http://127.0.0.1:{port}"
        open_for_one_hand(program, f"{url}/device")
        program.click("main .button.primary")
        program.until(KEPT)
        program.run("await navigator.serviceWorker.ready")
        server.kill()
        program.navigate(url)
        program.click('[data-language="en"] a:not([hidden])')
        wait_for(lambda: program.evaluate("JSON.stringify(location.pathname)") == '"/offline/"')
        program.open(f"{url}/offline/")
        play_spades(program)
        server.start()
        wait_for(lambda: httpx.get(f"{url}/healthz", trust_env=False, timeout=30).is_success, every=0.5)
        program.open(f"{url}/profile")
        program.first_of("main .listing li")


@pytest.mark.parametrize("gap_ms", [10, 30, 60])
def test_two_quick_taps_on_a_link_open_its_page(window, gap_ms):
    window.run(
        """
        const link = document.querySelector('nav a[href="/coach"]');
        link.click();
        await new Promise((next) => setTimeout(next, gap));
        document.querySelector('nav a[href="/coach"]').click();""",
        gap=gap_ms,
    )
    window.first_of('#page[aria-busy="false"]')
    assert window.run("return document.querySelector('h1').textContent") == "Coach"
