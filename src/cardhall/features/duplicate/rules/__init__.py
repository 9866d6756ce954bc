"""Sets of deals, the days that they belong to, and how results on them compare."""
