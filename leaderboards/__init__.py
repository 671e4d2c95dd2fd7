"""What finished matches add up to: ratings, rankings, profiles and statistics."""
