"""A position and its playouts as `claims` reads them, with its own copy of the rules that it needs."""

from itertools import pairwise
from typing import NamedTuple

PROMOTED = {
    "standard": [],
    "jokers": ["LJ", "BJ"],
    "joker-joker-deuce": ["2S", "LJ", "BJ"],
    "joker-joker-deuce-deuce": ["2S", "2D", "LJ", "BJ"],
    "deuces-high": ["2S", "2D", "2C", "2H"],
}
TAKEN_OUT = {("standard", 3): ["2C"], ("deuces-high", 3): ["3C"]} | {
    (pack, 4): ["2C", "2H"] for pack in PROMOTED if "joker" in pack
}


def suit_named(sign):
    return "CDHS"["♣♦♥♠".index(sign)]


def cards_named(text):
    return [
        name if name in ("BJ", "LJ") else name[1:].replace("10", "T") + suit_named(name[0])
        for name in text.split()
    ]


class Trick(NamedTuple):
    cards: list[str]
    """By seat."""
    led: str
    winner: int
    card: str
    ruffed: bool


class Playout(NamedTuple):
    bids: list
    blind: list
    taken: list[int]
    """By seat, over the whole hand."""
    tricks: list[Trick]
    """From the open one on."""

    @property
    def now(self):
        return self.tricks[0]


