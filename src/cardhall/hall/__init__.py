"""Tables, seats, clocks, matchmaking, rating and achievements, for any game and any storage."""
