"""Bids that are wrong whatever the other hands hold, or on all but a few deals in a hundred."""

from collections.abc import Callable

from cardhall.cards import SPADES, CardSet, set_of
from cardhall.spades.rules import View
from cardhall.spades.rules.bidding import bidders
from cardhall.spades.rules.deck import Deck
from cardhall.spades.rules.scoring import TRICK_POINTS, score_unchecked

LONG_TRUMPS, LONGEST_SAFE_SUIT = 6, 4
"""Beside so many sure trumps, an ace with up to so many cards in its suit is trumped under 3 times in 100."""


def sound_bids(view: View) -> list[int]:
    sure = sure_tricks(view.deck, view.hand, view.unseen)
    bids = _without(list(view.legal), lambda bid: view.rules.is_nil(bid) and _nil_is_thrown_away(view, sure))
    counted = [bid for bid in bids if not view.rules.is_nil(bid)]
    least = min(sure + _aces_to_add(view, sure), max(counted, default=0))
    bids = [bid for bid in bids if bid >= least or bid not in counted]
    return _in_the_running(view, bids)


def sure_tricks(deck: Deck, hand: CardSet, unseen: CardSet) -> int:
    """Tricks that these spades take however anyone plays: each higher spade can beat only one of them."""
    most = lead = 0
    for card in reversed(deck.ranked[SPADES]):
        lead += (hand >> card & 1) - (unseen >> card & 1)
        most = max(most, lead)
    return most


def _aces_to_add(view: View, sure: int) -> int:
    """The side aces that the partner's bid has not already taken on. None if the game hangs on no set."""
    deck, standing, partners = view.deck, view.standing, view.partner_bid or 0
    is_enough = standing.scores[view.side] + TRICK_POINTS * (sure + partners) >= view.rules.target
    if sure < LONG_TRUMPS or is_enough or standing.sets_left(view.rules, view.side) == 1:
        return 0
    short = (
        suit for suit in range(SPADES) if (view.hand & deck.suits[suit]).bit_count() <= LONGEST_SAFE_SUIT
    )
    return max(sum(view.hand >> deck.ranked[suit][-1] & 1 for suit in short) - partners, 0)


def _without(bids: list[int], is_wrong: Callable[[int], bool]) -> list[int]:
    return [bid for bid in bids if not is_wrong(bid)] or bids


def _nil_is_thrown_away(view: View, sure: int) -> bool:
    """Whether nil must fail even after passing its best spades, and costs more than the next bid risks."""
    rules, deck = view.rules, view.deck
    exchange = rules.nil_exchange if rules.partners else 0
    passed = set_of(deck.sorted(view.hand & deck.trumps)[::-1][:exchange])
    if not sure_tricks(deck, view.hand ^ passed, view.unseen | passed):
        return False
    next_bid = view.legal[1]
    cost_of_a_set = TRICK_POINTS * (next_bid + (view.partner_bid or 0))
    return rules.nil >= cost_of_a_set or (rules.nil > 0 and next_bid <= sure)


def _in_the_running(view: View, bids: list[int]) -> list[int]:
    """For the last to bid: the bids that do not lose the game even when they are made.

    Such a bid could be saved only by taking more tricks than it names, and then those might as well be bid.
    """
    rules = view.rules
    if bidders(rules, view.standing, view.dealer, view.bids, view.blind)[-1] != view.seat:
        return bids
    last_hand = rules.max_hands is not None and view.standing.hand_number >= rules.max_hands
    if not rules.partners:
        return _without(bids, lambda bid: last_hand and _trails_at_best(view, bid))
    running = _without(bids, lambda bid: _loses_when_made(view, bid))
    # While the game may go on, setting the opponents is as good with a modest bid as with a wild one.
    spare = view.deck.hand_size - view.contract(view.side) - view.contract(1 - view.side)
    return running if last_hand or running[0] <= spare else bids


def _with_bid(view: View, bid: int) -> list[int | None]:
    return [bid if seat == view.seat else made for seat, made in enumerate(view.bids)]


def _loses_when_made(view: View, bid: int) -> bool:
    """With the team taking just its contract, the opponents the rest, and any nil of theirs failing."""
    bids, opponents = _with_bid(view, bid), view.seating.opponents(view.seat)
    taken = [int(view.is_nil(seat)) if seat in opponents else made or 0 for seat, made in enumerate(bids)]
    rest = view.deck.hand_size - sum(taken)
    taken[min(opponents, key=view.is_nil)] += max(rest, 0)
    return score_unchecked(view.rules, view.standing, bids, taken, view.blind).winner not in (None, view.side)


def _trails_at_best(view: View, bid: int) -> bool:
    """Alone against several, who may be set by each other: whether one is ahead even if all of them are."""
    taken = [bid if seat == view.seat else int(view.is_nil(seat)) for seat in view.seating.seats]
    after = score_unchecked(view.rules, view.standing, _with_bid(view, bid), taken, view.blind).after
    bag_penalty = view.rules.bag_penalty if max(view.standing.bags) else 0
    return after.behind(view.side) > bag_penalty
