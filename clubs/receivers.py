"""What follows for clubs from a change to an account, and what `games` is told of their members."""

from clubs.models import Membership
from games.reading import members

members.provide(Membership.objects.all())
