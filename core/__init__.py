"""Tools with no game in them. Every other package may use these, and they use no other."""
