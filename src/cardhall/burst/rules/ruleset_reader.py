"""Checks a ruleset, key by key. Whatever has a size is measured before any work is done on it.

A refusal's `place` is a path in the file, such as `tracks[2].effect`, counted from 1 as a designer counts.
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise
from typing import Any, get_args

from cardhall import shapes
from cardhall.burst.rules.ruleset import (
    FACES,
    ROLE_KEYS,
    VERSION,
    About,
    Bonus,
    Box,
    Dealer,
    Effect,
    Grade,
    Role,
    Ruleset,
    Text,
    Theme,
    Track,
)
from cardhall.i18n import LANGUAGES, Refusal
from cardhall.shapes import entries, sequence, shown, within

MAX_ROUNDS = 12
MAX_CARDS = 16
MAX_SHEETS = 25_000
MAX_POSITIONS = 500_000
MAX_PURCHASES = 25_000_000
"""Positions times the points that a round can pay: the cells of the solver's largest table."""
MAX_NUMBER = 999
MAX_LISTED = 8
"""Of roles, of bonuses and of grades."""
MAX_NAME = 40
MAX_TEXTS = {"title": MAX_NAME, "designer": 80, "tagline": 120}
MAX_NOTES = 600

REQUIRED = ("rounds", "deck", "limit", "bust_points", "payout", "tracks")
OPTIONAL = (
    *("version", "name", "add", "exact_bonus", "top_bonus", "high_ace", "dealer", "bonuses", "roles"),
    *(*MAX_TEXTS, "notes", "minutes", "age", "grades", "theme"),
)


def checked(data: object) -> Ruleset:
    """The ruleset in parsed TOML or JSON."""
    if (version := shapes.table(data, "rules").get("version", VERSION)) not in (VERSION, str(VERSION)):
        raise Refusal("burst_version", place="version", found=shown(version))
    table = _table(data, "", REQUIRED, OPTIONAL)
    rounds = _number(table["rounds"], "rounds", 1, MAX_ROUNDS)
    limit, bust_points = _number(table["limit"], "limit", 1), _number(table["bust_points"], "bust_points", 0)
    rules = Ruleset(
        name=shapes.line(table.get("name", "custom"), "name", MAX_NAME),
        rounds=rounds,
        deck=_cards(sequence(table["deck"], "deck", filled=True), "deck"),
        limit=limit,
        bust_points=bust_points,
        payout=_payout(table["payout"]),
        add=_add(table.get("add", {}), rounds),
        tracks=(tracks := _tracks(table["tracks"])),
        exact_bonus=_number(table.get("exact_bonus", 0), "exact_bonus", 0),
        top_bonus=_number(table.get("top_bonus", 0), "top_bonus", 0),
        bonuses=tuple(_bonus(entry, place, tracks) for entry, place in _listed(table, "bonuses")),
        roles=_roles(_listed(table, "roles"), limit, bust_points),
        about=_about(table),
        high_ace=_number(table["high_ace"], "high_ace", 2, FACES["K"]) if "high_ace" in table else 0,
        dealer=_dealer(table["dealer"]) if "dealer" in table else None,
    )
    if rules.dealer and len(rules.deck) < 2:
        raise Refusal("burst_dealer_deck", place="deck")
    _check_size(rules)
    return rules


