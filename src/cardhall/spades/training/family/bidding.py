"""A bid by habit: each card counts for what this player thinks it worth."""

from random import Random

from cardhall.cards import ACE, KING, QUEEN
from cardhall.spades.bots.beginner import nearest_bid
from cardhall.spades.bots.casual import bidding as casual
from cardhall.spades.rules import View
from cardhall.spades.rules.options import NIL
from cardhall.spades.training.family.habits import Habits


def bid(view: View, habits: Habits, rng: Random) -> int:
    worth, rules = habits.amounts, view.rules
    if rules.bidding != "free" or rules.players == 3:
        usual = casual.bid(view)
        return (
            usual if rules.is_nil(usual) else nearest_bid(view, usual + worth["optimism"] + rng.gauss(0, 0.3))
        )
    tricks = _count(view, worth)
    bar = (
        worth["nil_bar"]
        - worth["nil_trusts_partner"] * ((view.partner_bid or 3) - 3)
        - 0.1 * rules.nil_exchange
    )
    may_go_nil = NIL in view.legal and rules.nil_allowed and view.partner_bid != NIL
    if may_go_nil and tricks <= worth["nil_most_tricks"] and casual.nil_chance(view.deck, view.hand) > bar:
        return NIL
    crowding = sum((other or 0.5) - casual.USUAL_BID[4] for other in view.bids if other is not None)
    slip = rng.gauss(0, 4 * max(worth["slips"], 0))
    return nearest_bid(view, tricks + worth["optimism"] - worth["crowding"] * crowding + slip)


def _count(view: View, worth: dict[str, float]) -> float:
    deck, tricks = view.deck, 0.0
    *sides, spades = (
        [deck.rank[card] for card in deck.sorted(view.hand & suit)][::-1] for suit in deck.suits
    )
    for ranks in sides:
        king = worth["king" if len(ranks) > 1 else "bare_king"] * (KING in ranks)
        queen = worth["queen"] * (QUEEN in ranks and len(ranks) > 2)
        tricks += (ACE in ranks) + (king + queen) * max(
            1 - worth["long_suit_doubt"] * max(len(ranks) - 4, 0), 0
        )
    spare = 0
    for place, rank in enumerate(spades):
        if rank >= QUEEN:
            tricks += (
                1
                if rank >= ACE
                else worth["spade_honour" if len(spades) > ACE - rank else "bare_spade_honour"]
            )
        else:
            spare += place < 3
    tricks += worth["third_spade"] * (len(spades) > 2) + worth["long_spade"] * max(len(spades) - 3, 0)
    return tricks + worth["ruff"] * min(spare, sum(max(2 - len(ranks), 0) for ranks in sides))
