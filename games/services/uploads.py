"""Replay files that players have opened."""

from dataclasses import replace

from accounts.models import User
from core import limits
from games.models import Upload
from games.rules import record

KEPT = 10


def keep(*, user: User, data: bytes) -> Upload:
    limits.UPLOADS.spend(user.pk)
    match = record.read(data)
    if match.origin is not None:
        # The rules ignore unknown keys in a position, so those keys could hold anything. They are not kept.
        match = replace(match, origin=match.rules.states.dump(match.rules.states.load(match.origin)))
    upload = Upload.objects.create(user=user, text=record.write(match))
    older = user.uploads.order_by("-uploaded_at").values_list("pk", flat=True)[KEPT:]
    user.uploads.filter(pk__in=list(older)).delete()
    return upload
