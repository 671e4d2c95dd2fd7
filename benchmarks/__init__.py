"""Measurements for docs/. `make bench` runs them; they are not tests."""
