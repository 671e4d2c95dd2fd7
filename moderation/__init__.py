"""The operator’s admin, and players’ reports to it."""
