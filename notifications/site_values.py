from django.conf import settings
from py_vapid import Vapid

from notifications.models import SiteValue


def remember_address(address: str) -> None:
    SiteValue.objects.update_or_create(name="address", defaults={"value": address})


def address() -> str:
    """Where links in messages lead. Without SITE_URL, that is where the site last started."""
    known = SiteValue.objects.filter(name="address").values_list("value", flat=True)
    return settings.SITE_URL or known.first() or "http://127.0.0.1:8000"


def push_key() -> Vapid:
    """The site's Web Push identity. It is in the database because every subscription dies with it."""
    row, _ = SiteValue.objects.get_or_create(name="push_key", defaults={"value": _new_push_key})
    key: Vapid = Vapid.from_pem(row.value.encode())
    return key


def _new_push_key() -> str:
    key = Vapid()
    key.generate_keys()
    return str(key.private_pem().decode())
