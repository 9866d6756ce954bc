"""The daily deal, challenges and the solo ladder, and finding people to play with."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE, assert_accessible, assert_fits
from tests.support.burst import changed
from tests.support.burst_table import ENDED, play_burst
from tests.support.deals import begin, challenge, finish, one_box, simply
from tests.support.server import PASSWORD, Server, play_on
from tests.support.spades_table import SHEET, answer, play_until


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    """A server of this module's own, so that the standings and the lobby hold only who is named here."""
    with Server(tmp_path_factory.mktemp("contests")) as server:
        yield server


def scores_of(board):
    return [(row["name"], row["score"]) for row in board["standings"]]


def test_two_people_play_the_daily_deal_and_see_each_others_results(hall, visit):
    ann, bob = hall.account("Ann"), hall.account("Bob")
    first = visit("/", server=hall, token=ann.token, size=PHONE, motion=False)
    card = first.get_by_role("region", name="Do Not Burst")
    card.get_by_role("button", name="Today's deal").click()
    play_burst(first, until='.notice:has-text("Round 1")')
    expect(first.get_by_role("button", name="Undo")).to_have_count(0)
    first.get_by_role("link", name="Front page").click()
    first.get_by_role("button", name="Continue today's deal").click()
    play_burst(first)
    expect(first.locator(f"{ENDED} .deals-bars li")).to_have_count(4)
    expect(first.get_by_role("button", name="Rematch")).to_have_count(0)

    second = visit("/daily/burst", server=hall, token=bob.token, motion=False)
    standings = second.get_by_role("table", name="Standings")
    expect(standings).to_contain_text("Ann")
    expect(standings.get_by_role("link", name="Replay of Ann")).to_have_count(0)
    second.get_by_role("button", name="Play today's deal").click()
    play_burst(second, until='.notice:has-text("Others")')
    second.get_by_role("button", name="Compare").click()
    expect(second.get_by_role("dialog").locator("details[open] .person")).to_contain_text("Ann")
    second.keyboard.press("Escape")
    play_burst(second)
    second.get_by_role("link", name="See the standings").click()

    # The same play on the same flips comes to the same score.
    (_, score), (_, same) = scores_of(bob.get("/api/daily/burst"))
    assert score == same > 0
    expect(standings.locator("td b")).to_have_text([str(score)] * 2)
    expect(second.get_by_role("table", name="The week").locator("td b")).to_have_text(["100", "100"])
    second.context.grant_permissions(["clipboard-read", "clipboard-write"])
    second.get_by_role("button", name="Copy the result").click()
    expect(second.locator(".toast")).to_contain_text("Copied")
    assert f"{hall.url}/daily/burst" in second.evaluate("() => navigator.clipboard.readText()")
    assert_accessible(second)
    standings.get_by_role("link", name="Replay of Ann").click()
    expect(second.locator(ENDED)).to_contain_text("Ann")

    first.goto("/")
    first.get_by_role("button", name=f"Today's deal: {score}").click()
    expect(first.get_by_role("heading", name="Your result")).to_be_visible()
    assert_fits(first)
    first.locator(".deals-days a").nth(1).click()
    expect(first.get_by_role("button", name="Play it unranked")).to_be_visible()


def test_a_challenge_goes_by_link_to_a_friend_and_onto_the_rooms_screen(hall, visit):
    host = hall.account("Host")
    maker = visit("/challenges", server=hall, token=host.token)
    maker.get_by_role("link", name="New Spades challenge").click()
    maker.get_by_label("Name of the challenge").fill("<b>Friday</b>")
    expect(maker.locator(".sp-rules")).not_to_contain_text(re.compile("to [235]00", re.IGNORECASE))
    maker.get_by_role("group", name="Hands").get_by_role("radio", name="1", exact=True).check()
    maker.get_by_role("button", name="Make the challenge").click()
    expect(maker.get_by_role("heading", level=1)).to_have_text("<b>Friday</b>")
    link = maker.get_by_label("Link to this challenge").input_value()
    challenge = f"/api/challenges/{link.split('/')[-1]}"
    play_on(host.post(f"{challenge}/tables", pace="instant")["id"], [host])
    maker.get_by_role("link", name="Show on a big screen").click()

    friend = visit(link, size=PHONE, motion=False)
    friend.get_by_label("Your name at the table").fill("=Jiwoo")
    friend.get_by_role("button", name="Play the challenge").click()
    play_until([friend], goal="sheet")
    expect(friend.locator(f"{SHEET} .deals-bars .person")).to_contain_text("Host")
    expect(friend.locator(f"{SHEET} .deals-bars .bot")).to_contain_text(["bot", "bot"])
    answer(friend, "sheet")
    friend.get_by_role("link", name="See the standings").click()
    assert_fits(friend)
    assert_accessible(friend)
    friend.get_by_role("link", name="Replay of Host").click()
    expect(friend).to_have_url(re.compile("/coach/review/"))
    expect(friend.locator("#page")).to_contain_text("Host")
    expect(friend.locator("#page")).to_contain_text("Each from 0")

    expect(maker.get_by_role("list", name="Standings")).to_contain_text("=Jiwoo (guest)")
    assert {row["rank"] for row in host.get(challenge)["standings"]} <= {1, 2}
    assert maker.get_by_alt_text("QR code").evaluate("(code) => code.decode().then(() => code.naturalWidth)")
    maker.get_by_role("link", name="Back").click()
    with maker.expect_download() as download:
        maker.get_by_role("link", name="Results as CSV").click()
    assert len(list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines()))) == 3
    maker.get_by_role("button", name="Close the standings").click()
    maker.get_by_role("dialog").get_by_role("button", name="Close the standings").click()
    expect(maker.get_by_text("From Host · Closed")).to_be_visible()


