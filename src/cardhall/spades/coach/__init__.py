"""Hints, a card tracker, reviews and lessons, each from one seat's `View` alone.

In `analysis`, the modules `hint`, `verdict` and `example` import the compiled search, so a server calls them
in a worker process. `lessons` and `study` are light.
"""
