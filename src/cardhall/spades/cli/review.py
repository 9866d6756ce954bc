"""`cardhall spades review`."""

from itertools import repeat
from pathlib import Path
from typing import Annotated

import typer

from cardhall.i18n import text
from cardhall.i18n.files import read_text
from cardhall.spades.coach.analysis.grading import costliest_first
from cardhall.spades.coach.analysis.wire import Verdict
from cardhall.spades.coach.analysis.wording import Wording
from cardhall.spades.coach.study.review import checked_seat, summarise
from cardhall.spades.coach.study.split import split
from cardhall.spades.coach.study.wire import Split, Summary
from cardhall.spades.rules.record import MAX_BYTES, Record, parse_record
from cardhall.terminal import JsonFlag, Language, LanguageOption, print_json, progress_bar


def review(
    path: Annotated[Path, typer.Argument(metavar="RECORD", help="A game's record, as JSON.")],
    seat: Annotated[int | None, typer.Option(min=0, max=3, help="One seat; all by default.")] = None,
    lang: LanguageOption = Language.en,
    seed: Annotated[int, typer.Option(help="The same seed gives the same review.")] = 0,
    as_json: JsonFlag = False,
) -> None:
    """Say what each decision of a game cost, and why.

    Example: cardhall spades review game.json --seat 0
    """
    record = parse_record(read_text(path, MAX_BYTES))
    if seat is not None:
        checked_seat(record.game.rules, seat)
    from cardhall.spades.coach.analysis.batch import judge_all

    game, seating = record.game, record.game.rules.seating
    side = seating.side_of(seat or 0)
    with progress_bar("Reviewing") as progress:
        verdicts, deals = judge_all(game, seat, side, seed, progress)
    reviewed = seating.seats if seat is None else [seat]
    result = summarise(game, verdicts)
    luck = split(
        game, side, deals, {each: [one for one in verdicts if one["seat"] == each] for each in reviewed}
    )
    if as_json:
        print_json({**result, "luck": luck})
    else:
        print("\n".join(_report(record, result, luck, seat, lang)))


def _report(record: Record, result: Summary, luck: Split, seat: int | None, lang: str) -> list[str]:
    from cardhall.spades.coach.study.statistics import rates, tally

    # A record may come from anyone, so its names must not carry codes that a terminal would obey.
    names = ["".join(filter(str.isprintable, name)) for name in record.players]
    wording, seating, decisions = (
        Wording(lang, record.game.rules, names),
        record.game.rules.seating,
        result["decisions"],
    )
    mistakes = sorted((one for one in decisions if one["mistake"]), key=costliest_first)
    lines = [text(lang, "report.mistakes" if mistakes else "report.no_mistakes")]
    for verdict in mistakes:
        lines += _mistake(verdict, wording)
    lines.append("")
    losses = []
    for reviewed in seating.seats if seat is None else [seat]:
        lost = rates([tally(record.game, reviewed, decisions)])
        bidding, play = (round(lost[part] or 0, 1) + 0.0 for part in ("lost_in_bidding", "lost_in_play"))
        accuracy = f"{lost['accuracy'] or 1:.0%}"
        lines.append(
            text(lang, "report.seat", name=names[reviewed], accuracy=accuracy, bidding=bidding, play=play)
        )
        losses += [bidding, play]
    if min(losses) < 0:
        lines.append(text(lang, "report.below_zero"))
    if course := result["course"]:
        lines.append(text(lang, "report.course", course=text(lang, f"course.{course['name']}")))
    side = seating.side_of(seat or 0)
    sitting = " & ".join(names[one] for one in seating.sides[side])
    if not record.game.duplicate:
        chances = " ".join(f"{chance:.0%}" for chance in result["chances_by_side"][side])
        lines.append(text(lang, "report.chances", side=sitting, chances=chances))
    lines += ["", text(lang, "report.luck", side=sitting)]
    parts = [("deals", "", luck["deals"]), *zip(repeat("seat"), names, luck["seats"])]
    for kind, name, part in (*parts, ("rest", "", luck["rest"]), ("result", "", luck["result"])):
        if part:
            lines.append(
                f"  {part['win']:+5.0%} {part['points']:+5.0f}  {text(lang, f'coach.luck.{kind}', name=name)}"
            )
    return lines


def _mistake(verdict: Verdict, wording: Wording) -> list[str]:
    line = text(
        wording.language,
        "report.mistake",
        hand=verdict["hand"],
        place=text(wording.language, f"report.at_{verdict['ask']}", trick=verdict["trick"]),
        name=wording.names[verdict["seat"]],
        move=wording.move(verdict["ask"], verdict["move"]),
        best=wording.move(verdict["ask"], verdict["best"]),
        win=f"{100 * verdict['win_loss']:.1f}",
        points=f"{verdict['loss']:.0f}",
    )
    return [
        f"  {line}",
        *([f"    {wording.reason('reason', verdict['reason'])}"] if verdict["reason"] else []),
    ]