def test_the_rooms_screen_is_true_of_a_closed_challenge_with_no_maker_and_more_rows_than_fit(hall, visit):
    maker, players = hall.account(), [hall.guest() for _ in range(38)]
    path = challenge(maker, "burst", rules=changed(rounds=1, add={}))
    for player in players:
        finish(player, path)
    maker.post(f"{path}/close")
    maker.post("/api/me/delete", password=PASSWORD)
    page = visit("/challenges", server=hall, token=players[0].token)
    page.get_by_role("link", name="A challenge", exact=True).click()
    expect(page.get_by_role("heading", level=1)).to_have_text("A challenge")
    page.get_by_role("link", name="Show on a big screen").click()
    expect(page.locator(".projector")).to_contain_text("Closed. Scan to see the results")
    expect(page.locator(".projector")).to_contain_text("2 more")


def test_a_guest_is_offered_yesterdays_deal_and_the_front_page_turns_with_the_day(tmp_path, visit):
    with Server(tmp_path) as server:
        ann = server.account()
        score = ann.look(finish(ann, "/api/daily/burst", one_box))["result"]["scores"][0]
        expect(visit("/", server=server).get_by_role("button", name="Yesterday's deal")).to_have_count(2)
        page = visit("/", server=server, token=ann.token)
        expect(page.get_by_role("button", name=f"Today's deal: {score}")).to_be_visible()
        server.options["later_s"] = 24 * 60 * 60
        server.restart()
        page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
        expect(page.get_by_role("button", name="Today's deal:")).to_have_count(0)


def test_a_profile_is_true_of_a_challenge_a_game_given_up_and_one_round_a_device(hall, visit):
    ann = hall.account()
    ann.do(begin(ann, "/api/ladder/spades", level="beginner"), "leave")
    play_on(ann.table(["me", "me"], "burst", rules=changed(rounds=1, add={})), [ann], simply)
    finish(ann, path := challenge(ann))
    rows = visit("/profile", server=hall, token=ann.token).locator(".listing li")
    score = str(ann.get(path)["me"]["score"]).replace("-", "−")
    expect(rows.locator(".row")).to_have_text(
        [f"Finished{score}", re.compile("^Finished"), re.compile("^Left")]
    )
    expect(rows.last.get_by_role("link")).to_have_count(0)
    assert ann.get("/api/me/profile")["won"] == 0
    expect(visit(f"/profile?name={ann.name}", server=hall).locator("main")).to_contain_text(
        "No rated games yet"
    )


def test_a_ladder_game_moves_the_solo_rating_and_leaving_one_is_a_loss(hall, visit):
    page = visit("/ladder/burst", server=hall, size=PHONE, motion=False)
    page.get_by_role("link", name="Create an account").click()
    page.get_by_label("Name", exact=True).fill("Climber")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Create an account").click()
    page.get_by_role("button", name="I have kept it").click()
    page.get_by_role("button", name="Play Sharp").click()
    expect(page.locator(".table-title")).to_contain_text("Solo ladder")
    play_burst(page)
    figures = page.locator(f"{ENDED} .figures dd")
    expect(figures).to_have_count(2)
    solo = hall.http.get("/api/players/Climber").json()["solo"]["burst"]
    expect(figures.last).to_have_text(f"{solo['rating']:,.0f}")

    page.get_by_role("button", name="Next ladder game").click()
    expect(page.locator(ENDED)).to_have_count(0)
    page.get_by_role("button", name="This table").click()
    page.get_by_role("button", name="Leave the table").click()
    warning = page.get_by_role("dialog", name="Leave this game?")
    expect(warning).to_contain_text("counts as a loss")
    warning.get_by_role("button", name="Leave the table").click()
    page.get_by_role("link", name="Climber").click()
    expect(page.get_by_role("img", name="Rating over 2 games")).to_be_visible()
    record = page.get_by_role("table", name="Record against each level").get_by_role("row", name="Sharp")
    expect(record.get_by_role("cell").last).to_have_text(str(solo["levels"]["sharp"]["lost"] + 1))
    assert_fits(page)
    assert_accessible(page)


def test_someone_who_shows_as_online_is_invited_by_name(hall, visit):
    cyd, dee = hall.account("Cyd"), hall.account("Dee")
    invited = visit("/lobby", server=hall, token=cyd.token)
    assert hall.http.get("/api/lobby").json()["online"] == []
    with invited.expect_response("**/api/me/visible"):
        invited.get_by_role("switch", name="Show me as online").check()
    invited.reload()

    table = dee.table(["me", "open"], game="burst", rules={})
    host = visit(f"/t/{table}", server=hall, token=dee.token)
    host.get_by_label("invite by name").fill("Nobody")
    host.get_by_role("button", name="Invite", exact=True).click()
    expect(host.get_by_text('No account is named "Nobody".')).to_be_visible()
    host.get_by_role("button", name="Invite Cyd").click()
    expect(host.locator(".toast")).to_contain_text("You have invited Cyd.")
    invited.reload()
    expect(invited.get_by_text("Dee invites you to a table of Do Not Burst.")).to_be_visible()
    invited.get_by_role("button", name="Accept").click()
    for page in (host, invited):
        expect(page.locator(".burst-player")).to_have_count(2)


def test_the_queue_offers_a_daily_deal_that_is_still_to_play(hall, visit):
    eve = hall.account("Eve")
    eve.do(eve.post("/api/daily/spades/tables")["id"], "leave")
    page = visit("/rated", server=hall, token=eve.token)
    page.get_by_role("button", name="Find a game").click()
    page.get_by_role("button", name="Play the daily Do Not Burst deal").click()
    expect(page.locator(".table-title")).to_contain_text("Daily deal")
    expect(page.get_by_text("Finding a rated game")).to_be_visible()
