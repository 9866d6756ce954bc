"""Each format keeps its rules for any number of entries, whatever happens during the evening."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, pairwise
from random import Random

import pytest

from cardhall.features.tournaments.rules import directing, duplicate, entries, plans, progress
from cardhall.features.tournaments.rules.acts import Doer
from cardhall.features.tournaments.rules.model import KNOCKOUTS, Entry, Person, Plan, Result, Tournament
from cardhall.features.tournaments.rules.standings import standings
from cardhall.hall.adapter import Setup
from cardhall.hall.errors import Conflict

PAIRS = ((0, 2), (1, 3))
ALONE = ((0,), (1,), (2,), (3,))
BY = Doer("director", 0)
SIZES = range(2, 65)
# The formats whose work grows with the square of the entries are run at fewer of the large sizes.
SOME_SIZES = [*range(2, 19), 23, 32, 47, 64]


def begin(format, count, sides=PAIRS, **options):
    plan = Plan(format, sides, any_size=sides == ALONE, **options)
    people = [tuple(Person(f"p{n}.{k}") for k in range(plan.entry_size)) for n in range(count)]
    made = Tournament("id", "game", "Title", BY.id, Setup({}), plan, "secret")
    entered = entries.add(made, BY, [Entry("", each) for each in people], {})
    return progress.settled(directing.start(entered, None), 0)


def record(tournament, match, scores=None, winner=None):
    return progress.settled(directing.record(tournament, BY, match.id, scores, winner), 0)


def due(tournament):
    return [match for match in tournament.matches if not match.result and match.round <= tournament.round]


def any_result(tournament, match, random):
    sides = len(tournament.seats_by_side(match))
    if tournament.plan.format == "duplicate":
        parts = tuple(random.choice([-50, 0, 50, 100]) for _ in range(tournament.plan.parts))
        return replace(Result.of([sum(parts), 0]), parts=parts)
    level_allowed = match.stage == "round"
    return Result.of(random.choices(range(6), k=sides) if level_allowed else random.sample(range(6), sides))


def run(tournament, random, mishaps=0.0):
    """To its end, a round at a time. `mishaps` is the chance a round of each kind."""
    while tournament.state == "running":
        if random.random() < mishaps and tournament.active:
            tournament = progress.settled(
                entries.withdraw(tournament, BY, random.choice(tournament.active)), 0
            )
        played = [match for match in tournament.matches if match.result and not match.result.walkover]
        if random.random() < mishaps and played:
            before = {match.id for match in tournament.matches if match.is_played}
            with suppress(Conflict):
                tournament = record(tournament, random.choice(played), winner=random.randrange(2))
            assert before <= {match.id for match in tournament.matches}, "a correction undid a played match"
        if random.random() < mishaps and due(tournament):
            tournament = record(tournament, random.choice(due(tournament)), winner=random.randrange(2))
        results = [replace(m, result=any_result(tournament, m, random)) for m in due(tournament)]
        assert results or tournament.state == "over", "it is stuck"
        tournament = progress.settled(tournament.with_matches(*results), 0)
    assert_sound(tournament)
    return tournament


def assert_sound(tournament):
    matches, table = tournament.matches, standings(tournament)
    assert all(match.result for match in matches)
    assert max(Counter((m.round, entry) for m in matches for entry in m.entries).values()) == 1
    assert max(Counter((match.round, match.number) for match in matches).values()) == 1
    assert sorted(row.entry for row in table) == sorted(entry.id for entry in tournament.entries)
    assert table[0].rank == 1 and all(one.rank <= other.rank for one, other in pairwise(table))
    assert progress.settled(tournament, 0) == tournament


def meetings(tournament):
    return Counter(frozenset(match.entries) for match in tournament.matches)


def losses(tournament):
    return Counter(match.entries[1 - match.result.winner] for match in tournament.matches)


def earned(tournament, entry):
    own = [(m.result, m.entries.index(entry)) for m in tournament.matches if entry in m.entries]
    return sum(r.winner == side or (r.scores is not None and r.winner is None) / 2 for r, side in own)


@pytest.mark.parametrize("mishaps", [0, 0.3])
def test_in_a_round_robin_each_meets_each_other_once(mishaps):
    for count in SOME_SIZES:
        ended = run(begin("round_robin", count), Random(count), mishaps if count < 20 else mishaps / 5)
        everyone = [entry.id for entry in ended.entries]
        assert meetings(ended) == Counter(map(frozenset, combinations(everyone, 2)))
        assert ended.round == count - 1 + count % 2
        points = [row.points for row in standings(ended)]
        assert points == [earned(ended, row.entry) for row in standings(ended)] == sorted(points)[::-1]


@pytest.mark.parametrize("best", [2, 4, 8])
def test_a_round_robin_may_end_in_a_knockout_of_the_best(best):
    for count in (best, best + 1, 11):
        ended = run(begin("round_robin", count, playoff=best), Random(count))
        group = replace(ended, matches=tuple(match for match in ended.matches if match.stage == "round"))
        playoff = [match for match in ended.matches if match.stage != "round"]
        assert len(playoff) == best - 1
        assert {e for m in playoff for e in m.entries} == {row.entry for row in standings(group)[:best]}
        assert standings(ended)[0].entry == playoff[-1].entries[playoff[-1].result.winner]
        run(begin("round_robin", count, playoff=best), Random(count), 0.3)


@pytest.mark.parametrize("mishaps", [0, 0.3])
def test_in_a_swiss_nobody_meets_or_sits_out_twice(mishaps):
    for count in SOME_SIZES:
        # As many rounds as can be paired, which is where a careless pairing gets stuck.
        rounds = count - 1 + count % 2 if count <= 12 else 6
        ended = run(begin("swiss", count, rounds=rounds), Random(count), mishaps)
        assert set(meetings(ended).values()) == {1}
        byes = Counter(entry for _, entry in ended.byes)
        assert all(row.points == earned(ended, row.entry) + byes[row.entry] for row in standings(ended))
        if not mishaps:
            assert len(ended.matches) == rounds * (count // 2)
            assert list(byes.values()) == [1] * rounds * (count % 2)


def test_a_swiss_pairs_those_nearest_in_points_and_gives_the_bye_to_the_lowest():
    tournament = begin("swiss", 17, rounds=3)
    assert tournament.byes == ((1, "e17"),)
    for match in due(tournament):
        tournament = record(tournament, match, [2, 1])
    table = standings(replace(tournament, byes=tournament.byes[:1]))
    points = {row.entry: row.points for row in table}
    assert tournament.byes[1] == (2, table[-1].entry)
    assert sorted(abs(points[m.entries[0]] - points[m.entries[1]]) for m in due(tournament)) == [0] * 7 + [1]


@pytest.mark.parametrize("mishaps", [0, 0.5])
@pytest.mark.parametrize("format", KNOCKOUTS)
def test_a_knockout_ends_with_one_entry_that_has_a_life_left(format, mishaps):
    lives = KNOCKOUTS.index(format) + 1
    for count in SIZES:
        ended = run(begin(format, count), Random(count), mishaps)
        lost, (winner, second, *_) = losses(ended), standings(ended)
        assert [entry.id for entry in ended.entries if lost[entry.id] != lives] == [winner.entry]
        assert lost[winner.entry] < lives and (winner.rank, second.rank) == (1, 2)
        is_replayed = ended.matches[-1].stage == "second_final"
        assert len(ended.matches) == lives * (count - 1) + is_replayed
        assert is_replayed == (lost[winner.entry] == 1)


def test_the_top_seeds_get_the_byes_and_meet_last():
    for count in SIZES:
        tournament = begin("knockout", count)
        seeds = [entry.id for entry in tournament.entries]
        byes = (1 << (count - 1).bit_length()) - count
        assert {entry for match in due(tournament) for entry in match.entries} == set(seeds[byes:])
        while tournament.state == "running":
            favourites = [(m, m.entries.index(min(m.entries, key=seeds.index))) for m in due(tournament)]
            won = [replace(match, result=Result.forfeit(2, side)) for match, side in favourites]
            tournament = progress.settled(tournament.with_matches(*won), 0)
        assert set(tournament.matches[-1].entries) == set(seeds[:2])


@pytest.mark.parametrize("mishaps", [0, 0.3])
def test_duplicate_pairs_change_opponents_and_sit_each_way_about_equally(mishaps):
    for count in SOME_SIZES[2:]:
        rounds = min(count - 1, 6)
        ended = run(begin("duplicate", count, rounds=rounds), Random(count), mishaps)
        assert all(0 <= row.points <= 100 for row in standings(ended))
        if not mishaps:
            assert set(meetings(ended).values()) == {1}
            way = Counter(match.entries[0] for match in ended.matches)
            way.subtract(match.entries[1] for match in ended.matches)
            assert max(map(abs, way.values())) <= 2


def test_matchpoints_agree_with_a_worked_example():
    """On the first hand North-South make 120, 50, 50 and -70. They earn 3, 1.5, 1.5 and 0 of 3."""
    assert duplicate.matchpoints([120, 50, 50, -70]) == [1, 0.5, 0.5, 0]
    tournament = begin("duplicate", 8, rounds=1, parts=2)
    hands = [(120, 10), (50, 40), (50, 30), (-70, 20)]
    results = [
        replace(match, result=replace(Result.of([sum(parts), 0]), parts=parts))
        for match, parts in zip(tournament.matches, hands, strict=True)
    ]
    points = {row.entry: row.points for row in standings(tournament.with_matches(*results))}
    # The second hand adds 0, 3, 2 and 1, so of 6 they have 3, 4.5, 3.5 and 1. East-West have the rest.
    assert [[points[entry] for entry in match.entries] for match in results] == [
        [50, 50],
        [75, 25],
        [58.33, 41.67],
        [16.67, 83.33],
    ]


@pytest.mark.parametrize("mishaps", [0, 0.3])
@pytest.mark.parametrize("sides", [PAIRS, ALONE], ids=["with partners", "alone"])
def test_a_mixer_changes_the_company_and_shares_out_the_rests(sides, mishaps):
    for count in (2, 3, 4, 5, 6, 7, 8, 9, 13, 16, 23, 64):
        if count < plans.fewest(Plan("mixer", sides, sides == ALONE)):
            continue
        ended = run(begin("mixer", count, sides, rounds=3), Random(count), mishaps)
        if mishaps:
            continue
        rests = Counter(entry for _, entry in ended.byes)
        assert sum(rests.values()) == (0 if sides == ALONE else 3 * (count % 4))
        assert max(rests.values(), default=0) - min(rests[entry.id] for entry in ended.entries) <= 1
        partners = Counter(frozenset(side) for m in ended.matches for side in ended.entries_by_side(m))
        assert sides == ALONE or set(partners.values()) == {1}
        company = Counter(frozenset(two) for match in ended.matches for two in combinations(match.entries, 2))
        assert count < 23 or set(company.values()) == {1}


def order_after(format, count, scores, **options):
    """`scores` has each winner's and loser's seed, and by how much it was won."""
    tournament = begin(format, count, **options)
    for (winner, loser), margin in scores.items():
        match = next(m for m in tournament.matches if set(m.entries) == {f"e{winner}", f"e{loser}"})
        tournament = record(tournament, match, [margin * (e == f"e{winner}") for e in match.entries])
    return [(int(row.entry[1:]), row.rank) for row in standings(tournament)]


def test_two_who_are_level_go_by_their_match_and_three_by_their_margins():
    two = {(2, 1): 1, (1, 3): 90, (1, 4): 90, (2, 3): 1, (4, 2): 1, (3, 4): 1}
    assert order_after("round_robin", 4, two) == [(2, 1), (1, 2), (3, 3), (4, 4)]
    assert order_after("round_robin", 3, {(1, 2): 10, (2, 3): 50, (3, 1): 20}) == [(2, 1), (1, 2), (3, 3)]
    assert order_after("round_robin", 3, {(1, 2): 10, (2, 3): 10, (3, 1): 10}) == [(1, 1), (2, 1), (3, 1)]


def test_a_correction_is_refused_once_a_match_that_it_would_change_has_been_played():
    tournament = begin("knockout", 4)
    first, second = due(tournament)
    tournament = record(record(tournament, first, [5, 3]), second, [5, 3])
    corrected = record(tournament, first, [3, 5])
    assert due(corrected)[0].entries == (first.entries[1], second.entries[0])
    ended = record(corrected, due(corrected)[0], [1, 0])
    assert record(ended, first, [2, 9]).state == "over"
    with pytest.raises(Conflict, match="table 1 in round 2"):
        record(ended, first, [5, 3])
