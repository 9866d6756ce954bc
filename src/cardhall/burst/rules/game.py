"""Do Not Burst as an immutable value: every step returns the next game, or refuses with a reason.

A round is a challenge, in which shared cards are flipped while anyone goes on, and then a spend. The game
holds no shuffled deck. Each flip is an explicit chance step, so its only secrets are the pending `answers`
and a `next_card` that someone has peeked at.

If the ruleset has roles, they are taken first, in seat order. A flip that busts someone who holds an
insurance token is followed by `insure`, and only then by `go` for those still in. The dealer's card, and one
that is peeked at, are supplied as flips are.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self

from cardhall.burst.rules.ruleset import NO_ROLE, Effect, Role, Ruleset, Ticks
from cardhall.i18n import Phrase, Refusal

MAX_PLAYERS = 8

Phase = Literal["role", "flip", "insure", "go", "peek", "spend", "over"]
PEEK = "peek"
"""The move that looks at the next card."""
Move = bool | str | Mapping[str, int]


@dataclass(frozen=True)
class Row:
    """One player's line for one round."""

    calls: tuple[bool, ...] = ()
    """The answer to each flip so far: true to go on."""
    total: int | None = None
    """The total that they stopped or bust at. None while they are still in."""
    bust: bool = False
    points: int = 0
    bought: Ticks | None = None
    insured: bool | None = None
    """Whether they gave up a token to undo a bust. None unless they were asked."""
    exact: bool = False
    top: bool = False
    beat_dealer: bool = False
    """Like `exact` and `top`, whether `points` holds that bonus."""
    peeks: tuple[int, ...] = ()
    """How many cards had been flipped at each."""

    @property
    def stop(self) -> int | None:
        """The total that they stopped at, if they did."""
        return None if self.bust else self.total


@dataclass(frozen=True)
class Round:
    flips: tuple[int, ...]
    rows: tuple[Row, ...]
    dealers_card: int | None = None
    next_card: int | None = None
    """One that has been peeked at, and not flipped."""


