"""What the hall relies on in every game, checked on whole games of random moves."""

import json
from contextlib import suppress
from dataclasses import asdict
from itertools import count, pairwise
from random import Random

import pytest

from cardhall.hall import commands, events
from cardhall.hall.adapter import Setup
from cardhall.hall.table import Seat, Terms, replay
from cardhall.i18n import Refusal
from tests.conformance.cases import CASES

NONSENSE = [None, "", "nonsense", -1, 10**30, 0.5, [[]], {"no": "such"}, [None] * 60]


@pytest.fixture(scope="module", params=CASES)
def case(request):
    return CASES[request.param]


@pytest.fixture(scope="module")
def game(case):
    return case.adapter()


@pytest.fixture(scope="module")
def played(case, game):
    return play(case, game, seed=1)


def as_stored(value):
    return json.loads(json.dumps(value))


def folded(game, log):
    return replay("id", [events.Entry(seq, 1.0, event) for seq, event in enumerate(log, 1)], {"game": game})


def legal_move(case, game, state, seat, random):
    for _ in range(100):
        move = case.guess(as_stored(game.request(state, seat)), random)
        with suppress(Refusal):
            game.apply(state, seat, move)
            return move
    raise AssertionError("no guess was legal")


def play(case, game, seed):
    """A whole game, as each event with the table after it."""
    random = Random(seed)
    setup = game.setup(case.asked | {"seats": ["me"] + ["open"] * (case.seats - 1)}, case.seats)
    opened = commands.opening("game", setup, Terms(), [Seat(f"p{n}") for n in range(case.seats)], "p0")
    return play_out(case, game, opened, random, random)


def play_out(case, game, opened, random, chance):
    steps = [(opened, table := folded(game, [opened]))]
    for seq in count(2):
        if table.status == "over":
            break
        if table.turns:
            seat = random.choice(list(table.turns))
            event = events.Move(seat, legal_move(case, game, table.state, seat, random), "person")
        else:
            event = events.Chance(game.chance(table.state, chance))
        steps.append((event, table := table.after(events.Entry(seq, 1.0, event))))
    return steps


def shown_to(game, table, seat):
    """Everything that reaches a seat, or with None a watcher."""
    view = dict(**game.public_view(table.state), **game.view(table.state, [] if seat is None else [seat]))
    if seat not in table.turns:
        return as_stored(view)
    move = game.bot_move(table.state, seat, game.default_level, 7)
    return as_stored([view, game.request(table.state, seat), move])


def test_either_someone_is_to_act_or_chance_is_due_or_the_game_is_over(game, played):
    for _, table in played:
        due = game.to_act(table.state), game.chance(table.state, Random(0)), game.result(table.state)
        assert sum(map(bool, due)) == 1


def test_the_sides_hold_every_seat_once_and_their_ranks_agree_with_the_result(case, game, played):
    table = played[-1][1]
    ranks, result = game.ranks(table.state), table.result
    assert case.seats in game.seat_counts_for(table.setup)
    assert set(game.seat_counts_for(table.setup)) <= set(game.seat_counts)
    assert sorted(seat for side in table.sides for seat in side) == list(range(case.seats))
    assert list(ranks) == [sum(other < rank for other in ranks) for rank in ranks]
    first = {seat for side, rank in zip(table.sides, ranks, strict=True) if rank == 0 for seat in side}
    # Someone who plays alone comes first, and may still lose to the game.
    assert set(result.winners) == first or (case.seats == 1 and not result.winners)
    assert all(len({result.scores[seat] for seat in side}) == 1 for side in table.sides)
    assert all(game.earned(table.state, seat) <= set(game.achievements) for seat in range(case.seats))


def test_a_list_of_tables_is_told_the_scores_and_little_else(case, game, played):
    ended = played[-1][1]
    assert len(json.dumps(game.summary(ended.setup.rules))) < 1000
    progress = [game.progress(table.state) for _, table in played]
    assert all(set(step) == {"scores", "step"} and len(step["scores"]) == case.seats for step in progress)
    assert (progress[0]["step"], tuple(progress[-1]["scores"])) == (1, ended.result.scores)


def test_fixed_deals_leave_nothing_to_chance_and_score_each_part_once(case, game):
    if game.duplicate is None:
        return
    setup = game.setup({"rules": case.asked.get("rules", {}), "seats": ["me"]}, game.seat_counts[0])
    fixed, parts = game.duplicate.fix_chance(setup, 2, Random(5))
    fixed = Setup(**as_stored(asdict(fixed)))
    seats = [Seat(f"p{n}") for n in range(game.seat_counts_for(fixed)[0])]
    opened = commands.opening("game", fixed, Terms(kind="daily", deal_set="id"), seats, "p0")
    once, again = (play_out(case, game, opened, Random(1), Random(seed)) for seed in (2, 3))
    assert [event for event, _ in once] == [event for event, _ in again]
    assert len(once[-1][1].part_scores) == parts


