import json
import re
from dataclasses import replace
from random import Random

import pytest

from cardhall.cards import cards_in, names, set_of
from cardhall.spades.rules import PRESETS, Ask, Game
from cardhall.spades.screen import in_plain_sight, score_sheets, screen


def positions(preset, seed):
    """Every position of a short game played at random, from before its first deal."""
    rng, game = Random(seed), Game(replace(PRESETS[preset], max_hands=2))
    yield game
    while not game.over:
        if game.needs_deal:
            game = game.deal_shuffled(rng)
        elif game.hand.ask is Ask.PASS:
            game = game.move(game.turn, set_of(rng.sample(game.hand.legal(), game.hand.pass_count)))
        else:
            game = game.move(
                game.turn, rng.choice(game.hand.legal()[: 4 if game.hand.ask is Ask.BID else None])
            )
        yield game


def cards_named(shown):
    return set(re.findall(r'"([2-9TJQKA][CDHS]|[BL]J)"', json.dumps(shown)))


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("seed", range(3))
def test_a_screen_names_no_card_that_its_seat_may_not_know(preset, seed):
    for game in positions(preset, seed):
        if not game.hands:
            assert cards_named(screen(game, 0)) == set()
            continue
        hand = game.hand
        assert cards_named(screen(game, None)) <= set(names(hand.played))
        for seat in game.rules.seating.seats:
            own = hand.held[seat] if hand.sees_cards(seat) else 0
            known = own | hand.played | hand.passes[seat] | hand.received(seat)
            assert set(names(own)) <= cards_named(screen(game, seat)) <= set(names(known))
            assert screen(game, seat)["held"][seat] == len(cards_in(hand.held[seat]))


@pytest.mark.parametrize("preset", PRESETS)
def test_the_lines_of_each_sheet_add_up_to_the_score(preset):
    *_, game = positions(preset, 0)
    shown = screen(game, None)
    totals = [0] * len(game.rules.seating.sides)
    for sheet in shown["sheets"]:
        for side, lines in enumerate(sheet["sides"]):
            nils = sum(nil["points"] for nil in lines["nils"])
            assert (
                lines["contract_points"] + nils + lines["bag_points"] + lines["penalty_points"]
                == lines["points"]
            )
            totals[side] += lines["points"]
        assert list(sheet["scores"]) == totals
    assert (shown["phase"], list(shown["scores"])) == ("over", totals)
    assert len(shown["last_trick"]["cards"]) == game.rules.players
    assert [sheet["number"] for sheet in shown["sheets"]] == list(range(1, len(game.hands) + 1))
    assert [sheet["ending"] for sheet in shown["sheets"] if sheet["ending"]] == [game.sheets[-1].ending]


def test_a_score_sheet_is_built_once_however_many_moves_and_viewers_follow():
    known, firsts = (), []
    for game in positions("standard", 0):
        known = score_sheets(game, known)
        assert in_plain_sight(game, known)["sheets"] is known
        assert list(known) == list(screen(game, None)["sheets"])
        firsts += known[:1]
    assert len(known) == 2
    assert all(sheet is firsts[0] for sheet in firsts)
