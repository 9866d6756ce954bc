"""The `cardhall` command. Commands import what they need when they run, so that each starts quickly."""

import sys

import typer

from cardhall.cli import burst, serve, spades
from cardhall.i18n import Refusal

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
serve.register(app)
app.add_typer(spades.app, name="spades")
app.add_typer(burst.app, name="burst")


def main() -> None:
    try:
        app(prog_name="cardhall")
    except Refusal as refusal:
        print(f"cardhall: {refusal}", file=sys.stderr)
        sys.exit(2)
