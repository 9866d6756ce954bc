from random import Random

from cardhall.features.rated.rules.matchmaking import Ticket, matches


def seated(tickets, now=0, sides=((0, 2), (1, 3))):
    return ["".join(ticket.player for ticket in table) for table in matches(tickets, sides, now, Random(1))]


def alone(names, skill=25, since=0):
    return [Ticket(name, skill, since) for name in names]


def pair(first, second):
    return [Ticket(first, 25, 0, second), Ticket(second, 25, 0, first)]


def test_three_are_not_a_table():
    assert seated(alone("abc"), now=10**6) == []


def test_like_skill_sits_together():
    tickets = [Ticket(name, 40 if name.isupper() else 15, 0) for name in "aAbBcCdD"]
    assert [sorted(table) for table in seated(tickets)] == [list("abcd"), list("ABCD")]


def test_the_window_widens_with_waiting():
    tickets = alone("abc") + alone("d", skill=45)
    assert (len(seated(tickets, now=30)), len(seated(tickets, now=45))) == (0, 1)


def test_those_who_waited_longest_go_first():
    assert sorted(seated(alone("e", since=5) + alone("abcd"), now=5)[0]) == list("abcd")


def test_a_pair_sits_opposite_each_other():
    (table,) = seated(alone("abc") + pair("x", "y"))
    assert abs(table.index("x") - table.index("y")) == 2


def test_a_pair_waits_until_each_has_named_the_other():
    assert seated([*alone("ay"), Ticket("x", 25, 0, "y"), Ticket("z", 25, 0, "nobody")]) == []


def test_a_crowd_is_seated_once_each():
    random = Random(3)
    tickets = [Ticket(chr(0x100 + n), random.gauss(25, 8), random.random()) for n in range(198)]
    everyone = "".join(seated(tickets + pair("x", "y"), now=1000))
    assert len(everyone) == len(set(everyone)) == 200


def test_a_game_without_partners_seats_a_pair_as_two_who_came_alone():
    tables = seated(pair("x", "y") + alone("abcde"), sides=[(0,), (1,), (2,)])
    assert [sorted(table) for table in tables] == [list("axy"), list("bcd")]


def test_only_as_many_pairs_sit_down_as_there_are_sides_for():
    (table,) = seated(pair("x", "y") + pair("v", "w") + alone("ab"), sides=[(0,), (1, 3), (2,)])
    assert (sorted(table[1::2]), sorted(table[::2])) == (list("xy"), list("ab"))


def test_nobody_is_drawn_as_the_partner_of_someone_they_blocked():
    tickets = [Ticket("a", 25, 0, blocked=frozenset("bc")), *alone("bcd")]
    for seed in range(20):
        (table,) = matches(tickets, ((0, 2), (1, 3)), 0, Random(seed))
        assert {"a", "d"} in [{ticket.player for ticket in table[side::2]} for side in (0, 1)]
    tickets[0] = Ticket("a", 25, 0, blocked=frozenset("bcd"))
    assert seated(tickets) == []
    assert set(seated(tickets + alone("e"))[0]) > {"a", "e"}
