"""A card room for Spades and Do Not Burst."""

__version__ = "0.3.0"
