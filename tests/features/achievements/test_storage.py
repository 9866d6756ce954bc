import pytest
from sqlalchemy import select, update

from cardhall.features.achievements.storage import earned_by
from cardhall.hall import commands
from cardhall.store.schema import players
from tests.support.tables import Dealer, add_accounts, write_down

pytestmark = pytest.mark.anyio


async def rated_game(store, people):
    dealer = Dealer(people, rules={"max_hands": 1}, rated=True)
    dealer.play_until()
    await write_down(store, dealer)
    return dealer.table


async def test_a_win_earns_every_mark_that_it_passes(store):
    people = await add_accounts(store)
    for _ in range(9):
        side = (await rated_game(store, people)).result.winners[0]
    # A newcomer in each losing seat, or the gain would have dwindled.
    rivals = iter(await add_accounts(store, ["eve", "fay"]))
    people = [person if seat % 2 == side else next(rivals) for seat, person in enumerate(people)]
    await store.database.execute(update(players).values(rating=99.5, rated_streak=4, mu=25))

    earned = (await store.tables.awards((await rated_game(store, people)).id)).achievements
    winner, loser = people[side], people[1 - side]
    assert set(earned[winner]) == {"wins_10", "rating_100", "rating_50"}
    assert set(earned[loser]) >= {"first_game", "first_rated", "rating_50"}
    assert not set(earned[loser]) & {"first_win", "first_rated_win", "rated_streak_5", "rating_100"}
    streaks = {row["id"]: row["rated_streak"] for row in await store.database.rows(select(players))}
    assert (streaks[winner], streaks[loser]) == (5, 0)
    held = await earned_by(store.database, winner)
    assert {"first_win", "first_rated_win", "rated_streak_5"} <= {each["id"] for each in held}


async def test_a_void_game_changes_no_rating_and_earns_nothing(store):
    people = await add_accounts(store)
    await store.database.execute(update(players).values(rating=60))
    dealer = Dealer(people, rated=True)
    dealer.do(commands.leaving, people)
    await write_down(store, dealer)
    awards = await store.tables.awards(dealer.table.id)
    assert (awards.ratings, awards.achievements) == (None, {})
