from random import Random

import orjson
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardhall.hall import table_message
from cardhall.hall.patches import changes, joined, patched
from cardhall.hall.viewers import Viewers
from tests.support.spades import random_rules
from tests.support.tables import Dealer

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | st.sampled_from("ab"),
    lambda inner: st.lists(inner, max_size=20) | st.dictionaries(st.sampled_from("xy0"), inner),
    max_leaves=40,
)


def as_sent(value):
    """As text, so that false is not taken for 0."""
    return orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS | orjson.OPT_SORT_KEYS)


@pytest.mark.parametrize(
    "wrap", [lambda x: x, lambda x: [x], lambda x: [{"a": [x] * 20}], lambda x: {"a": (1, [x])}]
)
@pytest.mark.parametrize(("old", "new"), [(False, 0), (1, True), (True, 1.0)])
def test_false_is_not_zero_at_any_depth(wrap, old, new):
    before, after = {"it": wrap(old)}, {"it": wrap(new)}
    assert as_sent(patched(orjson.loads(as_sent(before)), changes(before, after))) == as_sent(after)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(VALUES, VALUES)
def test_a_patch_turns_the_old_value_into_the_new_and_leaves_the_old_alone(old, new):
    before = orjson.dumps(old)
    assert as_sent(patched({"it": old}, changes({"it": old}, {"it": new}))) == as_sent({"it": new})
    assert orjson.dumps(old) == before


def test_only_what_changed_is_in_a_patch():
    old = {"rules": {"target": 500}, "sheets": [{"bid": 3}], "ticks": [0] * 100, "hand": ["AS", "KS"]}
    new = old | {"sheets": [{"bid": 3}, {"bid": 4}], "ticks": [0] * 99 + [1], "hand": ["AS"]}
    assert changes(old, new) == {"sheets": {"1": [{"bid": 4}]}, "ticks": {"99": [1]}, "hand": [["AS"]]}


@pytest.mark.parametrize(
    ("public", "own"), [(None, None), ({"turn": 1}, {"hand": ["AS"]}), ({"turn": 2}, {"hand": ["AS"]})]
)
def test_a_view_made_of_two_parts_is_patched_as_one(public, own):
    patch = joined(
        changes({"view": public}, {"view": {"turn": 2}}), changes({"view": own}, {"view": {"hand": []}})
    )
    assert patched({"view": public and public | own}, patch) == {"view": {"turn": 2, "hand": []}}


class Browser:
    def __init__(self, player_id):
        self.player_id, self.table, self.sizes = player_id, None, []

    def send(self, message):
        data = orjson.dumps(message, option=orjson.OPT_NON_STR_KEYS)
        message = orjson.loads(data)
        self.table = patched(self.table, message["patch"]) if self.table else message
        self.sizes.append(len(data))


def watched(dealer, viewers, cause=table_message.PRESENCE):
    """Shows the table as it stands, and gives the parts that it was made of."""
    info = table_message.PublicInfo.of(dealer.table)
    public = table_message.public_part(dealer.node, dealer.table, info, cause)

    def own(player_id):
        return table_message.own_part(dealer.table, info, player_id)

    if cause is not table_message.SYNC:
        viewers.show(public, own)
    return public, own


def join(dealer, viewers, player_id):
    public, own = watched(dealer, viewers, table_message.SYNC)
    viewers.add(browser := Browser(player_id), public, own(player_id))
    return browser


def with_blind_offers(seed):
    """Random rules, under which any blind bid is on offer at once."""
    return random_rules(Random(seed)).to_json() | {"max_hands": 2, "blind_nil_behind": 0}


@pytest.mark.parametrize(
    ("game", "rules"),
    [
        ("burst", "standard"),
        ("spades", {"players": 3, "blind_nil": 200, "blind_nil_behind": 0, "max_hands": 1}),
        *(("spades", with_blind_offers(seed)) for seed in range(12)),
    ],
)
def test_everyone_holds_the_whole_table_whenever_they_came(game, rules):
    people = ["ann", "bob", "cy", "di"][: rules.get("players", 4) if game == "spades" else 4]
    dealer, viewers = Dealer(people, game=game, rules=rules), Viewers()
    browsers, newcomers = [], ["ann", "bob", "a watcher", "ann"]
    # Under some rules these bots stay level for ever.
    while dealer.table.status != "over" and dealer.table.seq < 300:
        if newcomers:
            browsers.append(join(dealer, viewers, newcomers.pop()))
        dealer.move()
        dealer.now += 1
        public, own = watched(dealer, viewers)
        for browser in browsers:
            assert as_sent(browser.table) == as_sent(table_message.whole(public, own(browser.player_id)))


def test_messages_do_not_grow_over_210_hands():
    dealer, viewers = Dealer(rules={"target": 100_000}), Viewers()
    largest = []
    for hands in (1, 209):
        while len(dealer.table.state.game.sheets) < hands:
            request = dealer.table.game.request(dealer.table.state, dealer.seat)
            dealer.move(3 if request["ask"] == "bid" else request["legal"][0])
        browser = join(dealer, viewers, "ann")
        while len(dealer.table.state.game.sheets) == hands:
            dealer.move()
            watched(dealer, viewers)
        viewers.discard(browser)
        largest.append(max(browser.sizes[1:]))
    assert largest[1] < 1.15 * largest[0] < 2000
