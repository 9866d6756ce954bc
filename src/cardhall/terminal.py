"""What every command's output has in common."""

import io
import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum
from typing import Annotated

import typer

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]


class Language(StrEnum):
    en = "en"
    ko = "ko"


class Reader:
    """Whoever ran the command. A refusal is written in the language that they asked for."""

    language = Language.en


def _note_language(language: Language) -> Language:
    Reader.language = language
    return language


LanguageOption = Annotated[
    Language, typer.Option(case_sensitive=False, callback=_note_language, help="The language to write in.")
]


def prepare_output() -> None:
    """Files and pipes get UTF-8, since Windows would give them a code page that lacks suits or Korean."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


def print_json(result: Mapping[str, object]) -> None:
    print(json.dumps(result))


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float, float], None]]:
    """Yields a function of (done, total) that moves a bar on standard error."""
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
