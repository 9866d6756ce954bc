"""Who may use each route. A new route fails here until it has its place in `RIGHTS`.

Each is tried on someone else's private things by a stranger, a guest, a member and an operator.
"""

import re

from tests.support.deals import challenge, finish
from tests.support.routes import hall_app
from tests.support.server import PASSWORD, Client, Server, seat_friends
from tests.support.tournaments import make

CALLERS = ("stranger", "guest", "member", "operator")

SLOW = ("POST /api/burst/balance", "POST /api/burst/sheet", "POST /api/burst/tune")
"""These are sent rules that they refuse, which they only look at once the caller is admitted."""

RIGHTS = {
    CALLERS: """
        POST /api/accounts
        POST /api/burst/balance
        POST /api/burst/check
        GET /api/burst/playtests/{playtest_id}
        POST /api/burst/read
        GET /api/burst/report.css
        POST /api/burst/sheet
        POST /api/burst/toml
        POST /api/burst/tune
        GET /api/challenges/{set_id}
        GET /api/challenges/{set_id}/qr.svg
        GET /api/challenges/{set_id}/results.csv
        GET /api/clubs/{club_id}
        GET /api/daily/{game}
        GET /api/daily/{game}/days
        GET /api/daily/{game}/week
        GET /api/deal-sets/{set_id}
        POST /api/guests
        GET /api/hall
        GET /api/ladder/{game}
        GET /api/leaderboard
        GET /api/lobby
        GET /api/place
        GET /api/players/{name:path}
        GET /api/queue/size
        POST /api/recoveries
        DELETE /api/sessions
        POST /api/sessions
        GET /api/spades/options
        GET /api/spades/presets
        POST /api/spades/score
        POST /api/tournament-advice
    """,
    CALLERS[1:]: """
        DELETE /api/blocks/{player_id}
        POST /api/blocks/{player_id}
        POST /api/burst/playtests/{playtest_id}/games
        GET /api/challenges
        POST /api/challenges
        POST /api/challenges/{set_id}/tables
        GET /api/coach/games
        POST /api/coach/games
        DELETE /api/coach/games/{game_id}
        DELETE /api/coach/lessons
        GET /api/coach/lessons
        GET /api/coach/lessons/{course}/{number}
        POST /api/coach/lessons/{course}/{number}
        GET /api/coach/puzzles
        POST /api/coach/records
        GET /api/coach/statistics
        POST /api/coach/warm
        POST /api/daily/{game}/tables
        GET /api/friends
        DELETE /api/friends/{player_id}
        GET /api/friends/{player_id}
        DELETE /api/invitations/{table_id}
        GET /api/me
        PATCH /api/me
        POST /api/me/avatar
        POST /api/me/delete
        GET /api/me/export
        GET /api/me/games
        POST /api/me/offline-games
        GET /api/me/profile
        DELETE /api/players/{name:path}/block
        POST /api/players/{name:path}/block
        POST /api/reports
        POST /api/tables
        POST /api/tables/{table_id}/join
    """,
    CALLERS[2:]: """
        POST /api/burst/playtest-report
        GET /api/burst/playtests
        POST /api/burst/playtests
        GET /api/burst/playtests.csv
        GET /api/clubs
        POST /api/clubs
        POST /api/clubs/{club_id}/join
        POST /api/clubs/{club_id}/leave
        POST /api/friends
        POST /api/friends/{player_id}
        POST /api/ladder/{game}/tables
        POST /api/me/password
        POST /api/me/recovery-code
        POST /api/me/visible
        GET /api/news
        DELETE /api/queue
        GET /api/queue
        POST /api/queue
        GET /api/tournaments
        POST /api/tournaments
    """,
    CALLERS[3:]: """
        POST /api/operator/hall
        GET /api/operator/log
        GET /api/operator/members
        GET /api/operator/members/{player_id}
        POST /api/operator/members/{player_id}/ban
        POST /api/operator/members/{player_id}/mute
        POST /api/operator/members/{player_id}/name
        POST /api/operator/members/{player_id}/reset
        GET /api/operator/passes
        POST /api/operator/passes
        DELETE /api/operator/passes/{pass_id}
        GET /api/operator/reports
        POST /api/operator/reports/{report_id}/settle
        POST /api/operator/tables/{table_id}/close
    """,
    # Only for those whose table, club or contest it is.
    (): """
        DELETE /api/burst/playtests/{playtest_id}
        POST /api/burst/playtests/{playtest_id}
        DELETE /api/burst/playtests/{playtest_id}/games/{game_id}
        POST /api/burst/tables/{table_id}/remark
        GET /api/burst/tables/{table_id}/review
        POST /api/challenges/{set_id}/close
        POST /api/clubs/{club_id}
        POST /api/clubs/{club_id}/link
        DELETE /api/clubs/{club_id}/members/{player_id}
        POST /api/clubs/{club_id}/members/{player_id}
        GET /api/clubs/{club_id}/qr.svg
        GET /api/coach/games/{game_id}
        GET /api/coach/games/{game_id}/hands/{number}
        POST /api/coach/games/{game_id}/hands/{number}/review
        POST /api/coach/games/{game_id}/hands/{number}/steps/{step}/example
        GET /api/coach/games/{game_id}/luck
        GET /api/coach/games/{game_id}/review
        POST /api/coach/puzzles/{game_id}/{number}/{step}
        GET /api/coach/tables/{table_id}/comparison
        POST /api/coach/tables/{table_id}/example
        POST /api/coach/tables/{table_id}/tracker
        GET /api/series/{series_id}
        GET /api/tables/{table_id}
        POST /api/tables/{table_id}/admits
        POST /api/tables/{table_id}/chat
        POST /api/tables/{table_id}/fill
        POST /api/tables/{table_id}/finish
        POST /api/tables/{table_id}/hint
        POST /api/tables/{table_id}/invitations
        POST /api/tables/{table_id}/keep
        POST /api/tables/{table_id}/leave
        POST /api/tables/{table_id}/moves
        POST /api/tables/{table_id}/pace
        GET /api/tables/{table_id}/qr.svg
        GET /api/tables/{table_id}/record
        POST /api/tables/{table_id}/rematch
        POST /api/tables/{table_id}/remove
        POST /api/tables/{table_id}/seats
        POST /api/tables/{table_id}/start
        POST /api/tables/{table_id}/swap
        POST /api/tables/{table_id}/title
        POST /api/tables/{table_id}/undo
        GET /api/tournaments/{tournament_id}
        DELETE /api/tournaments/{tournament_id}/asks
        POST /api/tournaments/{tournament_id}/cancel
        POST /api/tournaments/{tournament_id}/date
        GET /api/tournaments/{tournament_id}/dates.ics
        POST /api/tournaments/{tournament_id}/entries
        DELETE /api/tournaments/{tournament_id}/entries/{entry_id}
        POST /api/tournaments/{tournament_id}/entries/{entry_id}/people
        POST /api/tournaments/{tournament_id}/hold
        GET /api/tournaments/{tournament_id}/matches/{match_id}
        POST /api/tournaments/{tournament_id}/matches/{match_id}/cards
        DELETE /api/tournaments/{tournament_id}/matches/{match_id}/claims
        POST /api/tournaments/{tournament_id}/matches/{match_id}/claims
        GET /api/tournaments/{tournament_id}/matches/{match_id}/qr.svg
        POST /api/tournaments/{tournament_id}/matches/{match_id}/result
        POST /api/tournaments/{tournament_id}/matches/{match_id}/table
        POST /api/tournaments/{tournament_id}/order
        GET /api/tournaments/{tournament_id}/qr.svg
        GET /api/tournaments/{tournament_id}/results.csv
        POST /api/tournaments/{tournament_id}/rounds
        GET /api/tournaments/{tournament_id}/rounds/{number}
        POST /api/tournaments/{tournament_id}/start
    """,
}
ALLOWED = {line.strip(): callers for callers, lines in RIGHTS.items() for line in lines.strip().splitlines()}
ENDPOINTS = {f"{each.route.method} {each.route.path}": each for each in hall_app().state.endpoints}
NO_MATTER_OF_RIGHT = ("wrong_recovery_code", "name_fixed")
SIGNS_OUT = ("DELETE /api/sessions", "POST /api/me/password", "POST /api/me/delete")
LATER = 3 * 10**9
ROOMY = {"sign_ins_per_minute": 1000}


