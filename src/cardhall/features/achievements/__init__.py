"""Marks that a player earns once, in a finished game."""