@dataclass(frozen=True)
class Game:
    rules: Ruleset
    aloud: bool
    phase: Phase
    rounds: tuple[Round, ...]
    """The finished rounds and the one being played."""
    ticks: tuple[Ticks, ...]
    answers: tuple[bool | Ticks | None, ...]
    """What each seat has answered to the open question. They take effect together."""
    roles: tuple[Role, ...] = ()
    """By seat, as far as they have been taken."""

    @classmethod
    def start(cls, rules: Ruleset, players: int, aloud: bool = False, roles: Sequence[str] = ()) -> Self:
        """`roles` are ids, for the first seats. Any other seat chooses its own, if the ruleset has roles."""
        if not 1 <= players <= MAX_PLAYERS:
            raise Refusal("burst_players", most=MAX_PLAYERS)
        first = Round((), (Row(),) * players)
        game = cls(
            rules,
            aloud,
            "role" if rules.roles else "flip",
            (first,),
            (rules.blank,) * players,
            (None,) * players,
        )
        for seat, role in enumerate(roles):
            game = game.play(seat, role)
        return game

    @property
    def seats(self) -> range:
        return range(len(self.ticks))

    @property
    def round(self) -> int:
        return len(self.rounds)

    @property
    def turn_player(self) -> int:
        return (self.round - 1) % len(self.seats)

    @property
    def flips(self) -> tuple[int, ...]:
        return self.rounds[-1].flips

    @property
    def rows(self) -> tuple[Row, ...]:
        return self.rounds[-1].rows

    @property
    def total(self) -> int:
        """With every ace as 1, which is how a bust is judged."""
        return sum(self.flips)

    @property
    def dealers_card(self) -> int | None:
        return self.rounds[-1].dealers_card

    @property
    def next_card(self) -> int | None:
        """A secret of those who have peeked: see `peeked_card`."""
        return self.rounds[-1].next_card

    @property
    def cards_left(self) -> tuple[int, ...]:
        """With any that has been peeked at."""
        seen = Counter((*self.flips, self.dealers_card or 0))
        return tuple((Counter(self.rules.deck_in(self.round)) - seen).elements())

    @property
    def roles_left(self) -> tuple[Role, ...]:
        """What the next seat may take. No role repeats until all are taken."""
        every = self.rules.roles
        taken = self.roles[len(self.roles) // len(every) * len(every) :] if every else ()
        return tuple(role for role in every if role not in taken)

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that have yet to answer, in order from the turn player."""
        order = [*self.seats[self.turn_player :], *self.seats[: self.turn_player]]
        return tuple(seat for seat in order if self._is_asked(seat) and self.answers[seat] is None)

    @property
    def to_act(self) -> tuple[int, ...]:
        return self.waiting[:1] if self.aloud or self.phase == "role" else self.waiting

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(self.rules.score_of(self.ticks[seat], self.role_of(seat)) for seat in self.seats)

    @property
    def busts(self) -> tuple[int, ...]:
        return tuple(sum(played.rows[seat].bust for played in self.rounds) for seat in self.seats)

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty until the game is over. A tie goes to fewer busts, and then is shared."""
        if self.phase != "over":
            return ()
        standing = [(score, -busts) for score, busts in zip(self.scores, self.busts, strict=True)]
        return tuple(seat for seat in self.seats if standing[seat] == max(standing))

    def role_of(self, seat: int) -> Role:
        return self.roles[seat] if seat < len(self.roles) else NO_ROLE

    def amount(self, effect: Effect, seat: int) -> int:
        return self.rules.amount(effect, self.ticks[seat], self.role_of(seat))

    def claims(self, seat: int) -> int:
        """The insurance tokens that this seat has given up."""
        return sum(played.rows[seat].insured is True for played in self.rounds)

    def tokens(self, seat: int) -> int:
        """The insurance tokens that this seat holds."""
        return self.amount("insurance", seat) - self.claims(seat)

    def peeks_used(self, seat: int) -> int:
        return sum(len(played.rows[seat].peeks) for played in self.rounds)

    def peeks(self, seat: int) -> int:
        """The peek tokens that this seat holds."""
        return self.amount("peek", seat) - self.peeks_used(seat)

    def has_peeked(self, seat: int) -> bool:
        """At the card that is to come."""
        return len(self.flips) in self.rows[seat].peeks

    def may_peek(self, seat: int) -> bool:
        return (
            self.phase == "go" and seat in self.to_act and self.peeks(seat) > 0 and not self.has_peeked(seat)
        )

    def peeked_card(self, seat: int) -> int | None:
        return self.next_card if self.has_peeked(seat) else None

    def total_for(self, seat: int, flips: Sequence[int] | None = None) -> int:
        """What this seat would stop on: after these cards, or else after those flipped so far."""
        return self.rules.total_of(self.flips if flips is None else flips, self.amount("limit", seat))

    def points_for(self, seat: int, total: int, *, top: bool = False) -> int:
        return self.rules.stop_points(
            total, self.amount("limit", seat), top=top, dealers_card=self.dealers_card
        )

    def could_come(self, seat: int) -> tuple[int, ...]:
        """What the next card may be, as far as this seat knows."""
        return (card,) if (card := self.peeked_card(seat)) else self.cards_left

    def bust_chance(self, seat: int) -> float:
        """The chance that the next card takes the total over this seat's limit."""
        room, cards = self.amount("limit", seat) - self.total, self.could_come(seat)
        return sum(card > room for card in cards) / max(1, len(cards))

    def flip(self, card: int) -> Self:
        """Supplies the top card of the deck: for the dealer, for a peek, or to be flipped."""
        if self.phase not in ("flip", "peek"):
            raise self._not_now()
        if type(card) is not int or card not in self.cards_left:
            raise Refusal("burst_no_such_card", card=card)
        if self.phase == "peek":
            return replace(self._with_round(next_card=card), phase="go")
        if self.next_card not in (None, card):
            raise Refusal("burst_not_peeked_card", card=card)
        if self.rules.dealer and self.dealers_card is None:
            return self._with_round(dealers_card=card)
        game = self._with_round(flips=(*self.flips, card), next_card=None)
        game = game._with_rows([game._after_flip(seat) for seat in self.seats], "insure")
        return game if game.waiting else game._challenge_goes_on("go")

    def play(self, seat: int, move: Move) -> Self:
        """Answers with an id to `role`, true or false to `go` and `insure`, and boxes by track to `spend`.

        After `PEEK` in answer to `go`, the seat is asked again.
        """
        self._verify_turn(seat)
        if self.phase == "go" and move == PEEK:
            return self._peek(seat)
        if self.phase == "role":
            roles = (*self.roles, self._role(move))
            return replace(self, roles=roles, phase="role" if len(roles) < len(self.seats) else "flip")
        answer = self._purchase(seat, move) if self.phase == "spend" else self._yes_or_no(move)
        game = replace(self, answers=(*self.answers[:seat], answer, *self.answers[seat + 1 :]))
        if game.waiting:
            return game
        if self.phase == "insure":
            return game._reveal_claims()
        return game._reveal_calls() if self.phase == "go" else game._reveal_purchases()

    def _peek(self, seat: int) -> Self:
        if not self.may_peek(seat):
            raise Refusal("burst_peeked" if self.has_peeked(seat) else "burst_no_peek")
        rows = list(self.rows)
        rows[seat] = replace(rows[seat], peeks=(*rows[seat].peeks, len(self.flips)))
        return replace(self._with_round(rows=tuple(rows)), phase="go" if self.next_card else "peek")

    def _is_asked(self, seat: int) -> bool:
        row = self.rows[seat]
        match self.phase:
            case "role":
                return seat >= len(self.roles)
            case "insure":
                just_bust = row.bust and row.total == self.total
                return just_bust and len(self.flips) > 1 and self.tokens(seat) > 0
            case "go":
                return row.total is None
        return self.phase == "spend"

    def _verify_turn(self, seat: int) -> None:
        if self.phase in ("flip", "peek", "over"):
            raise self._not_now()
        if seat not in self.waiting:
            raise Refusal("burst_not_asked")
        if seat not in self.to_act:
            raise Refusal("burst_not_your_turn")

    def _not_now(self) -> Refusal:
        return Refusal("burst_not_now", wanted=Phrase(f"burst.wanted.{self.phase}"))

    def _role(self, move: object) -> Role:
        for role in self.roles_left:
            if role.id == move:
                return role
        raise Refusal("burst_no_such_role", roles=", ".join(role.id for role in self.roles_left))

    def _yes_or_no(self, move: object) -> bool:
        if not isinstance(move, bool):
            raise self._not_now()
        return move

    def _purchase(self, seat: int, move: object) -> Ticks:
        if not isinstance(move, Mapping):
            raise self._not_now()
        ids = [track.id for track in self.rules.tracks]
        if any(key not in ids for key in move):
            raise Refusal("burst_no_such_track", tracks=", ".join(ids))
        bought = tuple(move.get(track_id, 0) for track_id in ids)
        for track, ticked, count in zip(self.rules.tracks, self.ticks[seat], bought, strict=True):
            if type(count) is not int or not 0 <= count <= len(track.boxes) - ticked:
                raise Refusal("burst_boxes_left", track=track.id, left=len(track.boxes) - ticked)
        cost = self.rules.cost_of(added(self.ticks[seat], bought)) - self.rules.cost_of(self.ticks[seat])
        if cost > self.rows[seat].points:
            raise Refusal("burst_too_dear", cost=cost, points=self.rows[seat].points)
        return bought

    def _after_flip(self, seat: int) -> Row:
        row = self.rows[seat]
        if row.total is not None:
            return row
        if self.total > self.amount("limit", seat):
            return replace(row, total=self.total, bust=True, points=self.amount("bust", seat))
        return row if self.cards_left else self._stopped(seat, self.total_for(seat))

    def _stopped(self, seat: int, total: int, *, top: bool = False) -> Row:
        return replace(
            self.rows[seat],
            total=total,
            bust=False,
            points=self.points_for(seat, total, top=top),
            exact=self.rules.exact_bonus > 0 and total == self.amount("limit", seat),
            top=top,
            beat_dealer=self.rules.beats_dealer(total, self.dealers_card),
        )

    def _reveal_claims(self) -> Self:
        rows = list(self.rows)
        for seat, claim in enumerate(self.answers):
            if isinstance(claim, bool):
                row = self._stopped(seat, self.total_for(seat, self.flips[:-1])) if claim else rows[seat]
                rows[seat] = replace(row, insured=claim)
        return self._with_rows(rows, "insure")._challenge_goes_on("go")

    def _reveal_calls(self) -> Self:
        rows = list(self.rows)
        for seat, call in enumerate(self.answers):
            if isinstance(call, bool):
                row = rows[seat] if call else self._stopped(seat, self.total_for(seat))
                rows[seat] = replace(row, calls=(*row.calls, call))
        return self._with_rows(rows, "go")._challenge_goes_on("flip")

    def _challenge_goes_on(self, phase: Phase) -> Self:
        """To `phase` if anyone is still in. If not, the top bonus is paid and the spending starts."""
        if any(row.total is None for row in self.rows):
            return replace(self, phase=phase)
        rows, stops = list(self.rows), [row.stop or 0 for row in self.rows]
        if self.rules.top_bonus and len(stops) > 1 and stops.count(highest := max(stops)) == 1:
            seat = stops.index(highest)
            rows[seat] = self._stopped(seat, highest, top=True)
        return self._with_rows(rows, "spend")

    def _reveal_purchases(self) -> Self:
        purchases = [answer for answer in self.answers if isinstance(answer, tuple)]
        rows = [replace(row, bought=bought) for row, bought in zip(self.rows, purchases, strict=True)]
        game = replace(self._with_rows(rows, "over"), ticks=tuple(map(added, self.ticks, purchases)))
        if self.round == self.rules.rounds:
            return game
        return replace(game, phase="flip", rounds=(*game.rounds, Round((), (Row(),) * len(rows))))

    def _with_rows(self, rows: Sequence[Row], phase: Phase) -> Self:
        return replace(self._with_round(rows=tuple(rows)), phase=phase, answers=(None,) * len(rows))

    def _with_round(self, **changes: Any) -> Self:
        return replace(self, rounds=(*self.rounds[:-1], replace(self.rounds[-1], **changes)))


def added(ticks: Ticks, bought: Ticks) -> Ticks:
    return tuple(before + more for before, more in zip(ticks, bought, strict=True))
