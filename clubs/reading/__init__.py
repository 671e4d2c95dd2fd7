"""A tournament as one reader may see it. Nothing here writes."""
