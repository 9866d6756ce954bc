"""The queue and the ratings, in SQL."""
