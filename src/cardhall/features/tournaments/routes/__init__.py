"""The routes for making, entering, directing and following a tournament."""
