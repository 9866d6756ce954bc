"""One hand, from the deal to the last trick, with every seat's cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TypeVar

from cardhall.cards import NAMES, Card, CardSet, cards_in
from cardhall.i18n import Refusal
from cardhall.spades.rules.bidding import (
    bidders,
    bids_first,
    blind_offers,
    legal_bids,
    may_go_blind,
    partner_bid,
    passes_due,
)
from cardhall.spades.rules.earlier import EarlierHand
from cardhall.spades.rules.moves import Ask, IllegalMove, Move
from cardhall.spades.rules.options import BLIND_BIDS, NIL, Rules
from cardhall.spades.rules.scoring import score_unchecked
from cardhall.spades.rules.sheet import Sheet
from cardhall.spades.rules.standing import Standing
from cardhall.spades.rules.tricks import Trick, legal_cards, why_not_card, why_not_held
from cardhall.spades.rules.view import View

T = TypeVar("T")


def _with(by_seat: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    return (*by_seat[:seat], value, *by_seat[seat + 1 :])


@dataclass(frozen=True, slots=True)
class Hand:
    """Holds secrets: give players and bots `view(seat)`, never this.

    During play the last of `tricks` is the open one, and may be empty. `ask` and `turn` are None once the
    hand is over. A seat that makes no bid keeps None in `bids`. With `blind`, a bid of 0 is blind nil and any
    other the blind contract.
    """

    rules: Rules
    standing: Standing
    dealer: int
    deal: tuple[CardSet, ...]
    held: tuple[CardSet, ...]
    looked: tuple[bool, ...]
    bids: tuple[int | None, ...]
    blind: tuple[bool, ...]
    passes: tuple[CardSet, ...]
    taken: tuple[int, ...]
    ask: Ask | None = None
    turn: int | None = None
    tricks: tuple[Trick, ...] = ()
    played: CardSet = 0

    @classmethod
    def dealt(cls, rules: Rules, standing: Standing, dealer: int, deal: Sequence[CardSet]) -> "Hand":
        deck = rules.deck
        for cards in deal:
            if foreign := why_not_held(rules, cards, cards):
                raise foreign
        if len(deal) != deck.players or any(cards.bit_count() != deck.hand_size for cards in deal):
            raise Refusal("deal_size", cards=deck.hand_size, players=deck.players)
        for first, second in combinations(deal, 2):
            if twice := cards_in(first & second):
                raise Refusal("deal_not_a_deck", card=NAMES[twice[0]])
        no, zeros, bids = (False,) * deck.players, (0,) * deck.players, (None,) * deck.players
        held, standing = tuple(deal), standing.fitted(rules)
        fresh = cls(
            rules, standing, dealer, held, held, looked=no, bids=bids, blind=no, passes=zeros, taken=zeros
        )
        return fresh._next_before_play()

    @property
    def over(self) -> bool:
        return self.ask is None

    @property
    def spades_broken(self) -> bool:
        return bool(self.played & self.rules.deck.trumps)

    @property
    def pass_count(self) -> int:
        """How many cards the seat on turn must pass."""
        return self._passes_left()[0][1] if self.ask is Ask.PASS else 0

    def sees_cards(self, seat: int) -> bool:
        """False while the seat could still bid blind, or its partner could bid blind for both."""
        rules, partner = self.rules, self.rules.seating.partner(seat)
        if self.looked[seat] or self.blind[seat]:
            return True
        if not may_go_blind(rules, self.standing, rules.seating.side_of(seat)):
            return True
        bids_second = rules.blind_bid and not bids_first(rules, self.dealer, seat)
        if bids_second and partner is not None and not (self.looked[partner] or self.blind[partner]):
            return False
        return not self._blind_offers(seat)

    def received(self, seat: int) -> CardSet:
        partner = self.rules.seating.partner(seat)
        return 0 if partner is None else self.passes[partner]

    def legal(self) -> list[int]:
        """What the seat on turn may answer. For a pass, the cards that it chooses among."""
        if self.turn is None:
            return []
        if self.ask is Ask.BLIND:
            return self._blind_offers(self.turn)
        held = self.held[self.turn]
        if self.ask is Ask.BID:
            return legal_bids(self.rules, partner_bid(self.rules, self.bids, self.turn), held)
        if self.ask is Ask.PASS:
            return cards_in(held)
        return cards_in(legal_cards(self.rules, held, self.tricks[-1], self.played))

    def view(self, seat: int, earlier: tuple[EarlierHand, ...] = ()) -> View:
        on_turn = seat == self.turn
        return View(
            rules=self.rules,
            standing=self.standing,
            seat=seat,
            dealer=self.dealer,
            hand=self.held[seat] if self.sees_cards(seat) else 0,
            bids=self.bids,
            blind=self.blind,
            passed=self.passes[seat],
            received=self.received(seat),
            tricks=self.tricks,
            ask=self.ask if on_turn else None,
            legal=tuple(self.legal()) if on_turn else (),
            count=self.pass_count if on_turn else 0,
            earlier=earlier,
        )

    def move(self, seat: int, move: Move) -> "Hand":
        """The hand after this move, or `IllegalMove` with the reason."""
        if seat != self.turn:
            raise IllegalMove("hand_over" if self.over else "out_of_turn")
        if self.ask is Ask.PLAY:
            return self._play(seat, move)
        if reason := self.view(seat).why_not(move):
            raise reason
        if self.ask is Ask.PASS:
            after = self._pass(seat, move)
        elif self.ask is Ask.BID:
            after = replace(self, bids=_with(self.bids, seat, move))
        elif move:
            bid = move if move in BLIND_BIDS else NIL
            after = replace(self, bids=_with(self.bids, seat, bid), blind=_with(self.blind, seat, True))
        else:
            after = replace(self, looked=_with(self.looked, seat, True))
        return after._next_before_play()

    def sheet(self) -> Sheet:
        """The score sheet of a finished hand."""
        return score_unchecked(self.rules, self.standing, self.bids, self.taken, self.blind)

    def steps(self) -> list[tuple["Hand", Move]]:
        """Each position so far, with the move that was made in it."""
        hand = Hand.dealt(self.rules, self.standing, self.dealer, self.deal)
        plays = (card for trick in self.tricks for card in trick.cards)
        steps = []
        while hand != self and hand.turn is not None:
            move = (
                next(plays)
                if hand.ask is Ask.PLAY
                else answer_before_play(hand, self.bids, self.blind, self.passes)
            )
            steps.append((hand, move))
            hand = hand.move(hand.turn, move)
        return steps

    def _blind_offers(self, seat: int) -> list[int]:
        return blind_offers(self.rules, self.standing, seat, self.dealer, self.bids, self.blind)

    def _passes_left(self) -> list[tuple[int, int]]:
        due = passes_due(self.rules, self.dealer, self.bids, self.blind)
        return [(giver, count) for giver, count in due if not self.passes[giver]]

    def _next_before_play(self) -> "Hand":
        rules = self.rules
        for seat in bidders(rules, self.standing, self.dealer, self.bids, self.blind):
            if self.bids[seat] is None:
                return replace(self, ask=Ask.BID if self.sees_cards(seat) else Ask.BLIND, turn=seat)
        if left := self._passes_left():
            return replace(self, ask=Ask.PASS, turn=left[0][0])
        leader = rules.seating.after(self.dealer)
        if rules.low_club_leads:
            leader = next(seat for seat, held in enumerate(self.held) if held >> rules.deck.lowest_club & 1)
        return replace(self, ask=Ask.PLAY, turn=leader, tricks=(Trick(leader, (), rules.deck),))

    def _pass(self, seat: int, cards: CardSet) -> "Hand":
        movers = (seat, self.rules.seating.partner(seat))
        held = tuple(own ^ cards if other in movers else own for other, own in enumerate(self.held))
        return replace(self, held=held, passes=_with(self.passes, seat, cards))

    def _play(self, seat: int, card: Card) -> "Hand":
        trick = self.tricks[-1]
        if reason := why_not_card(self.rules, card, self.held[seat], trick, self.played):
            raise reason
        deck = trick.deck
        trick = Trick(trick.leader, (*trick.cards, card), deck)
        tricks, taken, played = (*self.tricks[:-1], trick), self.taken, self.played | 1 << card
        over = played == deck.cards
        if trick.complete:
            winner = trick.winner
            taken = _with(taken, winner, taken[winner] + 1)
            if not over:
                tricks = (*tricks, Trick(winner, (), deck))
        return replace(
            self,
            held=_with(self.held, seat, self.held[seat] ^ 1 << card),
            tricks=tricks,
            taken=taken,
            played=played,
            ask=None if over else Ask.PLAY,
            turn=None if over else tricks[-1].turn,
        )


def answer_before_play(
    hand: Hand, bids: Sequence[int | None], blind: Sequence[bool], passes: Sequence[CardSet]
) -> Move:
    """The move that the seat on turn made in `hand`, given how the bidding and the exchange came out."""
    seat = hand.turn
    assert seat is not None
    bid = bids[seat]
    if hand.ask is Ask.BLIND:
        return blind[seat] and (bid or True)
    if hand.ask is Ask.PASS:
        return passes[seat]
    if bid is None:
        raise Refusal("bid_missing", seat=seat)
    return bid
