"""A worked round for any ruleset: the designer's own cards where they tell the same story."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate, permutations
from typing import NamedTuple

from cardhall.burst.rules.game import Game
from cardhall.burst.rules.ruleset import Ruleset
from cardhall.i18n import text

DESIGNERS = (4, 2, 5)


class Moment(NamedTuple):
    card: int
    total: int
    bust: bool
    caption: str


def example(rules: Ruleset, language: str) -> list[Moment]:
    """Up to three moments. The first stands for any cards before it too."""
    # It is told of a player with no role, who so has the ruleset's own limit and no token.
    game = Game.start(replace(rules, roles=()), 1)
    if rules.dealer:
        game = game.flip(min(rules.deck, key=lambda card: (card in DESIGNERS, abs(card - 3))))
    flips = _flips(replace(rules, deck=game.cards_left if rules.dealer else rules.deck))
    moments: list[Moment] = []
    for index, card in enumerate(flips):
        game = game.flip(card)
        if (to_come := len(flips) - index - 1) < 3:
            sentences = [_what_came(game, not moments, language), *_what_follows(game, to_come, language)]
            moments.append(Moment(card, game.total_for(0), game.rows[0].bust, " ".join(sentences)))
        if to_come:
            game = game.play(0, True)
    return moments


def _flips(rules: Ruleset) -> tuple[int, ...]:
    def safe_after(*cards: int) -> int:
        return sum(sum(cards) + card <= rules.limit for card in rules.deck)

    stories = [cards for cards in permutations(rules.deck, 3) if sum(cards[:2]) <= rules.limit < sum(cards)]
    if DESIGNERS in stories:
        return DESIGNERS
    if stories:
        return max(stories, key=lambda cards: (safe_after(*cards[:2]), safe_after(cards[0])))
    order = sorted(rules.deck, key=lambda card: (card > rules.limit, -card))
    return tuple(order[: 1 + sum(total <= rules.limit for total in accumulate(order))])


def _what_came(game: Game, opening: bool, language: str) -> str:
    if opening:
        cards = ", ".join(map(str, game.flips))
        first = text(
            language, "burst.moment.first", count=len(game.flips), cards=cards, total=game.total_for(0)
        )
        return (
            f"{text(language, 'burst.moment.dealer', card=game.dealers_card)} {first}"
            if game.dealers_card
            else first
        )
    return text(language, "burst.moment.next", card=game.flips[-1], total=game.total_for(0))


def _what_follows(game: Game, to_come: int, language: str) -> list[str]:
    def say(key: str, **values: object) -> str:
        return text(language, f"burst.moment.{key}", **values)

    rules, points = game.rules, game.rows[0].points
    if game.rows[0].bust:
        return [say("all_bust" if len(game.flips) == 1 else "rest_bust", limit=rules.limit, points=points)]
    if not to_come:
        return [say("deck_out", total=game.total_for(0))]
    busting = {card for card in game.cards_left if game.total + card > rules.limit}
    danger = say("would_bust", cards=_either(busting, language)) if busting else say("safe")
    if to_come > 1:
        few = len(busting) == 1 < len(set(game.cards_left))
        return [say("only_one", card=min(busting)) if few else danger, say("all_go")]

    def pays(*more: int) -> int:
        return game.points_for(0, game.total_for(0, (*game.flips, *more)))

    better = {card for card in set(game.cards_left) - busting if pays(card) > pays()}
    lure = [say("would_earn", cards=_either(better, language))] if better else []
    if lure and busting:
        danger = say("others_bust", cards=_either(busting, language))
    return [*lure, danger, say("some_stop", total=game.total_for(0))]


def _either(cards: Iterable[int], language: str) -> str:
    *others, last = map(str, sorted(cards))
    return text(language, "burst.moment.or", others=", ".join(others), last=last) if others else last
