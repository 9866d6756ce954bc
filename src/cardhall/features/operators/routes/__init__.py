"""The routes for reports, for members, and for the hall itself."""
