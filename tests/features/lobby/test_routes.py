"""Who is online, and invitations by name."""

from tests.support.server import PASSWORD, Client, Server, refused

WAITING = ["me", "open", "open", "open"]


def online(person):
    return [other["name"] for other in person.get("/api/lobby")["online"]]


def invited_to(person):
    return [invitation["table"] for invitation in person.get("/api/news")["invitations"]]


def test_an_account_is_shown_online_only_if_it_allows_it_and_while_it_is(tmp_path):
    with Server(tmp_path) as server:
        ann, stranger = server.account(), Client(server)
        ann.get("/api/news")
        assert (online(stranger), ann.get("/api/me")["visible"]) == ([], False)
        with refused(403, "account_needed"):
            server.guest().post("/api/me/visible", visible=True)
        ann.post("/api/me/visible", visible=True)
        assert (online(stranger), online(ann), ann.get("/api/me/export")["visible"]) == ([ann.name], [], True)

        server.options["later_s"] = 61
        server.restart()
        assert online(stranger) == []
        ann.get("/api/news")
        assert online(stranger) == [ann.name]
        ann.post("/api/me/visible", visible=False)
        assert online(stranger) == []


def test_an_invitation_stands_until_it_is_taken_declined_or_too_late(server):
    host, ann, bob, cy = server.guest(), *(server.account() for _ in range(3))
    table = host.table(WAITING)
    with refused(403, "not_seated"):
        ann.do(table, "invitations", name=bob.name)
    with refused(404, "no_such_player"):
        host.do(table, "invitations", name="nobody at all")
    for person in (ann, ann, bob, cy):
        host.do(table, "invitations", name=person.name.upper())
    (invitation,) = ann.get("/api/news")["invitations"]
    assert [invitation[key] for key in ("table", "game", "sender", "guest")] == [
        table,
        "spades",
        host.name,
        True,
    ]

    ann.do(table, "join")
    with refused(409, "already_seated"):
        host.do(table, "invitations", name=ann.name)
    bob.call("DELETE", f"/api/invitations/{table}")
    with refused(409, "invitation_declined"):
        host.do(table, "invitations", name=bob.name)
    ann.do(table, "leave")
    assert [invited_to(person) for person in (ann, bob, cy)] == [[], [], [table]]
    host.do(table, "fill")
    assert invited_to(cy) == cy.get("/api/me/export")["invitations"] == []


def test_an_invitation_goes_with_its_senders_account(server):
    ann, bob, cy = server.account(), server.account(), server.guest()
    table = cy.table(WAITING)
    ann.do(table, "join")
    ann.do(table, "invitations", name=bob.name)
    assert [sent["sent"] for sent in ann.get("/api/me/export")["invitations"]] == [True]
    ann.post("/api/me/delete", password=PASSWORD)
    assert invited_to(bob) == []


def test_an_invitation_that_has_lapsed_can_be_renewed(tmp_path):
    with Server(tmp_path) as server:
        host, ann = server.guest(), server.account()
        table = host.table(WAITING)
        host.do(table, "invitations", name=ann.name)
        server.options["later_s"] = 25 * 60 * 60
        server.restart()
        assert invited_to(ann) == []
        host.do(table, "invitations", name=ann.name)
        assert invited_to(ann) == [table]
