"""The trip to a provider and back. Allauth speaks the protocol, and this site decides what follows.

Allauth's own pages for providers are not routed, so these two functions are the only way to make the trip.
A provider's code is imported when it is first used.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialApp, SocialLogin
from django.core.exceptions import DisallowedRedirect, ImproperlyConfigured
from django.http import HttpRequest
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _

from accounts.providers import offered
from accounts.providers.links import Identity

logger = logging.getLogger(__name__)

ALLAUTH = "allauth.socialaccount.providers"
LONGEST_LABEL = 254
# Allauth raises these when a provider is down, or when its answer does not have the expected shape.
BAD_ANSWER = (
    OSError,
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    DisallowedRedirect,
    ImproperlyConfigured,
)


class Purpose(StrEnum):
    SIGN_IN = "sign_in"
    LINK = "link"
    CONFIRM = "confirm"


@dataclass(frozen=True)
class Dialect:
    client: str
    scope: tuple[str, ...]
    # These parameters keep the provider from answering at once, with nobody being asked anything.
    asking_again: dict[str, str]
    uses_pkce: bool = False


DIALECTS = {
    "discord": Dialect(
        f"{ALLAUTH}.discord.provider.DiscordProvider", ("identify", "email"), {"prompt": "consent"}
    ),
    "google": Dialect(
        f"{ALLAUTH}.google.provider.GoogleProvider",
        ("openid", "email"),
        {"prompt": "select_account consent"},
        uses_pkce=True,
    ),
    "github": Dialect(
        f"{ALLAUTH}.github.provider.GitHubProvider", ("user:email",), {"prompt": "select_account"}
    ),
    "oidc": Dialect(
        "accounts.providers.openid.Client",
        ("openid", "profile", "email"),
        {"prompt": "login", "max_age": "0"},
        uses_pkce=True,
    ),
}


@dataclass(frozen=True)
class Answer:
    identity: Identity
    purpose: Purpose
    next: str
    # The player who set out, if one was signed in.
    user_id: int | None
    # When the provider last checked who this is, if it says so.
    checked_at: float | None


class Failed(Exception):
    """The trip came to nothing. The message is for the player."""


class _Answered(Exception):
    def __init__(self, answer: Answer) -> None:
        self.answer = answer


def begin(request: HttpRequest, provider: offered.Provider, purpose: Purpose, next_path: str) -> str:
    """Returns the address at the provider to which the browser must go."""
    parameters = {} if purpose == Purpose.SIGN_IN else dict(DIALECTS[provider.key].asking_again)
    with _expecting_trouble(provider):
        client = _client(request, provider)
        redirect = client.redirect(request, purpose.value, next_path, request.user.pk, auth_params=parameters)
    return str(redirect.url)


def finish(request: HttpRequest, provider: offered.Provider) -> Answer:
    callback = import_string(f"{ALLAUTH}.oauth2.views.OAuth2CallbackView")
    try:
        with _expecting_trouble(provider):
            callback.adapter_view(_client(request, provider).get_oauth2_adapter(request))(request)
    except _Answered as answered:
        return answered.answer
    raise AssertionError("Allauth calls one of the adapter's hooks, and each of them raises.")


class Adapter(DefaultSocialAccountAdapter):
    """Stops allauth as soon as it knows who someone is, so that it stores no token and no profile."""

    def get_provider(self, request: HttpRequest, provider: str, client_id: str | None = None) -> Any:
        found = offered.find(provider)
        assert found, "Only a provider that is on begins or finishes a trip."
        return _client(request, found)

    def populate_user(self, request: HttpRequest, sociallogin: SocialLogin, data: dict[str, Any]) -> None:
        account = sociallogin.account
        username = _plain(data.get("username"))
        address = next(iter(sociallogin.email_addresses), None)
        email = address.email if address else ""
        identity = Identity(
            provider=account.provider,
            uid=account.uid,
            label=username or _plain(email),
            username=username,
            address=email,
            is_address_verified=bool(address and address.verified),
        )
        checked_at = account.extra_data.get("id_token", {}).get("auth_time")
        sociallogin.state |= {"identity": identity, "checked_at": checked_at and float(checked_at)}
        account.extra_data = {"label": identity.label}  # Allauth copies this into an existing link.

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        state = sociallogin.state
        purpose, next_path = Purpose(state["process"]), state.get("next", "")
        raise _Answered(Answer(state["identity"], purpose, next_path, state["data"], state["checked_at"]))

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: Any = None,
        exception: Exception | None = None,
        extra_context: Any = None,
    ) -> None:
        name = {"provider": provider.name}
        # Allauth does not notice a cancellation by a provider that leaves out the trip's state.
        if request.GET.get("error") == "access_denied":
            raise Failed(_("You cancelled at %(provider)s, so nothing has changed.") % name)
        if exception is None and "state" not in extra_context:
            raise Failed(
                _("That answer from %(provider)s is too old, or was meant for another browser. Try again.")
                % name
            )
        raise _trouble(provider.name, exception or request.GET.get("error"))


def _client(request: HttpRequest, provider: offered.Provider) -> Any:
    dialect = DIALECTS[provider.key]
    client_class = import_string(dialect.client)
    app = SocialApp(
        provider=client_class.id,
        provider_id=provider.stored_as,
        name=provider.name,
        client_id=provider.client_id,
        secret=provider.secret,
        settings={
            "scope": dialect.scope,
            "oauth_pkce_enabled": dialect.uses_pkce,
            "server_url": provider.issuer,
        },
    )
    return client_class(request, app=app)


@contextmanager
def _expecting_trouble(provider: offered.Provider) -> Iterator[None]:
    try:
        yield
    except BAD_ANSWER as error:
        raise _trouble(provider.name, error) from error


def _trouble(name: str, cause: object) -> Failed:
    logger.warning("Signing in through %s failed: %.500r", name, cause)
    return Failed(
        _("%(provider)s did not answer as it should. Try again later, or tell whoever runs this site.")
        % {"provider": name}
    )


def _plain(value: object) -> str:
    text = value[:LONGEST_LABEL] if isinstance(value, str) else ""
    return "".join(filter(str.isprintable, text))
