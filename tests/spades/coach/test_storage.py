import pytest
from sqlalchemy import func, select

from cardhall.spades.coach.lessons.storage import LessonStore
from cardhall.spades.coach.study.schema import puzzles, studies, verdicts
from cardhall.spades.coach.study.storage import CoachStore, GameKey, read_verdicts
from tests.support.tables import add_guest, delete

pytestmark = pytest.mark.anyio

STUDY = {"at": 1.0, "seat": 0, "record": {"hands": []}, "summary": {"hands": 1}, "tally": {"hands": 1}}


@pytest.fixture
async def key(store):
    key = GameKey(await add_guest(store), "i-1")
    assert await CoachStore(store.database).add_import(key, STUDY, most=1)
    return key


async def judge(store, key, hand, cost=0.1):
    row = {"seat": 0, "hand": hand, "mistakes": 1, "lost_in_bidding": 1.5, "lost_in_play": 2.0}
    puzzle = {"seat": 0, "hand": hand, "step": 7, "cost": cost, "streak": 0, "due_at": 0.0}
    verdict = {"seat": 0, "hand": hand, "step": 7, "mistake": True, "win_loss": cost}
    await CoachStore(store.database).add_verdicts(key, row, [verdict], [puzzle], imported=True)


def rows_kept(store):
    with store.database.reading() as connection:
        return [
            connection.scalar(select(func.count()).select_from(table))
            for table in (studies, verdicts, puzzles)
        ]


async def test_a_hand_judged_twice_is_counted_once(store, key):
    for hand in (1, 2, 2):
        await judge(store, key, hand)
    judged = await CoachStore(store.database).verdicts(key, 0)
    assert {hand: len(read_verdicts(body)) for hand, body in judged.items()} == {1: 1, 2: 1}
    sums = {
        "hands_reviewed": 2,
        "mistakes": 2,
        "lost_in_bidding": 3.0,
        "lost_in_play": 4.0,
        "decisions": 0,
        "marks": 0,
    }
    assert await CoachStore(store.database).losses(key.player_id) == {("i-1", 0): sums}


async def test_the_costliest_puzzle_that_is_due_comes_first(store, key):
    for hand, cost in enumerate((0.1, 0.3, 0.2, 0.4), 1):
        await judge(store, key, hand, cost)
    await CoachStore(store.database).update_puzzle(key, 2, 7, {"due_at": 99.0, "tried_at": 2.0})
    await CoachStore(store.database).update_puzzle(key, 4, 7, {"due_at": None, "tried_at": 1.0})
    for now, early, hand in ((50, False, 3), (100, False, 2), (100, True, 3)):
        assert (await CoachStore(store.database).next_puzzle(key.player_id, now, early))["hand"] == hand
    assert await CoachStore(store.database).puzzle_counts(key.player_id, 50) == {
        "total": 4,
        "due": 2,
        "learnt": 1,
        "next_at": 0,
    }


async def test_imports_are_limited(store, key):
    assert not await CoachStore(store.database).add_import(key._replace(game_id="i-2"), STUDY, most=1)
    assert await CoachStore(store.database).add_import(key, STUDY, most=1)


async def test_a_repeated_import_keeps_its_review_and_its_puzzles_follow_the_seat(store, key):
    await judge(store, key, 1)
    for seat, puzzles_kept in ((0, 1), (2, 0), (0, 1)):
        assert await CoachStore(store.database).add_import(key, STUDY | {"seat": seat}, most=1)
        assert rows_kept(store) == [1, 1, puzzles_kept]
        assert (await CoachStore(store.database).imported(key))["seat"] == seat


async def test_a_lessons_first_result_stands_and_all_go_with_the_player(store, key):
    lessons = LessonStore(store.database)
    first = {"lesson": "a", "course": "bags", "difficulty": 900, "solved_first": False, "solved": False}
    first |= {"first_at": 1.0, "last_at": 1.0}
    for result in (first, first | {"solved_first": True, "solved": True}, first | {"last_at": 3.0}):
        await lessons.put(key.player_id, result)
    assert await lessons.results(key.player_id) == [first | {"solved": True, "last_at": 3.0}]
    await delete(store, key.player_id)
    await lessons.put(key.player_id, first)
    assert await lessons.results(key.player_id) == []


@pytest.mark.parametrize("deleted", ["account", "import"])
async def test_nothing_outlives_a_deletion_even_if_its_review_was_under_way(store, key, deleted):
    await judge(store, key, 1)
    await (
        delete(store, key.player_id) if deleted == "account" else CoachStore(store.database).delete_game(key)
    )
    await judge(store, key, 2)
    assert rows_kept(store) == [0, 0, 0]
