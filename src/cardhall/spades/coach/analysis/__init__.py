"""What each choice in a position is worth, and why."""
