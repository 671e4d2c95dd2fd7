"""The puzzles’ pages. They borrow each game’s real board."""
