"""Outpost: secret, simultaneous troop allocation for 2 to 8 commanders."""
