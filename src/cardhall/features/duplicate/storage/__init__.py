"""Sets of deals and the results on them, in SQL."""
