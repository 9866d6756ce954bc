"""`cardhall` and `cardhall serve`."""

import gc
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardhall import __version__
from cardhall.app import GAMES, features
from cardhall.cli import admin, loadtest
from cardhall.cli.admin import DatabaseOption, DataOption
from cardhall.i18n import Refusal

if TYPE_CHECKING:
    from cardhall.server.app import Blueprint

HOST = "127.0.0.1"
PORT = 8052

Port = Annotated[int, typer.Option(min=0, max=65535, envvar="CARDHALL_PORT", help="0 takes any free port.")]
Lan = Annotated[bool, typer.Option("--lan", help="Serve the home network, and print the address to share.")]


def register(app: typer.Typer) -> None:
    app.callback(invoke_without_command=True)(play)
    app.command()(serve)
    app.command()(loadtest.loadtest)
    admin.register(app)


def play(
    context: typer.Context,
    port: Port = PORT,
    data: DataOption = None,
    lan: Lan = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A card room for Spades and Do Not Burst. With no command, serves it and opens the browser.

    Example: cardhall --lan
    """
    if version:
        print(f"cardhall {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        _run(_Options("0.0.0.0" if lan else HOST, port), data, open_browser=True)
    for name in ("port", "data", "lan"):
        # Ignoring a misplaced --data would point the command at the wrong hall.
        source = context.get_parameter_source(name)
        if context.invoked_subcommand and source and source.name == "COMMANDLINE":
            raise Refusal("option_after_command", option=name)


def serve(
    host: Annotated[str, typer.Option(envvar="CARDHALL_HOST", help="The address to listen on.")] = HOST,
    port: Port = PORT,
    data: DataOption = None,
    database: DatabaseOption = None,
    lan: Lan = False,
    public_url: Annotated[
        str | None, typer.Option(envvar="CARDHALL_PUBLIC_URL", help="Where people reach it, behind a proxy.")
    ] = None,
    trust_proxy: Annotated[
        list[str] | None,
        typer.Option(envvar="CARDHALL_TRUST_PROXY", help="A proxy's address or network, besides loopback."),
    ] = None,
    limit: Annotated[
        list[str] | None,
        typer.Option(envvar="CARDHALL_LIMITS", metavar="NAME=NUMBER", help="Change a limit."),
    ] = None,
    log_json: Annotated[
        bool, typer.Option("--log-json", envvar="CARDHALL_LOG_JSON", help="Log each request, as JSON lines.")
    ] = False,
    time_zone: Annotated[
        str | None,
        typer.Option(envvar="CARDHALL_TIME_ZONE", help="Whose midnight turns the day, such as Asia/Seoul."),
    ] = None,
    offline: Annotated[
        Path | None,
        typer.Option(envvar="CARDHALL_OFFLINE", metavar="DIR", help="Offer this `cardhall offline build`."),
    ] = None,
    workers: Annotated[
        int,
        # Windows can wait for about 60 processes at once.
        typer.Option(
            min=1, max=60, envvar="CARDHALL_WORKERS", help="Nodes on this port. More than 1 needs PostgreSQL."
        ),
    ] = 1,
    scheduler: Annotated[
        str | None,
        typer.Option(
            envvar="CARDHALL_SCHEDULER",
            metavar="ADDRESS",
            help="A Dask cluster, for reviews and comparisons.",
        ),
    ] = None,
) -> None:
    """Serve the hall.

    Example: cardhall serve --port 8052 --data ./hall
    """
    options = _Options(
        "0.0.0.0" if lan else host,
        port,
        public_url,
        trust_proxy or (),
        limit or (),
        log_json,
        time_zone,
        offline,
        workers,
        scheduler,
    )
    _run(options, data, database)


@dataclass(frozen=True)
class _Options:
    host: str
    port: int
    public_url: str | None = None
    proxies: Sequence[str] = ()
    limits: Sequence[str] = ()
    log_json: bool = False
    time_zone: str | None = None
    offline: Path | None = None
    workers: int = 1
    scheduler: str | None = None

    def draw_up(self) -> "Blueprint":
        """Run in each process that serves."""
        from cardhall.server import address, logs
        from cardhall.server.app import Blueprint
        from cardhall.server.limits import Limits
        from cardhall.server.settings import Settings, zone_named
        from cardhall.server.site import Site

        logs.configure(self.log_json)
        settings = Settings(
            host=self.host,
            port=self.port,
            public_url=self.public_url and address.check_public_url(self.public_url),
            trusted_proxies=address.proxy_networks((*Settings.trusted_proxies, *self.proxies)),
            limits=Limits.parse(self.limits),
            offline=Site.open(self.offline) if self.offline else None,
            time_zone=zone_named(self.time_zone) if self.time_zone else None,
            nodes=self.workers,
            cluster=self.scheduler,
        )
        return Blueprint(settings, GAMES, features())


def _run(
    options: _Options,
    data: Path | None,
    database: str | None = None,
    open_browser: bool = False,
) -> None:
    # Loading the server makes many objects and little garbage, so collecting as usual only slows the start.
    gc.set_threshold(100_000)
    import threading
    import webbrowser

    from cardhall.server import run
    from cardhall.store.location import locate

    def announce(own_url: str, share_url: str) -> None:
        print(f"Cardhall is open at {own_url} (Ctrl+C closes it)", flush=True)
        if share_url != own_url:
            print(f"Share this address: {share_url}", flush=True)
        if open_browser:
            threading.Thread(target=webbrowser.open, args=(own_url,), daemon=True).start()

    if options.workers == 1:
        run.serve(options.draw_up(), locate(data, database), announce)
    elif database:
        run.serve_several(options.draw_up, locate(data, database), announce)
    else:
        raise Refusal("workers_need_postgresql")
