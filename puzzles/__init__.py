"""Daily puzzles, and an endless supply by difficulty. docs/puzzles.md explains them."""
