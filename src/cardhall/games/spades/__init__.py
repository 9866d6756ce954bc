"""Spades in the hall."""
