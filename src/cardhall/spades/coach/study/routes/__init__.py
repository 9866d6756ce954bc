"""The routes for a player's own games."""
