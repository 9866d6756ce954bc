"""Who is seated with whom, and what a game does to their ratings."""
