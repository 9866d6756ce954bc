"""How `casual` plays a card: settle what the trick is for, then find the cheapest card that does it."""

from cardhall.cards import QUEEN, SPADES, Card, CardSet
from cardhall.spades.bots.beginner import weakest_first
from cardhall.spades.rules import View
from cardhall.spades.rules.scoring import TRICK_POINTS
from cardhall.spades.rules.tricks import ruled_out


class Situation:
    """What a careful player has noticed by now. Lists of cards run from weakest to strongest."""

    def __init__(self, view: View) -> None:
        self.view, self.deck = view, view.deck
        self.trick = view.tricks[-1]
        self.unseen = view.unseen
        self.out = ruled_out(view.rules, view.tricks)
        self.nils = view.live_nils()
        self.opponents = view.seating.opponents(view.seat)
        self.rivals = [side for side in range(len(view.seating.sides)) if side != view.side]
        self.to_play = self.trick.to_play
        self.cards = weakest_first(view)
        self.winners = [
            c for c in self.cards if not self.trick.cards or self.deck.beats(c, self.trick.top_card)
        ]
        self.losers = [card for card in self.cards if card not in self.winners]
        self.needed = view.needs(view.side)
        self.tricks_left = view.hand.bit_count()

    def suit(self, card: Card) -> CardSet:
        return self.deck.suits[self.deck.suit_of(card)]

    def rank(self, card: Card) -> int:
        return self.deck.rank[card]

    def is_spade(self, card: Card) -> bool:
        return self.deck.suit_of(card) == SPADES

    def is_out(self, seat: int, card: Card) -> bool:
        return bool(self.out[seat] >> card & 1) or not self.unseen & self.suit(card)

    def is_boss(self, card: Card) -> bool:
        return not self.unseen & self.deck.above[card]

    def length(self, card: Card) -> int:
        return (self.view.hand & self.suit(card)).bit_count()

    def can_trump(self, seat: int, led: Card) -> bool:
        return (
            not self.is_spade(led)
            and self.is_out(seat, led)
            and not self.is_out(seat, self.deck.ranked[SPADES][0])
        )

    def wants_tricks(self) -> bool:
        """Tricks are wanted for the contract, or for a set that is within reach. Others are only bags."""
        view, rules = self.view, self.view.rules
        theirs = sum(max(view.needs(side), 0) for side in self.rivals)
        spare = self.tricks_left - theirs - max(self.needed, 0)
        bags_cost = rules.bag_penalty > (rules.bag_points - 1) * rules.bag_limit
        if rules.bids_itself(view.standing.hand_number) or not bags_cost:
            return True
        return 0 < self.needed <= self.tricks_left or (theirs > 0 and 0 <= spare <= 1)

    def contract_wins_game(self) -> bool:
        """Whether making the contract wins, even if the opponents make theirs and their nil."""
        view, rules = self.view, self.view.rules
        totals = [
            score + TRICK_POINTS * view.contract(side) for side, score in enumerate(view.standing.scores)
        ]
        their_most = max(totals[side] for side in self.rivals) + rules.nil + self.deck.hand_size
        return self.needed > 0 and totals[view.side] >= rules.target and totals[view.side] > their_most


def play(view: View) -> Card:
    here = Situation(view)
    if view.seat in here.nils:
        return _keep_nil(here)
    partner = view.partner
    if partner is not None and partner in here.nils and (card := cover_nil(here, partner)) is not None:
        return card
    if (card := attack_nil(here)) is not None:
        return card
    if not here.wants_tricks():
        return _duck(here)
    return _follow(here) if here.trick.cards else _lead(here)


def _keep_nil(here: Situation) -> Card:
    def danger(card: Card) -> float:
        suit = here.deck.below[card]
        guards = (here.view.hand & suit).bit_count()
        return (here.unseen & suit).bit_count() - 2.5 * guards * (not here.is_spade(card))

    if not here.trick.cards:
        return min(here.cards, key=lambda card: (here.is_boss(card), here.rank(card)))
    if not here.losers:
        return here.winners[0 if here.to_play else -1]
    one_suit = len({here.suit(card) for card in here.losers}) == 1
    if one_suit or here.is_spade(here.losers[-1]):
        return here.losers[-1]
    return max(here.losers, key=danger)


def cover_nil(here: Situation, partner: int) -> Card | None:
    trick = here.trick
    if not trick.cards:
        return max(
            here.cards,
            key=lambda card: (
                here.is_out(partner, card),
                -here.rank(card) if here.is_out(partner, card) else here.rank(card),
            ),
        )
    if partner in here.to_play:
        led = trick.cards[0]
        exposed = not here.is_out(partner, led) and here.suit(trick.top_card) == here.suit(led)
        if here.winners and exposed and here.rank(trick.top_card) < QUEEN:
            return here.winners[-1 if here.suit(here.winners[0]) == here.suit(led) else 0]
    elif trick.winner == partner:
        return (here.winners or here.losers)[0]
    # High cards are for covering: spend one only when the contract is running out of tricks.
    pressed = 0 < here.needed >= here.tricks_left - 3
    cheap = here.needed > 0 and here.winners and not here.is_boss(here.winners[0])
    return None if pressed or cheap else here.cards[0]


def attack_nil(here: Situation) -> Card | None:
    targets = [seat for seat in here.opponents if seat in here.nils]
    if not targets or here.contract_wins_game():
        return None
    if not here.trick.cards:
        held = [card for card in here.cards if not here.is_out(targets[0], card)]
        return min(held, key=here.rank) if held and here.needed < here.tricks_left - 2 else None
    if here.trick.winner in targets and here.losers:
        return here.losers[-1]
    if targets[0] in here.to_play and here.losers and here.needed < here.tricks_left - 4:
        return here.losers[-1] if here.needed <= 0 else here.losers[0]
    return None


def _duck(here: Situation) -> Card:
    if not here.trick.cards:
        return min(here.cards, key=lambda card: (here.is_boss(card), here.rank(card)))
    if here.losers:
        return here.losers[-1]
    return here.winners[0 if here.to_play else -1]


def _lead(here: Situation) -> Card:
    partner = here.view.partner

    def merit(card: Card) -> float:
        trumped = any(here.can_trump(seat, card) for seat in here.opponents)
        if here.is_boss(card) and not trumped:
            return 20 if here.is_spade(card) else 30 - here.length(card)
        feeds_partner = partner is not None and here.can_trump(partner, card)
        suit_cost = 4 if here.is_spade(card) else here.length(card)
        return 12 * feeds_partner - 15 * trumped - suit_cost - here.rank(card) / 2

    return max(here.cards, key=merit)


def _follow(here: Situation) -> Card:
    trick, led = here.trick, here.trick.cards[0]
    if not here.winners:
        return _discard(here)
    partner_has_it = trick.winner == here.view.partner and (
        not here.to_play or here.is_boss(trick.top_card) or here.suit(trick.top_card) != here.suit(led)
    )
    if partner_has_it:
        return _discard(here) if here.losers else here.winners[0]
    if not here.to_play or here.suit(here.winners[0]) != here.suit(led):
        return here.winners[0]
    if any(here.can_trump(seat, led) for seat in here.to_play if seat in here.opponents):
        return here.cards[0]
    if bosses := [card for card in here.winners if here.is_boss(card)]:
        return bosses[0]
    # Low with two or more still to play, and high with one.
    return here.cards[0] if len(here.to_play) >= 2 else here.winners[-1]


def _discard(here: Situation) -> Card:
    return min(here.losers, key=lambda c: (here.is_spade(c), here.rank(c) + here.length(c)))
