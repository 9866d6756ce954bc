"""A tournament as an immutable value, and the pure functions that pair it, rank it and change it."""
