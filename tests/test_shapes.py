import pickle

import pytest

from cardhall import shapes

DEEP = []
for _ in range(5000):
    DEEP = [DEEP]


@pytest.mark.parametrize(
    ("check", "message"),
    [
        (lambda: shapes.table([1], "add"), "add must be a table of keys and values, not [1]."),
        (lambda: shapes.table({"efect": 1}, "track", ["effect"]), "called track.efect. Did you mean effect?"),
        (lambda: shapes.table({"x": 1}, "", ["id", "name"]), "called x. The options are id, name."),
        (lambda: shapes.table({}, "track", required=["id"]), "track.id is missing."),
        (lambda: shapes.sequence("AS", "hand"), 'hand must be a list, not "AS".'),
        (lambda: shapes.sequence([1, 2], "bids", 4), "bids needs 4 entries, and has 2."),
        (lambda: shapes.sequence([], "deck", filled=True), "deck is empty"),
        (lambda: shapes.sequence([1, 2], "deck", most=1), "deck may list 1 at most, not 2."),
        (lambda: shapes.number(True, "limit", 1, 9), "limit must be a whole number from 1 to 9, not true."),
        (lambda: shapes.number(10**5000, "limit"), "not …."),
        (lambda: shapes.number(DEEP, "limit"), "not [[…]]."),
        (lambda: shapes.flag(None, "blind"), "blind must be true or false, not null."),
        (lambda: shapes.choice("Wiz", "bidding", ["free", "whiz"]), "Did you mean whiz?"),
        (lambda: shapes.choice([], "bidding", ["free", "whiz"]), "The choices are free, whiz."),
        (lambda: shapes.line("a\x1b[2J", "name", 9), 'not "a?[2J".'),
        (lambda: shapes.line("a" + "\u0301" * 10**5 + "\u0316" * 10**5, "name", 9), "1 to 9 characters"),
    ],
)
def test_a_fault_is_named_with_its_place_in_both_languages(check, message):
    with pytest.raises(shapes.ShapeError) as caught:
        check()
    fault = pickle.loads(pickle.dumps(caught.value))
    assert message in str(fault)
    assert fault.values["place"] in fault.message("ko") != str(fault)


def test_a_line_is_trimmed_and_composed():
    assert shapes.line(" \u1112\u1161\u11ab ", "name", 1) == "한"
