"""A card by habit. It asks what `casual` asks of a trick, and each habit is one answer."""

from collections.abc import Callable
from random import Random

from cardhall.cards import ACE, JACK, KING, Card
from cardhall.spades.bots.casual.play import Situation, attack_nil, cover_nil
from cardhall.spades.rules import View
from cardhall.spades.training.family.habits import Habits


class _Turn(Situation):
    def __init__(self, view: View, habits: Habits) -> None:
        super().__init__(view)
        self.ways = habits.ways

    def is_top(self, card: Card) -> bool:
        """A player who does not count knows only that aces win, and kings once the ace has gone."""
        return self.is_boss(card) and (self.ways["tops"] == "counted" or self.rank(card) >= KING)

    def first(self, order: str, cards: list[Card]) -> Card:
        orders: dict[str, Callable[[Card], tuple[int, ...]]] = {
            "lowest": lambda card: (self.rank(card),),
            "highest": lambda card: (-self.rank(card),),
            "short": lambda card: (self.length(card), self.deck.suit_of(card), self.rank(card)),
            "long": lambda card: (-self.length(card), self.deck.suit_of(card), self.rank(card)),
            "high_short": lambda card: (self.length(card), -self.rank(card)),
            "high_long": lambda card: (-self.length(card), -self.rank(card)),
        }
        return min(cards, key=orders[order.removeprefix("low_").removesuffix("_side")])

    def side_cards(self, cards: list[Card]) -> list[Card]:
        return [card for card in cards if not self.is_spade(card)] or cards

    def wants_tricks(self) -> bool:
        view, way = self.view, self.ways["wants"]
        theirs = sum(max(view.needs(side), 0) for side in self.rivals)
        match way:
            case "always":
                return True
            case "own_bid":
                return (
                    view.taken[view.seat] < (view.bids[view.seat] or 0) or self.needed >= self.tricks_left - 1
                )
            case _ if self.needed > 0 or view.rules.bids_itself(view.standing.hand_number):
                return True
            case "few_bags":
                return view.standing.bags[view.side] - self.needed < view.rules.bag_limit - 4
            case "until_both_made":
                return 0 < theirs <= self.tricks_left
        return way != "contract" and theirs > 0 and 0 <= self.tricks_left - theirs <= int(way[-1])


def play(view: View, habits: Habits, rng: Random) -> Card:
    here = _Turn(view, habits)
    if view.seat in here.nils:
        return _keep_nil(here)
    partner = view.partner
    if partner is not None and partner in here.nils and (card := _cover(here, partner)) is not None:
        return card
    if (card := _attack(here)) is not None:
        return card
    if not here.wants_tricks():
        return _duck(here)
    return _follow(here, rng) if here.trick.cards else _lead(here)


def _keep_nil(here: _Turn) -> Card:
    if not (here.trick.cards and here.losers):
        return _duck(here)
    way = here.ways["nil_sheds"]
    if way == "spades_first" or len({here.suit(card) for card in here.losers}) == 1:
        return here.losers[-1]
    honours = [card for card in here.losers if here.rank(card) >= JACK]
    return (
        here.first("high_short", honours)
        if way == "short" and honours
        else here.first("highest", here.losers)
    )


def _cover(here: _Turn, partner: int) -> Card | None:
    way = here.ways["covers"]
    if way == "as_casual":
        return cover_nil(here, partner)
    if not here.trick.cards:
        return None if way == "only_behind" else here.first("highest", here.side_cards(here.cards))
    if here.winners and partner in here.to_play and way != "only_behind":
        following = here.suit(here.winners[0]) == here.suit(here.trick.cards[0])
        return here.winners[-1 if way == "highest" and following else 0]
    return here.winners[0] if here.winners and here.trick.winner == partner else None


def _attack(here: _Turn) -> Card | None:
    way, targets = here.ways["attacks"], [seat for seat in here.opponents if seat in here.nils]
    if way == "as_casual":
        return attack_nil(here)
    if not targets or way == "never":
        return None
    pressing = way == "always" or (way == "once_made" and here.needed <= 0)
    if not here.trick.cards:
        return here.first("lowest", here.side_cards(here.cards)) if pressing else None
    if here.losers and here.trick.winner in targets:
        return here.losers[-1 if pressing else 0]
    return here.cards[0] if pressing and targets[0] in here.to_play else None


def _duck(here: _Turn) -> Card:
    ways = here.ways
    if not here.trick.cards:
        return here.first(
            ways["exits"], here.cards if ways["exits"] == "lowest" else here.side_cards(here.cards)
        )
    if not here.losers:
        high = ways["must_win"] == "high" or (ways["must_win"] == "high_if_last" and not here.to_play)
        return here.winners[-1 if high else 0]
    if ways["ducks"] == "high_side":
        return here.side_cards(here.losers)[-1]
    return here.losers[-1 if ways["ducks"] == "high" else 0]


def _lead(here: _Turn) -> Card:
    ways, cards, partner = here.ways, here.cards, here.view.partner
    if ways["minds_ruffs"] != "no":
        cards = [
            card for card in cards if not any(here.can_trump(seat, card) for seat in here.opponents)
        ] or cards
    tops = [card for card in cards if here.is_top(card)]
    cashed = {
        "any": tops,
        "side_first": here.side_cards(tops),
        "side_only": [card for card in tops if not here.is_spade(card)],
        "aces": [card for card in tops if here.rank(card) >= ACE],
        "none": [],
    }[ways["cashes"]]
    if cashed:
        return here.first(ways["cashes_from"], cashed)
    if ways["minds_ruffs"] == "both" and partner is not None:
        cards = [card for card in cards if here.can_trump(partner, card)] or cards
    spades = [card for card in cards if here.is_spade(card)]
    if ways["leads_spades"] == "when_long" and 3 * len(spades) > here.tricks_left:
        cards = spades
    return here.first(ways["leads"], cards if ways["leads_spades"] == "freely" else here.side_cards(cards))


def _follow(here: _Turn, rng: Random) -> Card:
    trick, led, winners = here.trick, here.trick.cards[0], here.winners
    if not winners or (trick.winner == here.view.partner and _leaves_it(here)):
        return _throw(here, rng) if here.losers else winners[0]
    if not here.to_play:
        return winners[0]
    if here.suit(winners[0]) != here.suit(led):
        short = (here.unseen & here.suit(led)).bit_count() < 4
        return winners[-1 if short and here.ways["ruffs"] == "high_if_short" else 0]
    if here.ways["minds_ruffs"] == "both" and any(here.can_trump(seat, led) for seat in here.to_play[:1]):
        return here.cards[0]
    way = here.ways["second" if len(here.to_play) > 1 else "third"]
    if way.startswith("top_or_") and (tops := [card for card in winners if here.is_top(card)]):
        return tops[0]
    return {"low": here.cards[0], "cheapest": winners[0], "highest": winners[-1]}[way.removeprefix("top_or_")]


def _leaves_it(here: _Turn) -> bool:
    top = here.trick.top_card
    safe = here.is_top(top) or here.suit(top) != here.suit(here.trick.cards[0])
    ways = {"always": True, "on_top": safe, "on_honour": safe or here.rank(top) >= JACK, "when_last": False}
    return not here.to_play or ways[here.ways["leaves_partner"]]


def _throw(here: _Turn, rng: Random) -> Card:
    cards = here.side_cards(here.losers)
    if here.ways["false_cards"] == "yes" and (small := [card for card in cards if here.rank(card) < JACK]):
        return rng.choice(small)
    return here.first(here.ways["discards"], [card for card in cards if not here.is_top(card)] or cards)
