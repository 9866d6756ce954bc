"""The report in a terminal. Everything is printed as `Text`, so that no name is read as markup."""

from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from cardhall.burst.balance.findings import percent
from cardhall.burst.balance.report import Bar, Cells, Plot, Report, Section
from cardhall.i18n import text

BAR_WIDTH = 12


def print_report(report: Report, console: Console) -> None:
    console.print(Text(report.title, "bold"))
    for name, found in zip(report.names, report.findings, strict=True):
        heading = text(report.language, "burst.report.findings")
        console.print(Text(f"\n{heading}: {name}" if len(report.names) > 1 else f"\n{heading}", "bold"))
        listing = Table.grid(padding=(0, 1))
        for message in [finding.message for finding in found] or [
            text(report.language, "burst.report.sound")
        ]:
            listing.add_row(Text("-", "red" if found else "green"), Text(message))
        console.print(listing)
    console.print(_headlines(report))
    for section in report.sections:
        _print_section(section, report, console)


def _headlines(report: Report) -> Table:
    change = [text(report.language, "burst.report.change")] if len(report.names) > 1 else []
    rows = [
        [line.label, *line.values, *filter(None, [line.change]), line.method] for line in report.headlines
    ]
    return _table(["", *report.names, *change, ""], rows)


def _print_section(section: Section, report: Report, console: Console) -> None:
    console.print(Text.assemble((section.title, "bold"), (f" ({section.method})", "cyan")))
    console.print(Text(section.note, "dim"))
    for name, rows in zip(report.names, section.tables, strict=True):
        console.print(_table(section.headings, rows, name if len(report.names) > 1 else None))
    if section.plot and not any(isinstance(cell, Bar) for cell in section.tables[0][0]):
        console.print(_table(["", *report.names], _plot_rows(section.plot)))


def _plot_rows(plot: Plot) -> Iterable[Cells]:
    top = max(map(max, plot.series))
    for label, *chances in zip(plot.labels, *plot.series, strict=True):
        yield label, *(Bar(percent(chance), chance / top) for chance in chances)


def _table(headings: list[str], rows: Iterable[Cells], title: str | None = None) -> Table:
    table = Table(box=box.SIMPLE_HEAD, title=Text(title) if title else None, title_justify="left")
    for heading in headings:
        table.add_column(Text(heading), overflow="fold")
    for row in rows:
        table.add_row(*(_bar(cell) if isinstance(cell, Bar) else Text(cell) for cell in row))
    return table


def _bar(bar: Bar) -> Text:
    return Text.assemble(f"{bar.label:>6} ", ("#" * round(bar.size * BAR_WIDTH), "green"))
