"""The coach's tables. A `game_id` is a table's id, or the name of one of the player's imported records."""

from sqlalchemy import Column, Double, Integer, Table, Text

from cardhall.store.schema import metadata, player_column

studies = Table(
    "studies",
    metadata,
    player_column(primary_key=True),
    Column("game_id", Text, primary_key=True),
    Column("at", Double, nullable=False),
    Column("seat", Integer),
    # JSON. Only an import has a record and a summary. An empty tally is left out of the statistics.
    Column("record", Text),
    Column("summary", Text),
    Column("tally", Text, nullable=False),
)

verdicts = Table(
    "verdicts",
    metadata,
    player_column(primary_key=True),
    Column("game_id", Text, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("hand", Integer, primary_key=True),
    Column("mistakes", Integer, nullable=False),
    Column("lost_in_bidding", Double, nullable=False),
    Column("lost_in_play", Double, nullable=False),
    Column("decisions", Integer, nullable=False, server_default="0"),
    Column("marks", Double, nullable=False, server_default="0"),
    Column("body", Text, nullable=False),
)

puzzles = Table(
    "puzzles",
    metadata,
    player_column(primary_key=True),
    Column("game_id", Text, primary_key=True),
    Column("hand", Integer, primary_key=True),
    Column("step", Integer, primary_key=True),
    Column("seat", Integer, nullable=False),
    # The chance of winning that the mistake gave up.
    Column("cost", Double, nullable=False),
    Column("streak", Integer, nullable=False),
    Column("tried_at", Double),
    # Null once it is learnt.
    Column("due_at", Double),
)
