"""The queue, which finds a player someone to play."""
