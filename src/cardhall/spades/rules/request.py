"""Reads a bot protocol request into a `View`, refusing one that no legal hand could have led to."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from cardhall import shapes
from cardhall.cards import JOKERS, NAMES, cards_in, set_of
from cardhall.i18n import Refusal
from cardhall.spades.rules.bidding import bidders, bids_first, legal_bids, partner_bid, why_not_bid
from cardhall.spades.rules.earlier import read_earlier
from cardhall.spades.rules.inference import can_fill, slots
from cardhall.spades.rules.moves import Ask, parse_move, read_bids, read_cards
from cardhall.spades.rules.options import NIL, RANGES, Rules
from cardhall.spades.rules.standing import Standing
from cardhall.spades.rules.tricks import (
    legal_cards,
    played_cards,
    read_tricks,
    ruled_out,
    why_not_held,
)
from cardhall.spades.rules.view import View


def read_request(data: object) -> View:
    request = shapes.table(data, "request")
    shapes.number(request.get("protocol", 1), "protocol", 1, 1)
    if request.get("ask") not in list(Ask):
        raise Refusal("request_ask")
    ask = Ask(request["ask"])
    rules = Rules.from_json(request.get("rules", {}))
    bids, blind = read_bids(request, rules)
    tricks = read_tricks(request.get("tricks", []), rules)
    hand = read_cards(shapes.sequence(request.get("hand"), "hand"), JOKERS & ~played_cards(tricks))
    most_passed = RANGES["nil_exchange"][1]
    view = View(
        rules=rules,
        standing=Standing.from_json(request, rules),
        seat=shapes.number(request.get("seat"), "seat", 0, rules.players - 1),
        dealer=shapes.number(request.get("dealer"), "dealer", 0, rules.players - 1),
        hand=hand,
        bids=bids,
        blind=blind,
        passed=read_cards(shapes.sequence(request.get("passed", []), "passed")),
        received=read_cards(shapes.sequence(request.get("received", []), "received")),
        tricks=tricks,
        ask=ask,
        legal=(),
        count=shapes.number(request.get("count"), "count", 1, most_passed) if ask is Ask.PASS else 0,
        earlier=read_earlier(request.get("earlier", []), rules),
    )
    named = view.hand | view.passed | view.received | view.played
    if foreign := why_not_held(rules, named, named):
        raise foreign
    _check_bids(view)
    _check_tricks(view)
    _check_hand(view)
    if ask is not Ask.BLIND:
        _check_voids(view)
    return replace(view, legal=_read_legal(view, request))


def _check_bids(view: View) -> None:
    rules, bids = view.rules, view.bids
    have_bid = bidders(rules, view.standing, view.dealer, bids, view.blind)
    if view.ask in (Ask.BLIND, Ask.BID):
        if view.seat not in have_bid:
            raise Refusal("request_bids")
        have_bid = have_bid[: have_bid.index(view.seat)]
    if any((bid is None) == (seat in have_bid) for seat, bid in enumerate(bids)):
        raise Refusal("request_bids")
    for seat, bid in enumerate(bids):
        contract = bid in rules.blind_contracts and bids_first(rules, view.dealer, seat)
        if view.blind[seat] and not (rules.is_nil(bid) or contract):
            raise Refusal("blind_not_allowed")
    most = view.deck.hand_size
    if rules.bidding == "free" and any(view.contract(side) > most for side in range(len(view.seating.sides))):
        raise Refusal("contract_too_high", most=most)
    for seat in have_bid if rules.bidding == "suicide" else ():
        earlier = None if bids_first(rules, view.dealer, seat) else partner_bid(rules, bids, seat)
        if reason := why_not_bid(rules, bids[seat] or NIL, earlier):
            raise reason


def _check_tricks(view: View) -> None:
    if view.ask is not Ask.PLAY:
        if any(trick.cards for trick in view.tricks):
            raise Refusal("request_tricks")
        return
    if not view.tricks:
        raise Refusal("request_tricks")
    *finished, current = view.tricks
    if not all(trick.complete for trick in finished) or current.complete:
        raise Refusal("request_tricks")
    opening, first_leader = view.tricks[0], view.seating.after(view.dealer)
    if view.rules.low_club_leads:
        first_leader, club = opening.leader, view.deck.lowest_club
        if club not in (opening.cards[:1] or cards_in(view.hand)):
            raise Refusal("lead_low_club", card=NAMES[club])
    leaders = [first_leader, *(trick.winner for trick in finished)]
    for number, (trick, leader) in enumerate(zip(view.tricks, leaders, strict=True), 1):
        if trick.leader != leader:
            raise Refusal("request_leader", trick=number, leader=leader)
    if current.turn != view.seat:
        raise Refusal("out_of_turn")


def _check_hand(view: View) -> None:
    seen = view.hand
    for card in (card for trick in view.tricks for card in trick.cards):
        if seen >> card & 1:
            raise Refusal("card_twice", card=NAMES[card])
        seen |= 1 << card
    mine = set_of(card for trick in view.tricks for seat, card in trick.plays() if seat == view.seat)
    unanswered = view.received.bit_count() - view.passed.bit_count()
    size = 0 if view.ask is Ask.BLIND else view.deck.hand_size + unanswered - mine.bit_count()
    if view.hand.bit_count() != size:
        raise shapes.ShapeError("field_size", place="hand", size=size, found=view.hand.bit_count())
    exchanges_alone = view.partner is None and (view.passed or view.received or view.ask is Ask.PASS)
    if (
        view.received & ~(view.hand | mine | view.passed)
        or unanswered not in (0, view.count)
        or exchanges_alone
    ):
        raise Refusal("request_exchange")


def _check_voids(view: View) -> None:
    out = ruled_out(view.rules, view.tricks)
    revoked = view.hand & out[view.seat] or any(
        ruled_out(view.rules, view.tricks[:number])[seat] >> card & 1
        for number, trick in enumerate(view.tricks)
        for seat, card in trick.plays()
        if out[seat] >> card & 1
    )
    if revoked:
        raise Refusal("request_voids")
    if not can_fill(slots(view)):
        raise Refusal("request_spades" if view.rules.bidding in ("whiz", "mirror") else "request_voids")


def _read_legal(view: View, request: Mapping[str, Any]) -> tuple[int, ...]:
    """A host may offer fewer moves than the rules allow, but no others."""
    rules = view.rules
    listed = shapes.sequence(request.get("legal"), "legal", most=len(NAMES))
    if view.ask is Ask.BLIND:
        offered = {parse_move(Ask.BLIND, move) for move in listed}
        if len(offered) > 1 and False not in offered:
            raise Refusal("request_legal")
        allowed = [False, *rules.blind_contracts] if bids_first(rules, view.dealer, view.seat) else [False]
        # When a seat is asked is the host's affair, so blind nil is read wherever nil is a free choice.
        if rules.blind_nil or (rules.nil_allowed and rules.bidding == "free" and not rules.blind_bid):
            allowed.append(True)
    elif view.ask is Ask.BID:
        offered = {parse_move(Ask.BID, move) for move in listed}
        allowed = legal_bids(rules, view.partner_bid, view.hand)
    else:
        offered, allowed = set(cards_in(read_cards(listed, view.hand))), cards_in(view.hand)
        if view.ask is Ask.PLAY:
            allowed = cards_in(legal_cards(rules, view.hand, view.tricks[-1], view.played))
    if len(offered) < max(view.count, 1) or not offered.issubset(allowed):
        raise Refusal("request_legal")
    return tuple(sorted(offered))
