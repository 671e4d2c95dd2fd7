"""What a club tells its tournaments. Receivers run inside the transaction."""

from django.dispatch import Signal

# Sent with `club` and `user`, when a member leaves or is removed, or the club closes. It is not sent for the
# account in a ban or a deletion. No lock is held yet, so a receiver may take a tournament's and a match's.
member_leaving = Signal()
