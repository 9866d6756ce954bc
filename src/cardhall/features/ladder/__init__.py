"""The solo ladder: a rating that is earned against bots."""
