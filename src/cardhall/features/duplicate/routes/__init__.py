"""The routes for the daily deal and for challenges."""
