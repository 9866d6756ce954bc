"""House rules. The same keys stand in a rules file, a record and a bot's request."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any, cast

from cardhall import shapes
from cardhall.cards import JOKERS, NAMES, NotACard, names, parse_card
from cardhall.i18n import Refusal
from cardhall.spades.rules.combinations import CONFLICTS
from cardhall.spades.rules.deck import PACKS, THREES, TWOS, Deck, deck_of
from cardhall.spades.rules.seating import Seating, seating_of

NIL = 0
MOST = 100_000
BLIND_BIDS = range(4, 14)

RANGES = {
    "target": (1, MOST),
    "losing_score": (-MOST, -1),
    "max_hands": (1, MOST),
    "nil": (0, MOST),
    "nil_exchange": (0, 4),
    "blind_nil": (0, MOST),
    "blind_nil_behind": (0, MOST),
    "blind_nil_exchange": (0, 4),
    "bag_limit": (1, MOST),
    "bag_penalty": (0, MOST),
    "min_team_bid": (0, 13),
    "players": (3, 4),
    "blind_bid": (0, BLIND_BIDS[-1]),
    "bag_points": (-10, 10),
    "set_limit": (1, MOST),
    "sets_running_limit": (1, MOST),
    "ten_made": (1, MOST),
    "ten_set": (0, MOST),
    "boston_points": (1, MOST),
    "renege_tricks": (0, 13),
}
"""The least and most of each numeric option."""

CHOICES = {"pack": tuple(PACKS), "bidding": ("free", "whiz", "mirror", "suicide")}
"""The options that are a word."""

LISTS = {
    "top_trumps": tuple(reversed(names(JOKERS | TWOS))),
    "left_out": tuple(names(TWOS) + names(THREES)),
    "misdeal": ("no_spades", "no_faces"),
}
"""The options that are a list, with what it may hold. Those in none of the tables are true or false."""

_BY_PLAYERS = cast(bool, None)


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """Unless `partners` is given, four play as partners and three each for themselves."""

    target: int = 500
    losing_score: int | None = None
    max_hands: int | None = None
    nil: int = 100
    nil_exchange: int = 0
    nil_tricks_count: bool = True
    blind_nil: int = 0
    blind_nil_behind: int = 100
    blind_nil_exchange: int = 0
    bag_limit: int = 10
    bag_penalty: int = 100
    min_team_bid: int = 0
    ten_for_200: bool = False
    lead_spades_any_time: bool = False
    pack: str = "standard"
    players: int = 4
    partners: bool = _BY_PLAYERS
    bidding: str = "free"
    nil_allowed: bool = True
    min_bid_with_nil: bool = False
    blind_bid: int = 0
    first_hand_bids_itself: bool = False
    bag_points: int = 1
    boston_wins: bool = False
    low_club_leads: bool = False
    trump_first_trick: bool = True
    set_limit: int | None = None
    sets_running_limit: int | None = None
    teams_bid_in_turn: bool = False
    blind_bid_or_more: bool = False
    ten_made: int | None = None
    ten_set: int | None = None
    boston_points: int | None = None
    top_trumps: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    misdeal: tuple[str, ...] = ()
    renege_tricks: int = 3
    renege_gives_tricks: bool = False

    def __post_init__(self) -> None:
        if self.partners is _BY_PLAYERS:
            object.__setattr__(self, "partners", self.players != 3)
        for key, field in self.__dataclass_fields__.items():
            if key in LISTS:
                object.__setattr__(self, key, _read_list(key, getattr(self, key)))
            elif getattr(self, key) is not None or field.default is not None:
                _check_option(key, getattr(self, key))
        if self.blind_bid and self.blind_bid not in BLIND_BIDS:
            raise Refusal("blind_bid_range", least=BLIND_BIDS[0], most=BLIND_BIDS[-1], found=self.blind_bid)
        for pair in CONFLICTS:
            if pair[0].holds(self) and pair[1].holds(self):
                first, second = (f"{it.option} = {shapes.shown(getattr(self, it.option))}" for it in pair)
                raise Refusal("options_conflict", first=first, second=second)
        _ = self.deck  # Refuses a pack that does not deal evenly.

    @property
    def seating(self) -> Seating:
        return seating_of(self.players, self.partners)

    @property
    def deck(self) -> Deck:
        return deck_of(self.pack, self.players, self.top_trumps, self.left_out)

    @property
    def limits_sets(self) -> bool:
        return self.set_limit is not None or self.sets_running_limit is not None

    @property
    def blind_contracts(self) -> range:
        """The numbers of tricks that a team may bid blind."""
        if not self.blind_bid:
            return range(0)
        return range(self.blind_bid, BLIND_BIDS.stop if self.blind_bid_or_more else self.blind_bid + 1)

    def is_nil(self, bid: int | None) -> bool:
        """Where nil is not allowed, 0 is an ordinary bid."""
        return bid == NIL and self.nil_allowed

    def bids_itself(self, hand_number: int) -> bool:
        """Whether this hand is played with no bids."""
        return self.first_hand_bids_itself and hand_number == 1

    @classmethod
    def from_json(cls, options: object) -> "Rules":
        """A missing key has its default, and an unknown key is refused."""
        if not isinstance(options, Mapping):
            raise Refusal("options_not_table")
        given = dict(options)
        version = given.pop("version", 1)
        if version not in (1, "1"):
            raise Refusal("options_version", version=shapes.shown(version))
        for key in CHOICES:
            if isinstance(word := given.get(key), str):
                given[key] = plain_word(word)
        return cls(**shapes.table(given, "", DEFAULTS))

    def to_json(self) -> dict[str, Any]:
        """The options that differ from the defaults. That three have no partners goes without saying."""
        changed = {
            key: list(value) if key in LISTS else value
            for key, default in DEFAULTS.items()
            if (value := getattr(self, key)) != default
        }
        if "players" in changed:
            del changed["partners"]
        return changed


def plain_word(typed: str) -> str:
    """A preset's or an option's word as people type it: `Joker Joker Deuce` is `joker-joker-deuce`."""
    return "-".join(typed[: shapes.MAX_SHOWN].lower().replace("_", " ").split())


def _check_option(key: str, value: object) -> None:
    if key in CHOICES:
        shapes.choice(value, key, CHOICES[key])
    elif key not in RANGES:
        shapes.flag(value, key)
    else:
        shapes.number(value, key, *RANGES[key])


def _read_list(key: str, value: object) -> tuple[str, ...]:
    known = LISTS[key]
    typed = shapes.sequence(value, key, most=len(known))
    listed = [shapes.choice(_usual_spelling(entry), key, known) for entry in typed]
    if twice := [entry for entry in listed if listed.count(entry) > 1]:
        raise Refusal("listed_twice", place=key, entry=twice[0])
    # Only the top trumps have an order.
    return tuple(listed if key == "top_trumps" else sorted(listed, key=known.index))


def _usual_spelling(entry: object) -> object:
    try:
        return NAMES[parse_card(entry)]
    except NotACard:
        return plain_word(entry).replace("-", "_") if isinstance(entry, str) else entry


STANDARD = Rules()
DEFAULTS = asdict(STANDARD)

_STREET = Rules(
    pack="joker-joker-deuce-deuce",
    nil_allowed=False,
    min_team_bid=4,
    ten_for_200=True,
    first_hand_bids_itself=True,
    blind_bid=6,
)

PRESETS = {
    "standard": STANDARD,
    "easy-nil": Rules(nil=50, blind_nil=100, blind_nil_behind=0, blind_nil_exchange=1),
    "pagat": Rules(nil_tricks_count=False, blind_nil=200, blind_nil_exchange=2),
    "quick": Rules(target=200),
    "jokers": Rules(pack="jokers"),
    "joker-joker-deuce": Rules(pack="joker-joker-deuce"),
    "street": _STREET,
    "tournament": replace(_STREET, teams_bid_in_turn=True, blind_bid_or_more=True, set_limit=2),
    "whiz": Rules(bidding="whiz"),
    "mirror": Rules(bidding="mirror"),
    "suicide": Rules(bidding="suicide"),
    "solo": Rules(partners=False, target=300),
    "three": Rules(players=3),
}
