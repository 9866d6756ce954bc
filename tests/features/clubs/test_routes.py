from tests.support.deals import challenge, simply
from tests.support.server import PASSWORD, Client, play_on, refused
from tests.support.tournaments import make


def found(organiser, *members):
    path = f"/api/clubs/{organiser.post('/api/clubs', name='Friday')['id']}"
    for member in members:
        member.post(f"{path}/join", key=key_of(organiser, path))
    return path


def key_of(member, path):
    return member.get(path)["inside"]["share_url"].rpartition("=")[2]


def test_people_join_by_the_link_or_by_approval(server):
    ann, bob, cy, dee = (server.account() for _ in range(4))
    path = found(ann)
    old = key_of(ann, path)
    assert bob.post(f"{path}/join", key=old) == {"role": "member"}
    ann.post(f"{path}/link")
    assert cy.post(f"{path}/join", key=old) == {"role": "asking"}
    ann.post(path, name="Friday", notice="At 8", by_approval=True)
    assert dee.post(f"{path}/join", key=key_of(ann, path)) == {"role": "asking"}
    assert cy.get(path)["inside"] is None and len(bob.get(path)["inside"]["members"]) == 2
    with refused(403, "organiser_only"):
        bob.post(f"{path}/members/{cy.id}", role="member")
    ann.post(f"{path}/members/{cy.id}", role="member")
    assert cy.get(path)["inside"]["notice"] == "At 8"


def test_a_club_always_has_an_organiser_and_goes_with_its_last_member(server):
    ann, bob = server.account(), server.account()
    path = found(ann, bob)
    with refused(409, "last_organiser"):
        ann.post(f"{path}/leave")
    ann.post("/api/me/delete", password=PASSWORD)
    assert bob.get(path)["role"] == "organiser"
    bob.post(f"{path}/leave")
    with refused(404, "no_such_club"):
        bob.get(path)


def test_its_tables_challenges_and_tournaments_may_be_for_members_only(server):
    ann, bob, outsider = (server.account() for _ in range(3))
    path = found(ann, bob)
    club = path.rpartition("/")[2]
    table = ann.table(["me", "open"], "burst", club=club, admits="members")
    deals = challenge(ann, "burst", club=club, members_only=True)
    tournament = make(ann, "mixer", club=club, members_only=True)
    for address in (f"/api/tables/{table}/join", f"{deals}/tables", f"{tournament}/entries"):
        with refused(403):
            outsider.post(address)
        bob.post(address)
    for stranger in (outsider, Client(server)):
        for address in (deals, tournament, f"{tournament}/results.csv"):
            assert stranger.request("GET", address).status_code in (401, 403)
    with refused(403, "organiser_only"):
        make(bob, club=club)
    ann.post(f"{path}/members/{bob.id}", role="organiser")
    bob.post(f"{tournament}/cancel")

    play_on(table, [ann, bob], simply)
    inside = bob.get(path)["inside"]
    assert [member["played"] for member in inside["members"]] == [1, 1]
    assert (len(inside["tournaments"]), len(inside["challenges"])) == (1, 1)
