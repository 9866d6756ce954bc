import pytest
from sqlalchemy import select

from cardhall.hall.chat import Remark
from cardhall.store import visits
from cardhall.store.database import tables_of
from tests.support.tables import Dealer, add_accounts, add_guest, write_down

pytestmark = pytest.mark.anyio

LATER = 5000.0


async def played(store, people, now=1000.0):
    dealer = Dealer([*people, *["beginner"] * (4 - len(people))], rules={"max_hands": 1})
    dealer.now = now
    dealer.play_until()
    await write_down(store, dealer)
    return dealer.table.id


def everything(database):
    with database.reading() as connection:
        return str([connection.execute(select(table)).all() for table in tables_of(connection)])


async def test_a_purge_takes_idle_guests_and_their_own_tables_and_nothing_else(store, monkeypatch):
    monkeypatch.setattr(visits, "PURGED_AT_ONCE", 1)
    (member,) = await add_accounts(store, ["member"])
    idle, idle_too, visitor, player, newcomer = [
        await add_guest(store, f"guest {n}", at) for n, at in enumerate([0, 0, 0, 0, LATER])
    ]
    gone = [await played(store, [idle]), await played(store, [idle, idle_too])]
    kept = [await played(store, [idle, other]) for other in (member, visitor)]
    kept.append(await played(store, [player], LATER))
    await store.tables.say(gone[0], Remark(member, None, "watching", None), 0)
    log = visits.VisitLog(store.database)
    await log.note([idle, visitor], 1000)
    await log.note([visitor, "one who has been deleted"], LATER)

    before = everything(store.database)
    assert visits.preview_purge(store.database, LATER - 1) == (2, 2)
    assert everything(store.database) == before
    assert visits.purge(store.database, LATER - 1, store.hooks, {}) == (2, 2)

    stayers = {member, visitor, player, newcomer}
    assert (await store.players.by_id({idle, idle_too, *stayers})).keys() == stayers
    assert not any(table in everything(store.database) for table in gone)
    assert (await store.tables.records(kept)).keys() == set(kept)
    assert visits.purge(store.database, LATER - 1, store.hooks, {}) == (0, 0)