def test_every_route_has_its_place():
    assert ALLOWED.keys() == ENDPOINTS.keys()


def values_in(server):
    """By the name of a field or a part of an address: what gets a request past the checks of its form."""
    owner, other = server.account(), server.account()
    table, deals = seat_friends([owner, other]), challenge(owner, "burst")
    finish(owner, deals)
    club = owner.post("/api/clubs", name="Friday")["id"]
    tournament = make(owner, names=["Ann", "Bob"], club=club, members_only=True, weekly=True, starts_at=LATER)
    owner.post(f"{tournament}/start")
    return {
        "club_id": club,
        "playtest_id": owner.post("/api/burst/playtests")["id"],
        "sheets": [{"score": 1}],
        "avatar": None,
        "tournament_id": tournament.rpartition("/")[2],
        "series_id": owner.get(tournament)["series"],
        "match_id": owner.get(tournament)["matches"][0]["id"],
        "entry_id": "e1",
        "format": "mixer",
        "cards": "real",
        "role": "member",
        "at": LATER,
        "people": 8,
        "minutes": 60,
        "scores": [1, 2],
        "order": [],
        "table_id": table,
        "game_id": table,
        "set_id": deals.rpartition("/")[2],
        "game": "burst",
        "name": server.account().name,
        "player_id": server.account().id,
        "player": other.id,
        "password": PASSWORD,
        "old": PASSWORD,
        "new": PASSWORD,
        "pace": "fast",
        "admits": "anyone",
        "level": "bold",
        "rules": "no such ruleset",
        **dict.fromkeys(["title", "notice", "reason", "code", "text", "key"], "Words"),
        **dict.fromkeys(
            ["banned", "by_invitation", "visible", "by_approval", "held", "account", "closed"], False
        ),
    }


def test_every_route_admits_those_with_the_right_and_nobody_else(tmp_path):
    with Server(tmp_path, limits=ROOMY) as server:
        values, wrong = values_in(server), {}
        new = dict(
            zip(CALLERS, (lambda: Client(server), server.guest, server.account, server.operator), strict=True)
        )
        callers = {kind: new[kind]() for kind in CALLERS}
        for line, endpoint in ENDPOINTS.items():
            path = re.sub(r"{(\w+)[^}]*}", lambda part: str(values.get(part[1], 1)), endpoint.route.path)
            body = {
                each.name: values.get(each.name, 1)
                for each in endpoint.body
                if each.default is each.empty
                or each.name == "password"
                or (each.name == "rules" and line in SLOW)
            }
            admitted = []
            for kind, caller in callers.items():
                reply = caller.request(
                    endpoint.route.method,
                    path,
                    json=body,
                    params={"key": "k"} if "key" in str(endpoint.address) else None,
                )
                if reply.status_code not in (401, 403) or reply.json()["error"] in NO_MATTER_OF_RIGHT:
                    admitted.append(kind)
                if reply.is_success and line in SIGNS_OUT:
                    callers[kind] = new[kind]()
            if tuple(admitted) != ALLOWED[line]:
                wrong[line] = admitted
        assert wrong == {}
