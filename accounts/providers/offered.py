"""The providers that this site's settings turn on."""

from dataclasses import dataclass, field

from django.conf import settings
from django.urls import reverse

KEYS = ("discord", "google", "github", "oidc")


@dataclass(frozen=True)
class Provider:
    key: str
    name: str
    client_id: str
    secret: str = field(repr=False)
    issuer: str = ""

    @property
    def stored_as(self) -> str:
        """What a link's row calls the provider.

        Two OpenID Connect issuers may give the same id to different people, so their links name the issuer.
        """
        return self.issuer or self.key

    @property
    def callback_path(self) -> str:
        return reverse(f"{self.key}_callback")


def providers() -> list[Provider]:
    return [Provider(**fields) for fields in settings.SIGN_IN_PROVIDERS]


def find(key_or_stored: str) -> Provider | None:
    return next((one for one in providers() if key_or_stored in (one.key, one.stored_as)), None)
