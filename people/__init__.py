"""Friends, recent rivals, and challenging either in one press."""
