"""Playtests: a designer sends one link, and learns how people play that version."""
