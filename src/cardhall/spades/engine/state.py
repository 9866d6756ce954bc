"""State rows from the plain rules' objects."""

from functools import lru_cache

from cardhall.spades.engine import layout
from cardhall.spades.engine.bidding import place_bid
from cardhall.spades.engine.numbering import numbering
from cardhall.spades.engine.play import apply_unchecked, clear_hand
from cardhall.spades.rules import Ask, Rules, Standing, View
from cardhall.spades.rules.dealing import needed_cards
from cardhall.spades.rules.scoring import BIG_CONTRACT_POINTS

PHASES = {
    Ask.BLIND: layout.BLIND_PHASE,
    Ask.BID: layout.BID_PHASE,
    Ask.PASS: layout.PASS_PHASE,
    Ask.PLAY: layout.PLAY_PHASE,
    None: layout.OVER,
}
BIDDINGS = {"free": layout.FREE, "whiz": layout.WHIZ, "mirror": layout.MIRROR, "suicide": layout.SUICIDE}


def _role(rules: Rules, seat: int, other: int) -> int:
    roles = {
        seat: layout.ME,
        rules.seating.after(seat): layout.LEFT,
        rules.seating.partner(seat): layout.PARTNER_ROLE,
        rules.seating.order(seat)[-1]: layout.RIGHT,
    }
    return roles.get(other, layout.ACROSS)


@lru_cache(maxsize=32)
def _rules_row(rules: Rules) -> tuple[int, ...]:
    deck, seating, places = rules.deck, rules.seating, numbering(rules)
    needed = needed_cards(rules)
    fields = {
        layout.TARGET: rules.target,
        layout.LOSING_SCORE: rules.losing_score or 0,
        layout.MAX_HANDS: rules.max_hands or 0,
        layout.BOSTON_WINS: rules.boston_wins,
        layout.SET_LIMIT: rules.set_limit or 0,
        layout.RUNNING_LIMIT: rules.sets_running_limit or 0,
        layout.TEAMS_IN_TURN: rules.teams_bid_in_turn,
        layout.BIDDING: BIDDINGS[rules.bidding],
        layout.MIN_TEAM_BID: rules.min_team_bid,
        layout.MIN_BID_WITH_NIL: rules.min_bid_with_nil,
        layout.FIRST_HAND_BIDS_ITSELF: rules.first_hand_bids_itself,
        layout.NIL_ALLOWED: rules.nil_allowed,
        layout.NIL_STAKE: rules.nil,
        layout.NIL_EXCHANGE: rules.nil_exchange,
        layout.NIL_TRICKS_COUNT: rules.nil_tricks_count,
        layout.BLIND_STAKE: rules.blind_nil,
        layout.BLIND_BEHIND: rules.blind_nil_behind,
        layout.BLIND_EXCHANGE: rules.blind_nil_exchange,
        layout.BLIND_BID: rules.blind_bid,
        layout.MOST_BLIND_BID: max(rules.blind_contracts, default=0),
        layout.BAG_LIMIT: rules.bag_limit,
        layout.BAG_PENALTY: rules.bag_penalty,
        layout.BAG_POINTS: rules.bag_points,
        layout.TEN_MADE: BIG_CONTRACT_POINTS if rules.ten_for_200 else rules.ten_made or 0,
        layout.TEN_SET: -1 if rules.ten_set is None else rules.ten_set,
        layout.BOSTON_POINTS: rules.boston_points or 0,
        layout.ANY_LEAD: rules.lead_spades_any_time,
        layout.TRUMP_FIRST_TRICK: rules.trump_first_trick,
        layout.OPENING_CARD: rules.low_club_leads << places.places[deck.lowest_club],
        layout.NEEDS_TRUMP: places.places_of(needed.get("no_spades", deck.cards)),
        layout.NEEDS_FACE: places.places_of(needed.get("no_faces", deck.cards)),
        layout.PACK: places.pack,
        layout.HAND_SIZE: deck.hand_size,
        layout.PLAYERS: seating.players,
        layout.SIDES: len(seating.sides),
    }
    for seat in seating.seats:
        partner = seating.partner(seat)
        fields[layout.SIDE + seat], fields[layout.NEXT + seat] = seating.side_of(seat), seating.after(seat)
        fields[layout.PARTNER + seat] = layout.NOBODY if partner is None else partner
        for other in seating.seats:
            fields[layout.ROLE + layout.MOST_SEATS * seat + other] = _role(rules, seat, other)
    return tuple(int(fields.get(field, 0)) for field in range(layout.SIZE))


def new_state(rules: Rules, standing: Standing, dealer: int) -> list[int]:
    """A hand that is not yet dealt."""
    state = list(_rules_row(rules))
    for field, by_side in (
        (layout.SCORE, standing.scores),
        (layout.BAGS, standing.bags),
        (layout.SETS, standing.sets),
        (layout.SETS_RUNNING, standing.sets_running),
    ):
        state[field : field + len(by_side)] = by_side
    state[layout.HAND_NUMBER], state[layout.DEALER] = standing.hand_number, dealer
    clear_hand(state)
    return state


def after_bids(view: View) -> list[int]:
    """The bids and the passed cards that the seat knows of, with no card held or played."""
    state, places = new_state(view.rules, view.standing, view.dealer), numbering(view.rules)
    for seat, bid in enumerate(view.bids):
        if bid is not None:
            place_bid(state, seat, bid, view.blind[seat])
    state[layout.PASSED + view.seat] = places.places_of(view.passed)
    state[layout.PASSED + state[layout.PARTNER + view.seat]] = places.places_of(view.received)
    if view.tricks:
        state[layout.PHASE], state[layout.TURN] = layout.PLAY_PHASE, view.tricks[0].leader
    return state


def state_of(view: View) -> list[int]:
    """The state as one seat knows it: the other seats hold nothing."""
    state, places = after_bids(view), numbering(view.rules)
    for trick in view.tricks:
        for card in trick.cards:
            apply_unchecked(state, places.places[card])
    state[layout.PHASE], state[layout.TURN], state[layout.PASS_LEFT] = PHASES[view.ask], view.seat, view.count
    state[layout.HELD + view.seat] = places.places_of(view.hand)
    return state
