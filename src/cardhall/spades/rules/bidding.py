"""Who bids, what may be bid with or without seeing the cards, and who passes cards afterwards."""

from collections.abc import Sequence

from cardhall.cards import CardSet
from cardhall.spades.rules.moves import IllegalMove
from cardhall.spades.rules.options import NIL, Rules
from cardhall.spades.rules.standing import Standing

LEAST_SUICIDE_BID = 4

Bids = Sequence[int | None]


def bidding_order(rules: Rules, dealer: int) -> tuple[int, ...]:
    clockwise = rules.seating.order(rules.seating.after(dealer))
    return clockwise[::2] + clockwise[1::2] if rules.teams_bid_in_turn else clockwise


def bidders(rules: Rules, standing: Standing, dealer: int, bids: Bids, blind: Sequence[bool]) -> list[int]:
    """The seats that bid in this hand, in order. The partner of a blind contract does not."""
    if rules.bids_itself(standing.hand_number):
        return []
    excused = [rules.seating.partner(seat) for seat, bid in enumerate(bids) if bid and blind[seat]]
    return [seat for seat in bidding_order(rules, dealer) if seat not in excused]


def bids_first(rules: Rules, dealer: int, seat: int) -> bool:
    """Whether the seat bids before its partner, if it has one."""
    seating = rules.seating
    return seat in seating.order(seating.after(dealer))[: len(seating.sides)]


def partner_bid(rules: Rules, bids: Bids, seat: int) -> int | None:
    partner = rules.seating.partner(seat)
    return None if partner is None else bids[partner]


def legal_bids(rules: Rules, partner_bid: int | None, held: CardSet = 0) -> list[int]:
    """`partner_bid` is None for a side's first bidder, and for a player alone."""
    most, spades = rules.deck.hand_size, (held & rules.deck.trumps).bit_count()
    match rules.bidding:
        case "whiz":
            return sorted({NIL, spades})
        case "mirror":
            return [spades]
        case "suicide":
            nil = [] if partner_bid == NIL else [NIL]
            return nil if partner_bid else [*nil, *range(LEAST_SUICIDE_BID, most + 1)]
    zero = [NIL] if _may_bid_zero(rules, partner_bid) else []
    return [*zero, *range(max(_shortfall(rules, partner_bid), 1), most - (partner_bid or 0) + 1)]


def _shortfall(rules: Rules, partner_bid: int | None) -> int:
    """What this bid must add to bring the side's contract to `min_team_bid`."""
    partner_will_bid = rules.partners and partner_bid is None
    excused = rules.is_nil(partner_bid) and not rules.min_bid_with_nil
    return 0 if partner_will_bid or excused else rules.min_team_bid - (partner_bid or 0)


def _may_bid_zero(rules: Rules, partner_bid: int | None) -> bool:
    nil_excuses = rules.nil_allowed and not (rules.partners and rules.min_bid_with_nil)
    return nil_excuses or _shortfall(rules, partner_bid) <= 0


def why_not_bid(rules: Rules, bid: int, partner_bid: int | None, held: CardSet = 0) -> IllegalMove | None:
    legal, most = legal_bids(rules, partner_bid, held), rules.deck.hand_size
    if bid in legal:
        return None
    if not 0 <= bid <= most:
        return IllegalMove("not_a_bid")
    if rules.bidding in ("whiz", "mirror"):
        return IllegalMove(f"bid_{rules.bidding}" if legal[-1] else "bid_no_spades", count=legal[-1])
    if rules.bidding == "suicide":
        due = "first" if partner_bid is None else "nil" if partner_bid else "contract"
        return IllegalMove(f"bid_suicide_{due}", least=LEAST_SUICIDE_BID)
    if bid > legal[-1]:
        return IllegalMove("bid_too_high", partner=partner_bid, most=most)
    if NIL not in legal:
        return IllegalMove("bid_short_of_minimum", least=rules.min_team_bid, count=legal[0])
    if not rules.partners:
        return IllegalMove("bid_under_minimum", least=rules.min_team_bid)
    return IllegalMove("bid_too_low", least=rules.min_team_bid)


def may_go_blind(rules: Rules, standing: Standing, side: int) -> bool:
    """Whether the rules have a blind bid of either kind, and this side is far enough behind for it."""
    has_blind_bid = bool(rules.blind_nil or rules.blind_bid) and not rules.bids_itself(standing.hand_number)
    return has_blind_bid and standing.behind(side) >= rules.blind_nil_behind


def blind_offers(
    rules: Rules, standing: Standing, seat: int, dealer: int, bids: Bids, blind: Sequence[bool]
) -> list[int]:
    """False to look, True for blind nil and a number for a blind contract. Empty if it is not asked."""
    if not may_go_blind(rules, standing, rules.seating.side_of(seat)):
        return []
    partner = rules.seating.partner(seat)
    if partner is not None and blind[partner]:
        return []
    offers: list[int] = []
    if rules.blind_nil and _may_bid_zero(rules, partner_bid(rules, bids, seat)):
        offers.append(True)
    if bids_first(rules, dealer, seat):
        offers += rules.blind_contracts
    return [False, *offers] if offers else []


def passes_due(rules: Rules, dealer: int, bids: Bids, blind: Sequence[bool]) -> list[tuple[int, int]]:
    """Each (giver, count) of the exchange, in order. A team with two nils exchanges once."""
    nils = [seat for seat in bidding_order(rules, dealer) if rules.is_nil(bids[seat])]
    due = []
    for place, seat in enumerate(nils):
        partner = rules.seating.partner(seat)
        count = max(
            rules.blind_nil_exchange if blind[bidder] else rules.nil_exchange
            for bidder in nils
            if bidder in (seat, partner)
        )
        if count and partner is not None and partner not in nils[:place]:
            due += [(seat, count), (partner, count)]
    return due
