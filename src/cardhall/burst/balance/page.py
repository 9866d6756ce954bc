"""The report as HTML with SVG plots. It is built as a tree of elements, so a name can only ever be text.

It has no script and no inline style, so the workshop shows the same markup under its content security policy.
"""

from collections.abc import Sequence
from importlib.resources import files
from math import ceil
from xml.etree.ElementTree import Element, tostring

from cardhall.burst.balance.report import Bar, Cells, Headline, Plot, Report, Section
from cardhall.i18n import text

WIDTH, HEIGHT, LEFT, TOP, BOTTOM = 420, 170, 38, 10, 22
MOST_LABELS = 12


def stylesheet() -> str:
    return (files(__package__) / "report.css").read_text(encoding="utf-8")


def fragment(report: Report) -> str:
    return _html(_article(report))


def sections_fragment(sections: Sequence[Section], names: Sequence[str]) -> str:
    """Sections alone, with a table for each name."""
    return _html(_tag("div", "report", _sections(sections, names)))


def document(report: Report) -> str:
    """A page that needs no other file."""
    head = _tag(
        "head",
        "",
        _tag("meta", charset="utf-8"),
        _tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _tag("title", "", report.title),
        _tag("style", "", stylesheet()),
    )
    body = _tag("body", "report-alone", _tag("main", "", _tag("h1", "", report.title), _article(report)))
    return "<!doctype html>\n" + _html(_tag("html", "", head, body, lang=report.language))


def _html(element: Element) -> str:
    return tostring(element, encoding="unicode", method="html")


def _tag(name: str, classes: str = "", /, *children: Element | str, **attributes: object) -> Element:
    element = Element(name, {key.replace("_", "-"): str(value) for key, value in attributes.items()})
    if classes:
        element.set("class", classes)
    for child in children:
        if isinstance(child, Element):
            element.append(child)
        elif len(element):
            element[-1].tail = child
        else:
            element.text = child
    return element


def _article(report: Report) -> Element:
    headlines = _tag("dl", "report-headlines", *(_headline(line, report) for line in report.headlines))
    return _tag("div", "report", headlines, _findings(report), _sections(report.sections, report.names))


def _sections(sections: Sequence[Section], names: Sequence[str]) -> Element:
    return _tag("div", "report-sections", *(_section(section, names) for section in sections))


def _method(label: str, exact: bool) -> Element:
    return _tag("span", "report-method" if exact else "report-method report-simulated", label)


def _headline(line: Headline, report: Report) -> Element:
    values = [_tag("dd", "report-value", line.values[0])]
    if line.change:
        against = f"{report.names[1]}: {line.values[1]} "
        values.append(_tag("dd", "report-against", against, _tag("b", "", f"({line.change})")))
    return _tag(
        "div", "", _tag("dt", "", line.label), *values, _tag("dd", "", _method(line.method, line.exact))
    )


def _findings(report: Report) -> Element:
    section = _tag(
        "section", "report-findings", _tag("h2", "", text(report.language, "burst.report.findings"))
    )
    for name, found in zip(report.names, report.findings, strict=True):
        if len(report.names) > 1:
            section.append(_tag("h3", "", name))
        items = [_tag("li", "", finding.message, data_code=finding.code) for finding in found]
        section.append(
            _tag("ul", "", *items) if items else _tag("p", "", text(report.language, "burst.report.sound"))
        )
    return section


def _section(section: Section, names: Sequence[str]) -> Element:
    heading = _tag("h2", "", f"{section.title} ", _method(section.method, section.exact))
    element = _tag("section", "", heading, _tag("p", "report-note", section.note))
    if section.plot:
        element.append(_plot(section.plot, section.title))
    for index, (name, rows) in enumerate(zip(names, section.tables, strict=True)):
        caption = [_tag("caption", "", name)] if len(names) > 1 else []
        head = _tag(
            "thead", "", _tag("tr", "", *(_tag("th", "", words, scope="col") for words in section.headings))
        )
        element.append(
            _tag("table", f"report-series-{index}", *caption, head, _tag("tbody", "", *map(_row, rows)))
        )
    return element


def _row(cells: Cells) -> Element:
    return _tag("tr", "", *(_tag("td", "", _bar(cell) if isinstance(cell, Bar) else cell) for cell in cells))


def _bar(bar: Bar) -> Element:
    filled = _tag("rect", width=f"{min(1.0, max(0.0, bar.size)):.1%}", height="100%")
    return _tag(
        "span", "report-bar", _tag("svg", "", filled, aria_hidden="true"), _tag("span", "", bar.label)
    )


def _plot(plot: Plot, title: str) -> Element:
    highest = max(0.01, *map(max, plot.series))
    step = next(step for step in (0.01, 0.02, 0.05, 0.1, 0.25) if highest <= 4 * step + 1e-9)
    lines = ceil(highest / step - 1e-9)
    floor, scale = HEIGHT - BOTTOM, (HEIGHT - BOTTOM - TOP) / (lines * step)
    svg = _tag("svg", "report-plot", viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=title)
    for line in range(lines + 1):
        y = round(floor - line * step * scale, 1)
        svg.append(_tag("line", x1=LEFT, x2=WIDTH, y1=y, y2=y))
        svg.append(_tag("text", "", f"{line * step:.0%}", x=LEFT - 5, y=y + 4, text_anchor="end"))
    slot = (WIDTH - LEFT) / len(plot.labels)
    width = slot * 0.84 / len(plot.series)
    for index, chances in enumerate(plot.series):
        for place, (label, chance) in enumerate(zip(plot.labels, chances, strict=False)):
            x, height = LEFT + (place + 0.08) * slot + index * width, max(0.0, chance) * scale
            shape = {"x": x, "y": floor - height, "width": width, "height": height}
            tip = _tag("title", "", f"{label}: {chance:.1%}")
            svg.append(
                _tag("rect", f"report-series-{index}", tip, **{k: round(v, 1) for k, v in shape.items()})
            )
    for place in range(0, len(plot.labels), ceil(len(plot.labels) / MOST_LABELS)):
        x, start = round(LEFT + (place + 0.5) * slot, 1), plot.labels[place].partition("–")[0]
        svg.append(_tag("text", "", start, x=x, y=HEIGHT - 6, text_anchor="middle"))
    return svg
