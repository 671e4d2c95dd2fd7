"""A tournament as one reader may see it. Nothing here writes, and matches are read only through `games.reading`."""
