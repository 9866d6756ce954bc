"""The queue for rated games, and the ratings that they give."""