def test_a_measured_game_has_a_rating_for_every_level(game):
    assert game.strengths is None or set(game.strengths.ratings) == set(game.levels)


def test_bots_make_legal_moves_and_the_same_ones_again(game, played):
    for _, table in played[::3]:
        for seat in table.turns:
            for level in {game.levels[0], game.default_level}:
                move = game.bot_move(table.state, seat, level, 7)
                assert game.apply(table.state, seat, as_stored(move)) != table.state
                assert game.bot_move(table.state, seat, level, 7) == move


def test_nonsense_is_refused(game, played):
    for _, table in played:
        for seat in table.turns:
            for move in NONSENSE:
                with pytest.raises(Refusal):
                    game.apply(table.state, seat, move)


def test_the_same_seed_plays_the_same_game(case, game, played):
    log = [event for event, _ in played]
    assert [event for event, _ in play(case, game, seed=1)] == log
    assert [event for event, _ in play(case, game, seed=2)] != log


def test_when_time_is_called_the_game_still_ends_and_no_later(case, game, played):
    assert game.minutes(played[0][1].setup) > 0
    for place in (3, len(played) // 2):
        random, table = Random(1), played[place][1]
        state = game.call_time(table.state)
        assert game.to_act(state) == game.to_act(table.state)
        while not game.result(state):
            seats = game.to_act(state)
            if seats:
                state = game.apply(state, seats[0], legal_move(case, game, state, seats[0], random))
            else:
                state = game.apply_chance(state, game.chance(state, random))
        assert game.progress(state)["step"] <= game.progress(played[-1][1].state)["step"] + 1


def test_a_game_replays_from_its_stored_log(case, played):
    ended = played[-1][1]
    fresh = case.adapter()
    table = folded(fresh, [events.decode(as_stored(events.encode(event))) for event, _ in played])
    assert (table.state, table.result) == (ended.state, ended.result)
    names = [f"p{seat}" for seat in range(case.seats)]
    assert as_stored(fresh.record(table.state, names))["players"] == names


def test_an_answer_stays_secret_until_all_who_choose_at_once_have_answered(case, game, played):
    random = Random(3)
    for (_, before), (event, after) in pairwise(played):
        if isinstance(event, events.Move) and len(before.turns) > 1:
            move = legal_move(case, game, before.state, event.seat, random)
            other = before.after(events.Entry(after.seq, 1.0, events.Move(event.seat, move, "person")))
            for seat in {None, *range(case.seats)} - {event.seat}:
                assert shown_to(game, other, seat) == shown_to(game, after, seat)


def test_a_seat_is_shown_nothing_of_the_others_hands(case, game, played):
    """Two rivals swap cards that they have not used. A game that deals hands stores them as `deal`."""
    random, log, compared = Random(4), [event for event, _ in played], 0
    deals = [n for n, event in enumerate(log) if "deal" in getattr(event, "outcome", ())]
    for place in deals:
        ends = next((n for n in deals if n > place), len(log)) - 1
        for last in [place, *random.choices(range(place, ends), k=30)]:
            deal = as_stored(log[place].outcome["deal"])
            one, other = random.sample(range(case.seats), 2)
            moves = [event.move for event in log[place + 1 : last + 1]]
            used = [card for move in moves for card in (move if isinstance(move, list) else [move])]
            unused = [[n for n, card in enumerate(deal[seat]) if card not in used] for seat in (one, other)]
            if not all(unused):
                continue
            mine, theirs = map(random.choice, unused)
            deal[one][mine], deal[other][theirs] = deal[other][theirs], deal[one][mine]
            redealt = events.Chance(log[place].outcome | {"deal": deal})
            # The swap may make an earlier move illegal, or give another seat the lead.
            with suppress(Refusal):
                swapped, real = (
                    folded(game, [*log[:place], redealt, *log[place + 1 : last + 1]]),
                    played[last][1],
                )
                if swapped.turns.keys() == real.turns.keys():
                    for seat in {None, *range(case.seats)} - {one, other}:
                        assert shown_to(game, swapped, seat) == shown_to(game, real, seat)
                    compared += 1
    assert compared >= 5 * len(deals)
