"""Finding a table: public ones, who is online, and invitations."""
