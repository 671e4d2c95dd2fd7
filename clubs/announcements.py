"""What a club tells its tournaments. Receivers run inside the transaction."""

from django.dispatch import Signal

# Sent with `club` and `user`, when a member leaves or is removed. It is not sent for a ban or a deletion.
# The club is not locked yet, so a receiver may lock a tournament.
member_leaving = Signal()
