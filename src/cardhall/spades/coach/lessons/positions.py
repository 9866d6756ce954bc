"""Positions from bots' play that might make a lesson of some course."""

from random import Random

from cardhall.cards import SPADES
from cardhall.spades import bots
from cardhall.spades.bots.strong import preferences
from cardhall.spades.coach.analysis.knowledge import Knowledge
from cardhall.spades.engine.network import shipped
from cardhall.spades.rules import Ask, Hand, Rules, Standing, View, shuffled_deal

BIDDING = ("counting", "nil_bid", "endgame")
RULES = Rules()
NEAR_THE_END = 380


def standing_for(course: str, rng: Random) -> Standing:
    """A close game: near its end for `endgame`, and near the bag penalty for `bags`."""
    level = rng.randrange(40, 47) if course == "endgame" else rng.randrange(12, 32)
    bags = [rng.randrange(6, 10) if course == "bags" else rng.randrange(6) for _ in RULES.seating.sides]
    scores = [10 * min(level + rng.randrange(-5, 6), 49) + own for own in bags]
    return Standing(tuple(scores), tuple(bags), max(scores) // 60 + 2)


def could_teach(course: str, view: View) -> bool:
    """Whether a position has what a course is about."""
    if course in BIDDING or view.ask is not Ask.PLAY:
        near_the_end = max(view.standing.scores) >= NEAR_THE_END
        return course in BIDDING and view.ask is Ask.BID and near_the_end == (course == "endgame")
    known, nils = Knowledge(view), view.live_nils()
    ours, theirs = any(seat in known.own_side for seat in nils), any(seat in known.opponents for seat in nils)
    match course:
        case "two_nils":
            return ours and theirs
        case "nil_play" | "nil_cover":
            return nils == [view.seat if course == "nil_play" else view.partner]
        case "nil_break":
            return theirs and not ours
        case "voids":
            voids = (known.void_among([*known.opponents, *known.own_side], suit) for suit in range(SPADES))
            return not nils and known.top is None and any(voids)
        case "bags":
            return not nils and view.needs(view.side) <= 1
        case "set":
            return not nils and 0 < view.needs(1 - view.side) >= known.tricks_left - view.needs(view.side) - 1
    return not nils and view.needs(view.side) > 0


def worth_playing(course: str, bids: list[int]) -> bool:
    if course == "set":
        return sum(bids) >= RULES.deck.hand_size - 1
    nils_needed = 2 if course == "two_nils" else int(course.startswith("nil_"))
    return course not in BIDDING and bids.count(0) >= nils_needed


def positions(course: str, rng: Random) -> list[Hand]:
    """The decisions of a hand that is set up to suit a course, in random order.

    The network bids, so that the nils are sound, and `casual` plays, which is far quicker.
    """
    hand = Hand.dealt(RULES, standing_for(course, rng), rng.randrange(4), shuffled_deal(rng, RULES))
    found = []
    while hand.turn is not None:
        bidding, view = hand.ask is Ask.BID, hand.view(hand.turn)
        if not bidding and not hand.played and not worth_playing(course, [bid or 0 for bid in hand.bids]):
            break
        if len(view.legal) > 1 and bidding == (course in BIDDING):
            found.append(hand)
        move = next(iter(preferences(view, shipped(), 1))) if bidding else bots.choose("casual", view)
        hand = hand.move(hand.turn, move)
    return rng.sample(found, len(found))
