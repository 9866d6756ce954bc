"""Reasons and moves in words, for a terminal. `web/coach/words.js` does the same for a browser."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from cardhall.cards import SUITS
from cardhall.i18n import text
from cardhall.spades.coach.analysis.knowledge import SUIT_SIGNS
from cardhall.spades.coach.analysis.wire import Move, Reason, Sentence
from cardhall.spades.rules import Ask, Rules


class Wording(NamedTuple):
    language: str
    rules: Rules
    names: Sequence[str]

    def reason(self, side: Literal["reason", "why"], reason: Reason) -> str:
        sentences = [reason, reason["also"]] if "also" in reason else [reason]
        return " ".join(self._sentence(side, sentence) for sentence in sentences)

    def move(self, ask: Ask, move: Move) -> str:
        if isinstance(move, bool):
            return text(self.language, "report.blind" if move else "report.look")
        if isinstance(move, int):
            return (
                text(self.language, "report.blind_bid", count=move) if ask == Ask.BLIND else self._bid(move)
            )
        return " ".join(move) if isinstance(move, list) else move

    def _bid(self, bid: int) -> str:
        return text(self.language, "report.nil") if self.rules.is_nil(bid) else str(bid)

    def _sentence(self, side: str, sentence: Sentence) -> str:
        """The values read well enough as they are, but better with names for seats, suits and a nil."""
        values = dict(sentence["values"])
        for name, value in sentence["values"].items():
            match name, value:
                case "seat", int(seat):
                    values["who"] = self.names[seat]
                case "suit", str(sign):
                    values[name] = text(self.language, f"suit.{SUITS[SUIT_SIGNS.index(sign)]}")
                case "bid" | "best", int(bid):
                    values[name] = self._bid(bid)
        return text(self.language, f"{side}.{sentence['code']}", **values)
