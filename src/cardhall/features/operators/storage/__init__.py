"""The log of acts, the reports, the members as an operator sees them, and the hall's own door."""