def _check_size(rules: Ruleset) -> None:
    if (cards := len(rules.deck_in(rules.rounds))) > MAX_CARDS:
        raise Refusal("burst_too_many_cards", place="deck", found=cards, most=MAX_CARDS)
    if (points := rules.most("bust")) > MAX_NUMBER:
        raise Refusal("burst_bust_points", place="bust_points", found=points, most=MAX_NUMBER)
    most = min(MAX_POSITIONS, MAX_PURCHASES // (rules.most_points + 1))
    if rules.position_count > most:
        raise Refusal("burst_too_many_positions", place="tracks", found=rules.position_count, most=most)


def _dealer(data: object) -> Dealer:
    table = _table(data, "dealer", Dealer._fields, ())
    return Dealer(_number(table["adds"], "dealer.adds", 0), _number(table["bonus"], "dealer.bonus", 1))


def _payout(data: object) -> tuple[tuple[int, int], ...]:
    listed = sequence(data, "payout", filled=True, most=MAX_NUMBER + 1)
    rows = tuple(_pair(row, place, ("total", "points"), 0) for row, place in entries(listed, "payout"))
    for number, (before, row) in enumerate(pairwise(rows), 2):
        if row[0] <= before[0]:
            raise Refusal("burst_payout_order", place=f"payout[{number}]", found=row[0], before=before[0])
        if row[1] < before[1]:
            raise Refusal("burst_payout_falls", place=f"payout[{number}]", found=row[1], before=before[1])
    return rows


def _add(data: object, rounds: int) -> tuple[tuple[int, tuple[int, ...]], ...]:
    later = {str(number): number for number in range(2, rounds + 1)}
    table, added = shapes.table(data, "add"), {}
    _refuse_misplaced(table, "add", later)
    for key, cards in table.items():
        place = within("add", shapes.clipped(str(key)))
        if str(key) not in later:
            raise Refusal("burst_add_round", place=place, rounds=rounds)
        added[later[str(key)]] = _cards(sequence(cards, place), place)
    return tuple(sorted((before, cards) for before, cards in added.items() if cards))


def _tracks(data: object) -> tuple[Track, ...]:
    tracks: list[Track] = []
    sheets = 1
    # Each track at least doubles the sheets, so the size limit is met within this many.
    listed = sequence(data, "tracks", filled=True)[: MAX_SHEETS.bit_length()]
    for entry, place in entries(listed, "tracks"):
        table = _table(entry, place, ("id", "effect", "boxes"), ("name",))
        sheets *= len(sequence(table["boxes"], f"{place}.boxes", filled=True)) + 1
        if sheets > MAX_SHEETS:
            raise Refusal("burst_too_many_sheets", place=place, found=sheets, most=MAX_SHEETS)
        track = _track(table, place)
        if any(track.id == other.id for other in tracks):
            raise Refusal("burst_same_id", place=f"{place}.id", found=shown(track.id))
        tracks.append(track)
    return tuple(tracks)


def _track(table: Mapping[str, Any], place: str) -> Track:
    track_id = shapes.line(table["id"], f"{place}.id", MAX_NAME)
    effect = shapes.choice(table["effect"], f"{place}.effect", get_args(Effect))
    try:
        boxes = tuple(
            Box(*_pair(box, at, ("cost", "gain"), 1)) for box, at in entries(table["boxes"], f"{place}.boxes")
        )
    except Refusal as fault:
        raise Refusal("burst_in_track", place=fault.values["place"], fault=fault, track=track_id) from None
    return Track(track_id, effect, boxes, _text(table.get("name"), f"{place}.name"))


def _bonus(data: object, place: str, tracks: Sequence[Track]) -> Bonus:
    table = _table(data, place, ("needs", "score"), ("name",))
    lengths, at = {track.id: len(track.boxes) for track in tracks}, f"{place}.needs"
    asked = shapes.table(table["needs"], at)
    sequence(list(asked), at, filled=True, most=len(tracks))
    counts = {shapes.line(key, at, MAX_NAME): count for key, count in asked.items()}
    shapes.table(counts, at, lengths)
    needs = tuple(
        (key, _number(counts[key], f"{at}.{key}", 1, lengths[key])) for key in lengths if key in counts
    )
    return Bonus(
        needs, _number(table["score"], f"{place}.score", 1), _text(table.get("name"), f"{place}.name")
    )


def _roles(listed: Sequence[tuple[object, str]], limit: int, bust_points: int) -> tuple[Role, ...]:
    least = {"limit": 1 - limit, "bust_points": -bust_points}
    roles: list[Role] = []
    for entry, place in listed:
        table = _table(entry, place, ("id",), ("name", *ROLE_KEYS.values()))
        adds = {
            key: _number(table.get(key, 0), f"{place}.{key}", least.get(key, 0)) for key in ROLE_KEYS.values()
        }
        role = Role(
            shapes.line(table["id"], f"{place}.id", MAX_NAME),
            _text(table.get("name"), f"{place}.name"),
            **adds,
        )
        if any(role.id == other.id for other in roles):
            raise Refusal("burst_same_role", place=f"{place}.id", found=shown(role.id))
        roles.append(role)
    return tuple(roles)


def _about(table: Mapping[str, Any]) -> About:
    grades = tuple(_grade(row, place) for row, place in _listed(table, "grades"))
    if len({grade.lowest for grade in grades}) < len(grades):
        raise Refusal("burst_same_grade", place="grades")
    return About(
        **{key: _text(table.get(key), key, most) for key, most in MAX_TEXTS.items()},
        notes=_text(table.get("notes"), "notes", MAX_NOTES, _lines),
        minutes=_number(table["minutes"], "minutes", 1) if "minutes" in table else None,
        age=_number(table["age"], "age", 1, 99) if "age" in table else None,
        grades=tuple(sorted(grades, key=lambda grade: grade.lowest)),
        theme=shapes.choice(table["theme"], "theme", get_args(Theme)) if "theme" in table else None,
    )


def _grade(data: object, place: str) -> Grade:
    lowest, name = sequence(data, place, 2)
    at = f"{place}.name"
    return Grade(
        _number(lowest, f"{place}.score", 0, 99_999), _text(name, at) or shapes.line(name, at, MAX_NAME)
    )


def _listed(table: Mapping[str, Any], key: str) -> list[tuple[object, str]]:
    return entries(sequence(table.get(key, []), key, most=MAX_LISTED), key)


def _text(
    data: object, place: str, most: int = MAX_NAME, read: Callable[[object, str, int], str] = shapes.line
) -> Text | None:
    if isinstance(data, Mapping):
        texts = _table(data, place, (), LANGUAGES)
        return tuple((key, read(texts[key], f"{place}.{key}", most)) for key in sorted(texts)) or None
    return None if data is None else read(data, place, most)


def _lines(data: object, place: str, most: int) -> str:
    """Text that may run over several lines. Blank ones are dropped."""
    typed = data.strip() if isinstance(data, str) else ""
    lines = typed.splitlines() if len(typed) <= 4 * most else []
    words = "\n".join(shapes.line(line, place, most) for line in lines if line.strip())
    if not 0 < len(words) <= most:
        raise Refusal("burst_notes", place=place, most=most, found=shown(data))
    return words


def _table(data: object, place: str, required: Sequence[str], optional: Sequence[str]) -> Mapping[str, Any]:
    known = (*required, *optional)
    _refuse_misplaced(shapes.table(data, place), place, known)
    return shapes.table(data, place, known, required)


def _refuse_misplaced(table: Mapping[str, Any], place: str, known: Collection[str]) -> None:
    """TOML puts a top-level key into a table if it is typed below that table's heading."""
    for key in (*REQUIRED, *OPTIONAL):
        if key in table and key not in known:
            raise Refusal("burst_misplaced_key", place=within(place, key), key=key)


def _cards(cards: Sequence[object], place: str) -> tuple[int, ...]:
    if len(cards) > MAX_CARDS:
        raise Refusal("burst_too_many_cards", place=place, found=len(cards), most=MAX_CARDS)
    ranks = [FACES.get(card[:2].upper(), card) if isinstance(card, str) else card for card in cards]
    return tuple(_number(rank, at, 1, FACES["K"]) for rank, at in entries(ranks, place))


def _pair(data: object, place: str, names: tuple[str, str], least: int) -> tuple[int, int]:
    if not isinstance(data, list | tuple) or len(data) != 2:
        raise Refusal("burst_not_pair", place=place, shape=f"[{', '.join(names)}]", found=shown(data))
    return _number(data[0], f"{place}.{names[0]}", least), _number(data[1], f"{place}.{names[1]}", least)


def _number(data: object, place: str, least: int, most: int = MAX_NUMBER) -> int:
    quoted = isinstance(data, str) and re.fullmatch(r"-?[0-9]{1,9}", data)
    return shapes.number(int(quoted[0]) if quoted else data, place, least, most)
