"""What a worker process is asked to do. Each imports the compiled search only there."""

from cardhall.hall.adapter import Json
from cardhall.spades.coach.analysis.decisions import Decision
from cardhall.spades.coach.analysis.wire import Example, Verdict, Worth
from cardhall.spades.rules import Hand, Move, View


def hint(view: View) -> Json:
    from cardhall.spades.coach.analysis import hint

    return dict(hint.hint(view))


def example(question: tuple[View, Move, Move]) -> Example | None:
    from cardhall.spades.coach.analysis import example

    return example.example(*question)


def judge(decisions: tuple[Decision, ...], seed: int = 0) -> list[Verdict]:
    from cardhall.spades.coach.analysis import verdict

    return [verdict.judge(decision, seed) for decision in decisions]


def luck(question: tuple[tuple[Hand, ...], int]) -> list[Worth]:
    from cardhall.spades.coach.analysis import luck

    return luck.luck_of_deals(*question)