class Position:
    """`playouts(move)` gives that move's deals, each as (bids, blind, every trick's cards by seat)."""

    def __init__(self, request, playouts):
        self.rules, self.ask, self.seat = request["rules"], request["ask"], request["seat"]
        self.hand, self.legal, self.bids = request["hand"], request["legal"], request["bids"]
        self.request, self.scores = request, request["scores"]
        self._deals, self._played_out = playouts, {}
        self._lay_out_pack()

        self.seats = range(len(self.bids))
        self.partners = len(self.seats) == 4 and self.rules.get("partners", True)
        self.partner = (self.seat + 2) % 4 if self.partners else None
        self.own_side = self.side(self.seat)
        self.opponents = [seat for seat in self.seats if seat not in self.own_side]
        self.bids_itself = self.rules.get("first_hand_bids_itself", False) and request["hand_number"] == 1
        penalty = self.rules.get("bag_penalty", 100) / self.rules.get("bag_limit", 10)
        self.bag_worth = self.rules.get("bag_points", 1) - penalty
        self._follow_play(request["tricks"])

    def _lay_out_pack(self):
        pack = self.rules.get("pack", "standard")
        absent = PROMOTED[pack] + TAKEN_OUT.get((pack, len(self.bids)), [])
        self.order = {suit: [r + suit for r in "23456789TJQKA" if r + suit not in absent] for suit in "CDHS"}
        self.order["S"] += PROMOTED[pack]
        self._places = {
            card: (suit, at) for suit, cards in self.order.items() for at, card in enumerate(cards)
        }

    def _follow_play(self, tricks):
        self.voids, self.taken = [set() for _ in self.seats], [0 for _ in self.seats]
        self.open_trick, self.led, self.top, self.top_seat = {}, None, None, None
        played, broken = set(), self.rules.get("lead_spades_any_time", False)
        for number, trick in enumerate(tricks):
            plays = {(trick["leader"] + at) % len(self.seats): card for at, card in enumerate(trick["cards"])}
            led = self.suit(trick["cards"][0]) if plays else None
            no_trumps_yet = number == 0 and not self.rules.get("trump_first_trick", True)
            for seat, card in plays.items():
                if self.suit(card) != led:
                    self.voids[seat].add(led)
                early_lead = seat == trick["leader"] and not broken
                if self.suit(card) == "S" and (
                    early_lead or (no_trumps_yet and (led != "S" or seat == trick["leader"]))
                ):
                    self.voids[seat] |= set("CDH")
            broken = broken or any(self.suit(card) == "S" for card in plays.values())
            played |= set(plays.values())
            if len(plays) == len(self.seats):
                self.taken[self._winner(plays, led)] += 1
            elif plays:
                self.open_trick, self.led, self.top_seat = plays, led, self._winner(plays, led)
                self.top = plays[self.top_seat]
        self.on_lead = self.ask == "play" and not self.open_trick
        self.unseen = set(self._places) - played - set(self.hand)
        self.tricks_left = len(self._places) // len(self.seats) - sum(self.taken)
        self.live_nils = [
            seat for seat in self.seats if self.is_nil(self.bids[seat]) and not self.taken[seat]
        ]

    def _winner(self, plays, led):
        def power(seat):
            suit, place = self._places[plays[seat]]
            return suit == "S", suit == led, place

        return max(plays, key=power)

    def playouts(self, move):
        if repr(move) not in self._played_out:
            self._played_out[repr(move)] = [self._play_out(*deal) for deal in self._deals(move)]
        return self._played_out[repr(move)]

    def _play_out(self, bids, blind, cards):
        if self.request["tricks"]:
            leader = self.request["tricks"][-1]["leader"]
        elif self.rules.get("low_club_leads"):
            leader = cards[0].index(self.order["C"][0])
        else:
            leader = (self.request["dealer"] + 1) % len(self.seats)
        tricks, taken = [], list(self.taken)
        for by_seat in cards[sum(self.taken) :]:
            led = self.suit(by_seat[leader])
            leader = self._winner(dict(enumerate(by_seat)), led)
            tricks.append(Trick(by_seat, led, leader, by_seat[leader], self.suit(by_seat[leader]) != led))
            taken[leader] += 1
        return Playout(bids, blind, taken, tricks)

    # The position

    def side(self, seat):
        return [seat % 2, seat % 2 + 2] if self.partners else [seat]

    def side_of(self, seat):
        return self.side(seat)[0]

    def is_nil(self, bid):
        return bid == 0 and self.rules.get("nil_allowed", True)

    def suit(self, card):
        return self._places[card][0]

    def above(self, card, other):
        return self.suit(card) == self.suit(other) and self._places[card] > self._places[other]

    def beats(self, card):
        return self.above(card, self.top) or self.suit(card) == "S" != self.suit(self.top)

    def held_in(self, suit):
        return [card for card in self.order[suit] if card in self.hand]

    def out_in(self, suit):
        return [card for card in self.order[suit] if card in self.unseen]

    def higher_out(self, card):
        return [other for other in self.unseen if self.above(other, card)]

    def is_top_trump(self, card):
        return card in self.hand and self.suit(card) == "S" and not self.higher_out(card)

    def touch(self, cards):
        live = self.unseen | {self.top} - {None}
        return all(
            self.above(high, low) and not any(self.above(high, one) and self.above(one, low) for one in live)
            for low, high in pairwise(sorted(cards, key=self._places.get))
        )

    def needs(self, seat, bids=None, taken=None):
        bids, taken = bids or self.bids, taken or self.taken
        counts = self.rules.get("nil_tricks_count", True)
        return sum(
            (bids[one] or 0) - taken[one] for one in self.side(seat) if counts or not self.is_nil(bids[one])
        )

    def is_last_set(self, seat):
        limits = {"set_limit": "sets", "sets_running_limit": "sets_running"}
        side = self.side_of(seat)
        return any(
            self.request[count][side] + 1 >= self.rules[limit]
            for limit, count in limits.items()
            if self.rules.get(limit)
        )

    # Facts about a playout

    def wins(self, card, seat=None):
        seat = self.seat if seat is None else seat
        return lambda playout: any((trick.card, trick.winner) == (card, seat) for trick in playout.tricks)

    def taken_now_by(self, seats):
        return lambda playout: playout.now.winner in seats

    def tricks_by(self, seats):
        return lambda playout: sum(trick.winner in seats for trick in playout.tricks)

    def ruffs_by(self, seats):
        return lambda playout: sum(trick.winner in seats and trick.ruffed for trick in playout.tricks)

    def takes_none(self, seat):
        return lambda playout: playout.taken[seat] == 0

    def broken_later(self, seat, suit):
        def fact(playout):
            first = next((trick for trick in playout.tricks if trick.winner == seat), None)
            return first is not None and first is not playout.now and first.led == suit

        return fact

    def made(self, seat):
        return lambda playout: self.needs(seat, playout.bids, playout.taken) <= 0

    def bid_made(self, move):
        nil = move is True or (self.ask == "bid" and self.is_nil(move))
        return self.takes_none(self.seat) if nil else self.made(self.seat)

    def bags(self, seats):
        return lambda playout: sum(self._new_bags(playout, side) for side in {*map(self.side_of, seats)})

    def _new_bags(self, playout, seat):
        nil_tricks = sum(playout.taken[one] for one in self.side(seat) if self.is_nil(playout.bids[one]))
        over = max(-self.needs(seat, playout.bids, playout.taken), 0)
        return over + (0 if self.rules.get("nil_tricks_count", True) else nil_tricks)

    def winner(self, playout):
        """The side that wins the game with this hand, if any."""
        rules, sides = self.rules, range(len(self.scores))
        for side in sides:
            if rules.get("boston_wins") and sum(playout.taken[one] for one in self.side(side)) == sum(
                playout.taken
            ):
                return side
        totals = [self.scores[side] + self._points(playout, side) for side in sides]
        if out := [side for side in sides if self.is_last_set(side) and not self.made(side)(playout)]:
            left = {side: totals[side] for side in sides if side not in out or len(out) == len(sides)}
            first, *others = sorted(left, key=left.get, reverse=True)
            return None if others and left[others[0]] == left[first] else first
        ended = (
            max(totals) >= rules.get("target", 500)
            or min(totals) <= rules.get("losing_score", float("-inf"))
            or self.request["hand_number"] >= rules.get("max_hands", float("inf"))
        )
        return totals.index(max(totals)) if ended and totals.count(max(totals)) == 1 else None

    def _points(self, playout, side):
        rules, seats = self.rules, self.side(side)
        contract, bags = sum(playout.bids[seat] or 0 for seat in seats), self._new_bags(playout, side)
        if not self.made(side)(playout):
            points = -10 * contract
        elif any(playout.blind[seat] and playout.bids[seat] for seat in seats):
            points = 20 * contract
        else:
            points = 200 if rules.get("ten_for_200") and contract >= 10 else 10 * contract
        for seat in (seat for seat in seats if self.is_nil(playout.bids[seat])):
            stake = rules["blind_nil"] if playout.blind[seat] else rules.get("nil", 100)
            points += -stake if playout.taken[seat] else stake
        penalties = (self.request["bags"][side] + bags) // rules.get("bag_limit", 10)
        return points + bags * rules.get("bag_points", 1) - penalties * rules.get("bag_penalty", 100)
