"""A player's own games: imports, reviews, puzzles and statistics."""
