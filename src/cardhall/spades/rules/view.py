"""All that one seat may know, and what follows from it."""

from dataclasses import dataclass
from typing import Any

from cardhall.cards import NAMES, CardSet, names
from cardhall.spades.rules.bidding import partner_bid, why_not_bid
from cardhall.spades.rules.deck import Deck
from cardhall.spades.rules.earlier import EarlierHand
from cardhall.spades.rules.moves import Ask, IllegalMove, Move
from cardhall.spades.rules.options import Rules
from cardhall.spades.rules.seating import Seating
from cardhall.spades.rules.standing import Standing
from cardhall.spades.rules.tricks import Trick, played_cards, tricks_taken, why_not_card, why_not_held


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    """`ask` is None, and `legal` empty, unless this seat is on turn."""

    rules: Rules
    standing: Standing
    seat: int
    dealer: int
    hand: CardSet
    bids: tuple[int | None, ...]
    blind: tuple[bool, ...]
    passed: CardSet
    received: CardSet
    tricks: tuple[Trick, ...]
    ask: Ask | None
    legal: tuple[int, ...]
    count: int
    earlier: tuple[EarlierHand, ...] = ()
    """Oldest first."""

    @property
    def deck(self) -> Deck:
        return self.rules.deck

    @property
    def seating(self) -> Seating:
        return self.rules.seating

    @property
    def side(self) -> int:
        return self.seating.side_of(self.seat)

    @property
    def partner(self) -> int | None:
        return self.seating.partner(self.seat)

    @property
    def partner_bid(self) -> int | None:
        """None if there is no partner, or no bid yet."""
        return partner_bid(self.rules, self.bids, self.seat)

    @property
    def played(self) -> CardSet:
        return played_cards(self.tricks)

    @property
    def unseen(self) -> CardSet:
        """The cards in the other hands."""
        return self.deck.cards & ~self.hand & ~self.played

    @property
    def with_partner(self) -> CardSet:
        """Cards passed to the partner that are known to be there still."""
        return self.passed & self.unseen

    @property
    def taken(self) -> tuple[int, ...]:
        return tricks_taken(self.tricks, self.rules.players)

    def is_nil(self, seat: int) -> bool:
        return self.rules.is_nil(self.bids[seat])

    def live_nils(self) -> list[int]:
        """The seats whose nil has taken no trick yet."""
        return [seat for seat, tricks in enumerate(self.taken) if self.is_nil(seat) and not tricks]

    def contract(self, side: int) -> int:
        return sum(self.bids[seat] or 0 for seat in self.seating.sides[side])

    def needs(self, side: int) -> int:
        """Tricks that a side still needs for its contract; below zero, those it has over."""
        taken, seats = self.taken, self.seating.sides[side]
        counted = (taken[seat] for seat in seats if self.rules.nil_tricks_count or not self.is_nil(seat))
        return self.contract(side) - sum(counted)

    def why_not(self, move: Move) -> IllegalMove | None:
        """The reason that this seat may not make this move, or None if it may."""
        match self.ask:
            case Ask.BLIND:
                return None if move in self.legal else IllegalMove("blind_not_allowed")
            case Ask.BID:
                return why_not_bid(self.rules, move, self.partner_bid, self.hand)
            case Ask.PASS:
                if move >> len(NAMES) or move.bit_count() != self.count:
                    return IllegalMove("pass_count", count=self.count)
                return why_not_held(self.rules, move, self.hand)
            case Ask.PLAY:
                return why_not_card(self.rules, move, self.hand, self.tricks[-1], self.played)
        return IllegalMove("out_of_turn")

    def rest_is_certain(self) -> bool:
        """Whether this seat, on turn, can tell that no choice of anyone's changes who takes the rest."""
        if self.ask is not Ask.PLAY:
            return False
        if self.hand.bit_count() == 1:
            return True
        deck, trick = self.deck, self.tricks[-1]
        against = self.unseen | played_cards([trick])
        all_top = not any(
            against & deck.above[deck.lowest(mine)] for suit in deck.suits if (mine := self.hand & suit)
        )
        only_spades = not self.hand & ~deck.trumps
        return all_top and (only_spades or not (trick.cards or against & deck.trumps))

    def to_json(self) -> dict[str, Any]:
        """The bot protocol's request."""
        in_cards = self.ask in (Ask.PASS, Ask.PLAY)
        request = {
            "protocol": 1,
            "ask": self.ask and self.ask.value,
            "seat": self.seat,
            "dealer": self.dealer,
            "rules": self.rules.to_json(),
            **self.standing.to_json(self.rules),
            "hand": names(self.hand),
            "bids": list(self.bids),
            "blind": list(self.blind),
            "passed": names(self.passed),
            "received": names(self.received),
            "tricks": [trick.to_json() for trick in self.tricks],
            "legal": [NAMES[card] for card in self.legal] if in_cards else list(self.legal),
        }
        if self.earlier:
            request["earlier"] = [hand.to_json(self.rules) for hand in self.earlier]
        return request | {"count": self.count} if self.ask is Ask.PASS else request
