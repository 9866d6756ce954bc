"""Clubs and tournaments, as their organisers and players meet them."""

import re
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits, confirm, press
from tests.support.burst import changed
from tests.support.burst_table import play_burst
from tests.support.server import Server, play_on
from tests.support.spades_table import play_until
from tests.support.tournaments import arrive, make, once, play, undecided


def path_of(page):
    return "/api/tournaments/" + page.url.split("/")[-1]


def make_it(page):
    press(page, "Make the tournament")
    page.wait_for_url(re.compile("/tournaments/[0-9a-f]+$"))
    return path_of(page)


def test_a_club_is_founded_and_holds_a_duplicate_evening_with_a_no_show(tmp_path, visit):
    with Server(tmp_path) as server:
        host, *people = (server.account(name) for name in ["Host", *(f"Player {c}" for c in "ABCDEFGHJKMN")])
        desk = visit("/clubs", server=server, token=host.token, size=PHONE)
        desk.get_by_label("Name of the club").fill("<i>Friday")
        press(desk, "Found it")
        link = desk.get_by_label("Link to join").input_value()
        phone = visit(link, token=people[0].token, size=PHONE)
        press(phone, "Join the club")
        expect(phone.get_by_role("heading", level=1)).to_have_text("<i>Friday")
        expect(phone.get_by_text("2 members")).to_be_visible()
        assert_accessible(phone)
        club, key = re.search(r"/clubs/(\w+)\?key=(\w+)", link).groups()
        for person in people[1:]:
            person.post(f"/api/clubs/{club}/join", key=key)

        desk.get_by_role("link", name="New tournament").click()
        desk.get_by_label("Name of the tournament").fill("Pairs night")
        desk.get_by_role("radio", name="Duplicate").check()
        desk.get_by_text("Times, dates and other options").click()
        for label, value in {"Rounds": "1", "Hands in a round": "1", "Wait for someone": "1 min"}.items():
            desk.get_by_label(re.compile(f"^{label}")).select_option(label=value)
        assert_fits(desk)
        assert_accessible(desk)
        path = make_it(desk)
        people[1].post(f"{path}/entries", partner=people[0].name)
        phone.reload()
        phone.get_by_role("link", name="Pairs night").click()
        press(phone, "Enter with Player B")
        expect(phone.get_by_text("You are entered")).to_be_visible()
        for first in range(2, 12, 2):
            host.post(f"{path}/entries", players=[person.name for person in people[first : first + 2]])
        phone.get_by_role("link", name="The club").click()
        press(desk, "Start round 1")
        expect(desk.get_by_role("heading", name="Pairings")).to_be_visible()

        phone.evaluate("async () => (await importModule('web/core/news.js')).checkNews()")
        phone.get_by_role("link", name="Go to your table").click()
        expect(phone.get_by_text("Not here yet")).to_have_count(3)
        own, other, deserted = sorted(undecided(host, path), key=lambda match: "e1" not in match["entries"])
        arrive(path, deserted | {"entries": deserted["entries"][:1]}, people)
        arrive(path, other, people)
        company = arrive(path, own, people[1:])
        with ThreadPoolExecutor() as threads:
            games = [
                threads.submit(play_on, own["table"], company),
                threads.submit(play, path, other, people),
            ]
            play_until([phone])
            assert all(game.result() for game in games)
        assert once(host, path, deserted, "decided")["winner"] == 0

        phone.goto(path.removeprefix("/api"))
        expect(phone.get_by_text(re.compile("Your place: . of 6"))).to_be_visible()
        expect(phone.locator(".cup-pairings")).to_contain_text("Forfeit")
        assert_fits(phone)
        assert_accessible(phone)
        phone.get_by_role("link", name="The hands of round 1").click()
        expect(phone.get_by_role("link", name="Review")).to_have_count(2)
        desk.goto(f"/clubs/{club}")
        expect(desk.locator("section", has_text="Past results")).to_contain_text("Pairs night")


