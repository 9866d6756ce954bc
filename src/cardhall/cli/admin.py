"""The operator's commands. Each works while the server runs."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardhall.app import GAMES, features
from cardhall.terminal import JsonFlag, print_json

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from cardhall.features.operators.storage.acts import Deed
    from cardhall.store.accounts import AccountStore
    from cardhall.store.database import Database

DataOption = Annotated[
    Path | None,
    typer.Option(envvar="CARDHALL_DATA", metavar="DIR", help="The data folder; by default, the user's own."),
]
DatabaseOption = Annotated[
    str | None,
    typer.Option(
        envvar="CARDHALL_DATABASE", metavar="URL", help="postgresql://... in place of the data folder."
    ),
]
AccountName = Annotated[str, typer.Argument(help="The account's name.")]
Replace = Annotated[bool, typer.Option("--replace", help="Overwrite a hall that already has players.")]


def register(app: typer.Typer) -> None:
    admin = typer.Typer(
        no_args_is_help=True, help="Look after a hall.\n\nExample: cardhall admin backup hall.backup"
    )
    for command in (operator, reset_password, ban, unban, backup, restore, move, purge):
        admin.command()(command)
    app.add_typer(admin, name="admin")


def operator(
    name: AccountName,
    remove: Annotated[bool, typer.Option("--remove", help="Make it an ordinary account again.")] = False,
    data: DataOption = None,
    database: DatabaseOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Let an account look after the hall from its operator's page.

    Example: cardhall admin operator 민지
    """
    from cardhall.features.operators.storage import members

    with _changing(name, data, database, "dismiss" if remove else "appoint") as (_, connection, player_id):
        members.change(connection, player_id, operator=not remove)
    sentence = "is not an operator." if remove else "is an operator. Their page is at /operator."
    _report(as_json, {"name": name, "operator": not remove}, f"{name} {sentence}")


def reset_password(
    name: AccountName, data: DataOption = None, database: DatabaseOption = None, as_json: JsonFlag = False
) -> None:
    """Give an account a new random password, print it, and sign out its devices.

    Example: cardhall admin reset-password 민지
    """
    import secrets

    from argon2 import PasswordHasher

    password = secrets.token_urlsafe(12)
    with _changing(name, data, database, "reset") as (store, connection, player_id):
        store.set_password(connection, player_id, PasswordHasher().hash(password))
    _report(as_json, {"name": name, "password": password}, f"The new password for {name} is {password}")


def ban(
    name: AccountName, data: DataOption = None, database: DatabaseOption = None, as_json: JsonFlag = False
) -> None:
    """Sign an account out, free its seats, keep it from signing in, and take it off the leaderboard.

    Example: cardhall admin ban Mallory
    """
    _set_banned(name, True, data, database, as_json)


def unban(
    name: AccountName, data: DataOption = None, database: DatabaseOption = None, as_json: JsonFlag = False
) -> None:
    """Lift a ban.

    Example: cardhall admin unban Mallory
    """
    _set_banned(name, False, data, database, as_json)


def backup(
    file: Annotated[Path, typer.Argument(help="A file that does not exist yet.")],
    data: DataOption = None,
    database: DatabaseOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Write the whole hall, as of one moment, to a file.

    Example: cardhall admin backup monday.backup
    """
    from cardhall.store.backups import back_up
    from cardhall.store.location import locate

    _report_copy(as_json, back_up(locate(data, database, create=False), file), str(file))


def restore(
    file: Annotated[Path, typer.Argument(help="A file written by `cardhall admin backup`.")],
    data: DataOption = None,
    database: DatabaseOption = None,
    replace: Replace = False,
    as_json: JsonFlag = False,
) -> None:
    """Put a backup in place of the hall. Running servers pick it up, and their players reconnect.

    Example: cardhall admin restore monday.backup --replace
    """
    from cardhall.store import backups
    from cardhall.store.location import locate

    rows, place, damaged = backups.restore(file, locate(data, database), replace)
    note = f" The damaged hall is kept as {damaged}." if damaged else ""
    _report(as_json, {"rows": rows, "damaged_file": damaged and str(damaged)}, _copied(rows, place) + note)


def move(
    to: Annotated[str, typer.Argument(metavar="URL", help="The database to fill.")],
    data: DataOption = None,
    replace: Replace = False,
    as_json: JsonFlag = False,
) -> None:
    """Copy a SQLite hall into PostgreSQL. Stop its server first, so that no move is left behind.

    Example: cardhall admin move postgresql://cardhall@localhost/cardhall
    """
    from cardhall.store import transfer
    from cardhall.store.location import sole_server

    with (
        closing(_open(data, None)) as source,
        sole_server(source.url),
        closing(_open(None, to, True)) as target,
    ):
        _report_copy(as_json, transfer.copy(source, target, replace), target.name)


def purge(
    idle_days: Annotated[
        int, typer.Option(min=1, max=36_500, help="A guest is idle after this many days away.")
    ],
    yes: Annotated[
        bool, typer.Option("--yes", help="Delete them. Without this they are only counted.")
    ] = False,
    data: DataOption = None,
    database: DatabaseOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Delete idle guests, and the tables where only they sat. Accounts and their games stay.

    Example: cardhall admin purge --idle-days 180 --yes
    """
    from cardhall.hall.timing import DAY_S
    from cardhall.store import visits

    with closing(_open(data, database)) as hall:
        since, games = time.time() - idle_days * DAY_S, {game.name: game.adapter() for game in GAMES}
        found = visits.purge(hall, since, features(), games) if yes else visits.preview_purge(hall, since)
    counts = f"{_counted(found.guests, 'idle guest')} and {_counted(found.tables, 'table')}"
    sentence = f"Deleted {counts}." if yes else f"Found {counts}. Nothing was deleted: add --yes to do that."
    _report(as_json, found._asdict() | {"deleted": yes}, sentence)


def _open(data: Path | None, database: str | None, create: bool = False) -> "Database":
    from cardhall.store.database import Database
    from cardhall.store.location import locate

    return Database.open(locate(data, database, create))


@contextmanager
def _changing(
    name: str, data: Path | None, database: str | None, deed: "Deed"
) -> "Iterator[tuple[AccountStore, Connection, str]]":
    """A transaction, with the id of the account that is to be changed in it. The deed is logged."""
    import asyncio

    from cardhall.features.operators.storage import acts
    from cardhall.store import Store
    from cardhall.store.accounts import AccountStore

    with closing(_open(data, database)) as opened:
        store = AccountStore(Store(opened, features()), time.time)
        account = asyncio.run(store.named(name))
        with opened.writing() as connection:
            acts.note(connection, None, deed, time.time(), account.player.id)
            yield store, connection, account.player.id


def _set_banned(name: str, banned: bool, data: Path | None, database: str | None, as_json: bool) -> None:
    with _changing(name, data, database, "ban" if banned else "unban") as (store, connection, player_id):
        store.set_banned(connection, player_id, banned)
    _report(as_json, {"name": name, "banned": banned}, f"{name} is {'banned' if banned else 'not banned'}.")


def _report_copy(as_json: bool, rows: dict[str, int], place: str) -> None:
    _report(as_json, {"rows": rows}, _copied(rows, place))


def _copied(rows: dict[str, int], place: str) -> str:
    return f"Copied {_counted(rows['players'], 'player')} and {_counted(rows['tables'], 'table')} to {place}."


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _report(as_json: bool, result: dict[str, object], sentence: str) -> None:
    if as_json:
        print_json(result)
    else:
        print(sentence)
