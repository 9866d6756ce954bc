import asyncio

import pytest
from sqlalchemy import insert
from sqlalchemy.exc import IntegrityError

from cardhall.features.rated.storage import ledger
from cardhall.features.rated.storage.queue import QueueStore
from cardhall.hall import commands
from cardhall.hall.chat import Remark
from cardhall.hall.errors import Conflict, Forbidden
from tests.support.tables import Dealer, add_accounts, delete, write_down

pytestmark = pytest.mark.anyio


async def ratings_of(store, players):
    found = await store.players.by_id(players)
    return [round(found[player].rating, 2) for player in players]


async def test_events_read_back_as_written(store):
    dealer = Dealer()
    turn = dealer.table.turns[dealer.seat].name
    dealer.do(commands.move, dealer.table.seats[dealer.seat].player, turn, "한'\"\\\0%:x", 3)
    await write_down(store, dealer)
    entries = await store.tables.entries(dealer.table.id, 1)
    assert entries == [entry for change in dealer.changes for entry in change.entries][1:]
    assert not await store.tables.open(dealer.changes[0])


async def test_appends_share_a_commit_and_a_lost_race_spoils_no_other(store):
    dealers = [Dealer() for _ in range(9)]
    for dealer in dealers:
        await store.tables.open(dealer.changes[0])
    assert all(await asyncio.gather(*(store.tables.append(dealer.move()) for dealer in dealers)))
    assert store.tables.commits == 1

    moves = [dealer.move() for dealer in dealers]
    stored = await asyncio.gather(*map(store.tables.append, [moves[0], *moves, dealers[1].changes[1]]))
    assert stored == [True, False, *[True] * 8, False]
    for dealer in dealers:
        assert [entry.seq for entry in await store.tables.entries(dealer.table.id, 0)] == [1, 2, 3, 4]


async def test_a_due_table_is_claimed_once_for_each_lease(store):
    dealer = Dealer(clock=30)
    await write_down(store, dealer)
    lapses = dealer.changes[0].due_at + 5
    assert await store.tables.claim_due(lapses - 1, lapses + 4) == []
    claims = await asyncio.gather(*(store.tables.claim_due(lapses, lapses + 5) for _ in range(4)))
    assert sorted(claims) == [[], [], [], [dealer.table.id]]
    assert await store.tables.claim_due(lapses + 5, lapses + 10) == [dealer.table.id]


async def test_a_rated_game_is_settled_once(store):
    players = await add_accounts(store)
    dealer = Dealer(players, rules={"max_hands": 1}, rated=True)
    winner = dealer.play_until().result.winners[0]
    dealer.do(commands.offer_rematch, players[0], "next", None)
    await write_down(store, dealer)
    assert not await store.tables.append(dealer.changes[-2])

    assert await ratings_of(store, players) == [0.9 * (seat % 2 == winner) for seat in range(4)]
    awards = await store.tables.awards(dealer.table.id)
    assert "first_rated_win" in awards.achievements[players[winner]]
    career = await ledger.career(store.database, players[winner], None)
    assert [career[key] for key in ("rank", "rated_played", "rated_won")] == [1] * 3
    assert await store.games.outcomes(players[winner]) == {"won": 1}
    assert [leader["rank"] for leader in await ledger.leaders(store.database)] == [1, 1, 3, 3]


async def test_a_settlement_that_fails_takes_the_last_move_with_it(store):
    players = await add_accounts(store)
    dealer = Dealer(players, rated=True)
    await write_down(store, dealer)
    line = {"seat": 3, "at": 0, "change": 0, "rating": 0, "opponents": "", "has_left": False}
    in_the_way = insert(ledger.ratings).values(table_id=dealer.table.id, player_id=players[3], **line)
    await store.database.write(lambda connection: connection.execute(in_the_way))
    with pytest.raises(IntegrityError):
        await store.tables.append(dealer.do(commands.leave, players[0]))
    assert await store.tables.entries(dealer.table.id, 2) == []
    assert await ratings_of(store, players) == [0, 0, 0, 0]


async def test_earlier_games_bear_on_a_settlement(store):
    players = await add_accounts(store)
    for _ in range(4):
        dealer = Dealer(players, rules={"max_hands": 1}, rated=True)
        dealer.do(commands.leave, players[0])
        dealer.play_until(lambda table: table.seq > 4)
        await write_down(store, dealer)
    assert await ratings_of(store, players) == [0, 1.1 + 0.9 + 0.9 + 0.45, 0.3, 1.1 + 0.9 + 0.9 + 0.45]
    with pytest.raises(Forbidden, match="40 minutes"):
        await QueueStore(store.database).join(players[0], None, dealer.now + 1)


async def test_two_nodes_cannot_seat_the_same_ticket(store):
    players = await add_accounts(store, "abcde")
    for player in players:
        await QueueStore(store.database).join(player, None, 1000)
    rivals = [Dealer(players[:4], rated=True), Dealer(players[1:], rated=True)]
    opened = await asyncio.gather(*(store.tables.open(d.changes[0]) for d in rivals))
    assert sorted(opened) == [False, True]
    await QueueStore(store.database).join(players[2], None, 1000)
    assert len(await QueueStore(store.database).tickets(0)) == 1


async def test_a_name_is_given_once(store):
    await add_accounts(store, ["ann"])
    with pytest.raises(Conflict):
        await add_accounts(store, ["ann"])


async def test_a_deleted_account_leaves_a_nameless_seat_and_nothing_else(store):
    players = await add_accounts(store)
    dealer = Dealer(players, rated=True)
    dealer.do(commands.leave, players[0])
    await write_down(store, dealer)
    for player in players[:2]:
        await store.tables.say(dealer.table.id, Remark(player, 0, "hi", None), 0)
    await delete(store, players[0])

    (past,) = await store.games.past(players[1])
    assert [seat["name"] for seat in past["seats"]] == [None, "bob", "cy", "di"]
    assert [line["name"] for line, _ in await store.tables.chat(dealer.table.id, 0)] == ["bob"]
    assert await store.players.by_token("token-ann") is None
    assert len((await store.tables.awards(dealer.table.id)).ratings) == 3
