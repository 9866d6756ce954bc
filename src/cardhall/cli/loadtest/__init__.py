"""`cardhall loadtest`."""

from typing import Annotated

import typer

from cardhall.terminal import JsonFlag, print_json, progress_bar


def loadtest(
    tables: Annotated[int, typer.Option(min=1, max=20_000, help="Tables playing at once.")] = 100,
    seconds: Annotated[float, typer.Option(min=1, max=3600, help="Timed, once all tables play.")] = 30,
    url: Annotated[
        str | None, typer.Option(help="A server of yours; by default, one started on loopback.")
    ] = None,
    database: Annotated[
        str | None, typer.Option(metavar="URL", help="For the server that it starts.")
    ] = None,
    solo: Annotated[bool, typer.Option("--solo", help="One person and three default bots a table.")] = False,
    mix: Annotated[
        bool, typer.Option("--mix", help="Visitors who play bots, take hints and review.")
    ] = False,
    interval: Annotated[
        float | None,
        typer.Option(min=0.01, max=60, help="Seconds between a table's moves: 2, or 6.4 in a mix."),
    ] = None,
    as_json: JsonFlag = False,
    workers: Annotated[int, typer.Option(min=1, max=60, help="For the server that it starts.")] = 1,
    runs: Annotated[int, typer.Option(min=1, max=100, help="Timed runs, one after another.")] = 1,
) -> None:
    """Play Spades over real WebSockets, timing each move until all four have seen it.

    Example: cardhall loadtest --tables 1000 --seconds 60
    """
    from cardhall.cli.loadtest.run import measure
    from cardhall.cli.loadtest.tally import Plan, figures
    from cardhall.cli.loadtest.visitors import VISIT_INTERVAL_S

    plan = Plan(tables, seconds, interval or (VISIT_INTERVAL_S if mix else 2), solo, runs, mix)
    with progress_bar("Seating, then playing") as progress:
        report = measure(plan, url, database, workers, progress)
    if as_json:
        print_json(report)
        return
    each_run = report.pop("runs")
    for name, figure in report.items():
        known = figures(each_run, name)
        spread = f" ({min(known)} to {max(known)})" if len(set(known)) > 1 else ""
        print(f"{name:20} {'-' if figure is None else figure}{spread}")
