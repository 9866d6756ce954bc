"""The `cardhall` command. Commands import what they need when they run, so that each starts quickly."""

import sys

import typer

from cardhall.app import GAMES
from cardhall.cli import offline, serve
from cardhall.i18n import Refusal
from cardhall.terminal import Reader, prepare_output

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
serve.register(app)
app.add_typer(offline.app, name="offline")
for game in GAMES:
    if game.commands:
        app.add_typer(game.commands, name=game.name)


def main() -> None:
    prepare_output()
    try:
        app(prog_name="cardhall")
    except Refusal as refusal:
        print(f"cardhall: {refusal.message(Reader.language)}", file=sys.stderr)
        sys.exit(2)
