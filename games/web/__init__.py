"""The pages. They draw what `games.reading` gives them, and write through `games.services`."""
