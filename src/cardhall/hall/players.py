"""Who sits at the tables, and the names that they may go by."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from cardhall.hall.text import composed
from cardhall.i18n import Refusal

NAME_LENGTHS = range(2, 21)

# Hangul fillers and the empty Braille cell count as letters or signs, but draw nothing.
_BLANKS = frozenset("\u115f\u1160\u3164\uffa0\u2800")
_SEPARATORS = frozenset(" _-.'")
_SYLLABLE = re.compile("[가-힣]")
# The scripts of India and South-East Asia, and kana: there a mark is a vowel or changes the consonant.
_SPELT_WITH_MARKS = re.compile("[\u0900-\u109f\u1780-\u17b3\u17b6-\u17ff\u3041-\u30ff]+")


Avatar: TypeAlias = Literal["cat", "fox", "owl", "bear", "rabbit", "frog", "tiger", "whale"]


class Who(TypedDict):
    id: str
    name: str
    guest: bool
    rating: float | None
    has_rating: bool
    avatar: Avatar | None


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    name: str
    guest: bool
    rating: float = 0.0
    has_rating: bool = False
    """They have played a rated game."""
    is_operator: bool = False
    avatar: Avatar | None = None

    def to_json(self) -> Who:
        rating = None if self.guest else self.rating
        return {
            "id": self.id,
            "name": self.name,
            "guest": self.guest,
            "rating": rating,
            "has_rating": self.has_rating,
            "avatar": self.avatar,
        }


def clean_name(typed: str) -> str:
    name = composed(" ".join(typed.split()), NAME_LENGTHS[-1]) or ""
    if len(name) not in NAME_LENGTHS:
        raise Refusal("name_length", least=NAME_LENGTHS[0], most=NAME_LENGTHS[-1])
    unseen = any(letter in _BLANKS or unicodedata.category(letter)[0] == "C" for letter in name)
    if unseen or not name_key(name):
        raise Refusal("name_letters")
    return name


def name_key(name: str) -> str:
    """Names that could pass for each other share a key, whatever their case, script, accents or spacing."""
    name = composed(" ".join(name.split()), NAME_LENGTHS[-1]) or ""
    # Capitals have look-alikes of their own, so letters are matched both before and after folding case.
    folded = _skeleton(_skeleton(name).casefold()).casefold()
    outline = "".join(letter for letter in folded.replace("i", "l") if letter not in _SEPARATORS)
    spelling = _spelling(name)
    return f"{outline} {spelling}" if outline and spelling else outline


def _spelling(name: str) -> str:
    """What the skeleton loses that a reader sees at once: Hangul's syllables, and marks that spell."""
    syllables = _SYLLABLE.findall(unicodedata.normalize("NFKC", name))
    # A mark that is typed twice is drawn once.
    marked = dict.fromkeys(
        f"{place}{mark}"
        for place, (letter, marks) in enumerate(_letters_with_marks(name))
        for mark in marks
        if _SPELT_WITH_MARKS.fullmatch(letter + mark)
    )
    return "".join([*syllables, *marked])


def _letters_with_marks(name: str) -> list[tuple[str, list[str]]]:
    letters: list[tuple[str, list[str]]] = []
    for character in unicodedata.normalize("NFKD", name):
        if unicodedata.category(character) == "Mn" and letters:
            letters[-1][1].append(character)
        elif character not in _SEPARATORS:
            letters.append((character, []))
    return letters


def _skeleton(text: str) -> str:
    prototypes = _prototypes()
    letters = "".join(prototypes.get(letter, letter) for letter in unicodedata.normalize("NFKD", text))
    return "".join(
        letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Me", "Cf", "Cc")
    )


@cache
def _prototypes() -> dict[str, str]:
    """Each letter's stand-in, from Unicode's table of confusables."""
    from confusable_homoglyphs.confusables import confusables_data

    # The library lists each pair both ways, so a prototype is the end with more look-alikes.
    def rank(text: str) -> tuple[int, str]:
        return -len(confusables_data[text]), text

    return {
        letter.strip("\u200e"): min([letter, *(alike["c"] for alike in alikes)], key=rank).strip("\u200e")
        for letter, alikes in confusables_data.items()
    }
