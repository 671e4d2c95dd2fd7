"""Everything that writes a tournament.

Players call `entries`. Organisers call `creating`, `invitations`, `organising` and `delays`. The rest
happens by itself: `job` finds the tournaments that have work, and `progress` moves each one on.
"""
