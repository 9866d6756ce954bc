"""Many people play the same deals, each at a table of their own: the daily deal, and challenges."""
