"""The routes for signing in, for profiles and for the export."""
