from accounts.models import User
from games import limits
from games.models import Upload
from games.rules import record

KEPT = 10


def keep(*, user: User, data: bytes) -> Upload:
    limits.UPLOADS.spend(user.pk)
    upload = Upload.objects.create(user=user, text=record.write(record.read(data)))
    user.uploads.filter(
        pk__in=list(user.uploads.order_by("-uploaded_at").values_list("pk", flat=True)[KEPT:])
    ).delete()
    return upload
