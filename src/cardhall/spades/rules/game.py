"""A whole game: hand after hand until a side has won."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random

from cardhall.cards import CardSet
from cardhall.spades.rules.dealing import shuffled_deal, why_misdealt
from cardhall.spades.rules.earlier import MOST_EARLIER, EarlierHand
from cardhall.spades.rules.hand import Hand
from cardhall.spades.rules.moves import IllegalMove, Move
from cardhall.spades.rules.options import Rules
from cardhall.spades.rules.scoring import score_duplicate
from cardhall.spades.rules.sheet import Sheet
from cardhall.spades.rules.standing import Standing
from cardhall.spades.rules.view import View


@dataclass(frozen=True, slots=True)
class Game:
    """`hands` holds every hand dealt, and `sheets` the score sheets of the finished ones.

    A `duplicate` game is that many hands, each played as if from 0-0, so that results on the same deals can
    be compared. Only such a game can end level, with no `winner`.
    """

    rules: Rules = field(default_factory=Rules)
    start: Standing = field(default_factory=Standing)
    hands: tuple[Hand, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    duplicate: int | None = None

    def __post_init__(self) -> None:
        if not self.sheets:
            object.__setattr__(self, "start", self.start.fitted(self.rules))

    @property
    def hand(self) -> Hand:
        """The hand in play, or between deals the one just finished."""
        if not self.hands:
            raise IllegalMove("not_dealt")
        return self.hands[-1]

    @property
    def standing(self) -> Standing:
        return self.sheets[-1].after if self.sheets else self.start

    @property
    def winner(self) -> int | None:
        return self.sheets[-1].winner if self.sheets else None

    @property
    def over(self) -> bool:
        return self.winner is not None or len(self.sheets) == self.duplicate

    @property
    def needs_deal(self) -> bool:
        return len(self.hands) == len(self.sheets) and not self.over

    @property
    def turn(self) -> int | None:
        return self.hands[-1].turn if self.hands else None

    @property
    def next_dealer(self) -> int | None:
        """None before the first deal, which anyone may make."""
        return self.rules.seating.after(self.hands[-1].dealer) if self.hands else None

    def deal(self, dealer: int, deal: Sequence[CardSet]) -> "Game":
        if not self.needs_deal:
            raise IllegalMove("game_is_won" if self.over else "hand_not_over")
        if dealer not in self.rules.seating.seats or self.next_dealer not in (None, dealer):
            raise IllegalMove("wrong_dealer", dealer=dealer)
        standing = Standing(hand_number=self.standing.hand_number) if self.duplicate else self.standing
        hand = Hand.dealt(self.rules, standing, dealer, deal)
        if reason := why_misdealt(self.rules, deal):
            raise reason
        return replace(self, hands=(*self.hands, hand))

    def deal_shuffled(self, rng: Random) -> "Game":
        dealer = self.next_dealer
        dealer = rng.randrange(self.rules.players) if dealer is None else dealer
        return self.deal(dealer, shuffled_deal(rng, self.rules))

    def move(self, seat: int, move: Move) -> "Game":
        """The game after this move, or `IllegalMove` with the reason."""
        return self.with_hand(self.hand.move(seat, move))

    def with_hand(self, hand: Hand) -> "Game":
        """The game once the hand in play has moved on to `hand`."""
        sheets = (*self.sheets, self._sheet(hand)) if hand.over else self.sheets
        return Game(self.rules, self.start, (*self.hands[:-1], hand), sheets, self.duplicate)

    def with_last_hand(self) -> "Game":
        """The game when time is called: it ends with the hand in play, as if that had been the rule."""
        if self.duplicate:
            return replace(self, duplicate=len(self.hands))
        number = self.hand.standing.hand_number
        rules = replace(self.rules, max_hands=min(number, self.rules.max_hands or number))
        return replace(self, rules=rules, hands=(*self.hands[:-1], replace(self.hand, rules=rules)))

    def without_first(self, hands: int) -> "Game":
        """The same game, with that many finished hands kept only as the totals that it starts from."""
        start = self.sheets[hands - 1].after if hands else self.start
        return replace(self, start=start, hands=self.hands[hands:], sheets=self.sheets[hands:])

    def view(self, seat: int) -> View:
        return self.hand.view(seat, self.earlier(len(self.hands) - 1))

    def earlier(self, hands: int) -> tuple[EarlierHand, ...]:
        """The last of its first so many hands. A duplicate game tells none, to be the same for all."""
        seen = () if self.duplicate else self.hands[max(hands - MOST_EARLIER, 0) : hands]
        return tuple(
            EarlierHand(hand.standing, hand.dealer, hand.bids, hand.blind, hand.tricks) for hand in seen
        )

    def _sheet(self, hand: Hand) -> Sheet:
        if not self.duplicate:
            return hand.sheet()
        return score_duplicate(self.rules, self.standing, hand.sheet(), len(self.hands) == self.duplicate)
