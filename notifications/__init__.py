"""Telling players what happened. A notice is written with the move; its deliveries follow from it."""
