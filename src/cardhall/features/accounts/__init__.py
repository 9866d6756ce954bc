"""Guests and accounts: signing in, a profile, an export and a deletion."""