def test_a_knockout_with_real_cards_is_scored_from_two_phones_and_a_result_is_corrected(server, visit):
    director = server.account()
    desk = visit("/tournaments/new", token=director.token, size=PHONE)
    desk.get_by_label("Name of the tournament").fill("Cup")
    desk.get_by_role("radio", name="Real cards").check()
    desk.get_by_role("radio", name=re.compile("^Knockout")).check()
    path = make_it(desk)
    desk.get_by_label("Names").fill("Ann & Bob\n<b>Cy\tDi\nEd & Flo\nann & Hal")
    press(desk, "Add these names")
    expect(desk.locator(".fault")).to_contain_text("The name ann would be in the tournament twice")
    desk.get_by_label("Names").fill("Ann & Bob\n<b>Cy\tDi\nEd & Flo\nGus & Hal")
    press(desk, "Add these names")
    press(desk, "Start round 1")
    desk.get_by_role("link", name="Print").click()
    expect(desk.locator(".cup-slips img")).to_have_count(2)
    desk.get_by_role("link", name="Back").click()

    for match in undecided(director, path):
        phone = visit(f"/m/{path.split('/')[-1]}/{match['id']}/{match['key']}", size=PHONE)
        expect(phone.locator(".pad-totals span").first).to_have_text(re.compile("Ann & Bob|<b>Cy & Di"))
        for key in (3, 3, 3, 3, 4, 2, 4, 3):
            phone.locator(".pad-keys").get_by_role("button", name=str(key), exact=True).click()
        press(phone, "Score the hand")
        phone.get_by_role("link", name="Send the result").click()
        press(phone, "Send to the director")
        expect(phone.get_by_text("It counts once the director accepts it.")).to_be_visible()
    assert_accessible(phone)
    desk.reload()
    for waiting in (2, 1):
        expect(desk.locator(".cup-claim")).to_have_count(waiting)
        desk.get_by_role("button", name="Accept").first.click()
    expect(desk.locator(".cup-pairings .cup-side")).to_have_text(["Ann & Bob", "<b>Cy & Di"])

    def enter(round, *scores, verb):
        desk.get_by_label("Round", exact=True).select_option(label=f"Round {round}")
        press(desk, "Result of table 1")
        for box, score in zip(desk.get_by_role("dialog").get_by_role("textbox").all(), scores, strict=True):
            box.fill(score)
        press(desk, verb)

    enter(1, "\u221260", "62", verb="Correct the result")
    expect(desk.get_by_text(re.compile("corrected from 62 : .60 to .60 : 62"))).to_be_visible()
    enter(2, "300", "300", verb="Enter the result")
    expect(desk.locator(".fault")).to_contain_text("cannot end with level scores")
    desk.get_by_role("dialog").get_by_label("Gus & Hal", exact=True).fill("310")
    press(desk, "Enter the result")
    expect(desk.get_by_role("row", name="Gus & Hal")).to_contain_text("Winner")
    assert_fits(desk)
    assert_accessible(desk)
    enter(1, "62", "0", verb="Correct the result")
    expect(desk.locator(".fault")).to_contain_text("table 1 in round 2, which has already been played")


def test_a_mixer_of_do_not_burst_calls_a_player_to_each_new_table(server, visit):
    director, ann, *others = (server.account() for _ in range(4))
    path = make(director, "mixer", game="burst", rounds=2, rules=changed(rounds=1, add={}, deck=[4, 4, 4]))
    phone = visit(path.removeprefix("/api"), token=ann.token, size=PHONE)
    for _ in range(2):
        press(phone, "Enter")
        press(phone, "Withdraw")
        confirm(phone, "Withdraw from this tournament?", "Withdraw")
    press(phone, "Enter")
    expect(phone.get_by_text("You are entered")).to_be_visible()
    for person in others:
        person.post(f"{path}/entries")
    screen = visit(path.removeprefix("/api") + "/screen")
    director.post(f"{path}/start")
    expect(screen.get_by_role("heading", name="Round 1")).to_be_visible()

    for _ in range(2):
        [match] = undecided(director, path)
        phone.locator(f'a[href="/t/{match["table"]}"]').click()
        phone.get_by_role("heading", name="The game starts when everyone is here").wait_for()
        with ThreadPoolExecutor() as threads:
            game = threads.submit(play, path, match, others)
            play_burst(phone)
            game.result()
    phone.get_by_role("link", name="Back to the tournament").last.click()
    expect(phone.get_by_text("Your place: 1 of 3")).to_be_visible()
    expect(screen.locator("ol li").first).to_contain_text(ann.name)
