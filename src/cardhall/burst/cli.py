"""`cardhall burst`: solve, balance, tune and print a ruleset of Do Not Burst."""

from contextlib import suppress
from enum import StrEnum
from pathlib import Path
from time import perf_counter
from typing import Annotated

import typer

from cardhall.i18n import Refusal, text
from cardhall.terminal import JsonFlag, Language, LanguageOption, print_json, progress_bar

app = typer.Typer(
    no_args_is_help=True,
    help="Do Not Burst: solve, balance, tune and print a ruleset.",
    epilog="Example: cardhall burst balance",
)


class Preset(StrEnum):
    standard = "standard"
    contest = "contest"
    magic = "magic"


class Paper(StrEnum):
    a4 = "a4"
    letter = "letter"


Rules = Annotated[
    str, typer.Argument(metavar="[RULES]", help="A TOML file, or a preset: `standard`, `contest` or `magic`.")
]


@app.command(epilog="Example: cardhall burst solve my-game.toml --json")
def solve(rules: Rules = "standard", lang: LanguageOption = Language.en, as_json: JsonFlag = False) -> None:
    """Work out exact best play, and the score that it expects."""
    from cardhall.burst import load_ruleset
    from cardhall.burst.solver import values

    ruleset = load_ruleset(rules)
    with progress_bar("Solving") as progress:
        started = perf_counter()
        solution = values.solve(ruleset, progress)
        seconds = perf_counter() - started
    result = {
        "name": ruleset.name,
        "expected_score": solution.expected_score,
        "target": solution.target,
        "rounds": ruleset.rounds,
        "sheets": ruleset.sheet_count,
        "seconds": round(seconds, 3),
        **({"roles": solution.by_role} if ruleset.roles else {}),
    }
    if as_json:
        print_json(result)
    else:
        print(text(lang, "burst.solved", **result))
        for role in ruleset.roles:
            print(f"  {role.label(lang)}: {solution.by_role[role.id]:.2f}")


@app.command(epilog="Example: cardhall burst balance my-game.toml --against standard --html report.html")
def balance(
    rules: Rules = "standard",
    against: Annotated[str | None, typer.Option(metavar="RULES", help="A ruleset to compare with.")] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the report as a page.")
    ] = None,
    lang: LanguageOption = Language.en,
    as_json: JsonFlag = False,
) -> None:
    """Measure a ruleset under best play, and say what is wrong with it."""
    from rich.console import Console

    from cardhall.burst import load_ruleset
    from cardhall.burst.balance import figures, page, report, terminal

    rulesets = [load_ruleset(source) for source in (rules, against) if source is not None]
    _check_output(html, rules, against)
    with progress_bar("Measuring") as progress:
        measured = [figures.measure(ruleset, progress) for ruleset in rulesets]
    laid_out = report.build_report(measured, lang.value)
    if html:
        _write(html, page.document(laid_out).encode())
    if as_json:
        first, *other = (report.as_json(one, lang) for one in measured)
        print_json(first | ({"against": other[0]} if other else {}))
    else:
        terminal.print_report(laid_out, Console())


@app.command(
    epilog="Example: cardhall burst tune my-game.toml -o tuned.toml --lock tracks.jackpot --target ties=..5%"
)
def tune(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="Where to write the result.")
    ],
    rules: Rules = "standard",
    lock: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PLACE", help="A number or a part to keep, such as bust_points or tracks.jackpot."
        ),
    ] = None,
    target: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=LOW..HIGH", help="For score, busts, waste, ties, dilemmas or roles."),
    ] = None,
    free_limit: Annotated[bool, typer.Option("--free-limit", help="Let the starting limit change.")] = False,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 1,
    steps: Annotated[
        int | None, typer.Option(min=1, help="Changes to try. By default, what fits the time.")
    ] = None,
    seconds: Annotated[int, typer.Option(min=1, help="Stop after this long, with the best so far.")] = 100,
    lang: LanguageOption = Language.en,
    as_json: JsonFlag = False,
) -> None:
    """Search a ruleset's numbers until the report finds no fault and your own targets are met."""
    from loky import cpu_count

    from cardhall.burst import load_ruleset
    from cardhall.burst.rules.ruleset_file import to_toml
    from cardhall.burst.tuner import outcome
    from cardhall.burst.tuner.search import advance, begin, brief_for
    from cardhall.workers import Pool

    deadline, locks = perf_counter() + seconds, [*(lock or []), *([] if free_limit else ["limit"])]
    brief = brief_for(load_ruleset(rules), locks, target or [], seed=seed, steps=steps, language=lang.value)
    _check_output(output, rules)
    with progress_bar("Tuning") as progress, Pool() as pool:
        search = begin(brief)
        with suppress(KeyboardInterrupt):
            while not search.is_over(brief) and perf_counter() < deadline:
                search = advance(brief, search, cpu_count(), pool.map)
                progress(search.step, brief.steps)
    _write(output, to_toml(outcome.tuned(search)).encode())
    if as_json:
        print_json({"file": str(output)} | outcome.as_json(brief, search))
        return
    for heading, lines in outcome.in_words(brief, search):
        print(heading, *(f"  {line}" for line in lines), "", sep="\n")
    print(text(lang, "burst.tune.steps", steps=search.step, seed=seed))
    if not search.is_over(brief):
        print(text(lang, "burst.tune.cut_short", planned=brief.steps))
    print(text(lang, "burst.written", path=output))


@app.command(epilog="Example: cardhall burst sheet my-game.toml -o sheet.pdf --lang ko --paper a4")
def sheet(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="A .pdf, or an .svg to edit.")
    ],
    rules: Rules = "standard",
    lang: LanguageOption = Language.en,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="The size of the page.")] = Paper.a4,
    as_json: JsonFlag = False,
) -> None:
    """Make the one printed page that each player needs."""
    from cardhall.burst import load_ruleset
    from cardhall.burst.sheet.page import print_sheet, sheet_svg

    ruleset = load_ruleset(rules)
    _check_output(output, rules)
    draw = sheet_svg if output.suffix.lower() == ".svg" else print_sheet
    _write(output, draw(ruleset, lang.value, paper.value))
    if as_json:
        print_json({"file": str(output), "lang": lang, "paper": paper})
    else:
        print(text(lang, "burst.written", path=output))


@app.command(epilog="Example: cardhall burst new my-game.toml --from contest")
def new(
    file: Annotated[Path, typer.Argument(help="The TOML file to make.")],
    source: Annotated[Preset, typer.Option("--from", help="The preset to copy.")] = Preset.standard,
) -> None:
    """Start a ruleset of your own from a copy of a preset."""
    from cardhall.burst.rules.ruleset_file import preset_toml

    _write(file, preset_toml(source).replace(f'name = "{source}"', 'name = "custom"', 1).encode(), "xb")
    print(text("en", "burst.written", path=file))


def _check_output(path: Path | None, *sources: str | None) -> None:
    """Before any long work, so that a slip costs neither the wait nor the ruleset."""
    if path is None:
        return
    if not path.parent.is_dir():
        raise Refusal("burst_no_folder", path=path)
    if any(source and Path(source).resolve() == path.resolve() for source in sources):
        raise Refusal("burst_overwrites_rules", path=path)


def _write(path: Path, content: bytes, mode: str = "wb") -> None:
    try:
        with path.open(mode) as file:
            file.write(content)
    except OSError as error:
        raise Refusal("unwritable_file", path=path, cause=error.strerror) from error
