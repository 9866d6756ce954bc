"""Hints, a card tracker, reviews and lessons, each from one seat's `View` alone.

Much of `analysis` imports the compiled search, so a server runs its `jobs` in a worker process. `lessons` and
`study` are light.
"""
