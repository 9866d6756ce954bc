"""Every route of a hall with all its games and features."""

from functools import cache

from cardhall.app import GAMES, features
from cardhall.server.app import Blueprint, create_app
from cardhall.server.settings import Settings
from cardhall.store.database import Database, parse_url


@cache
def hall_app():
    """It is never started, so its database is never opened."""
    blueprint = Blueprint(Settings(host="127.0.0.1", port=0), GAMES, features())
    return create_app(blueprint, Database(parse_url("sqlite:///unopened.db")), "", lambda: None)
