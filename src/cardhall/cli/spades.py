"""`cardhall spades`: scoring, bots and reviews."""

import sys
from typing import Annotated

import typer

app = typer.Typer(no_args_is_help=True, help="Score, play, train and review Spades.")


@app.command()
def bot(level: str, seed: Annotated[int, typer.Option()] = 0) -> None:
    from cardhall.bots import check_level
    from cardhall.bots.protocol import speak

    check_level(level)
    speak(level, seed, sys.stdin.buffer, sys.stdout.buffer)
