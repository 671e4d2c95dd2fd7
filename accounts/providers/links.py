"""Links between an account here and an identity at a provider. A matching address links nothing."""

from dataclasses import dataclass
from datetime import datetime

from allauth.socialaccount.models import SocialAccount
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from accounts import mail
from accounts.models import User
from accounts.providers import offered


@dataclass(frozen=True)
class Identity:
    """Who a provider says that someone is. Only the first three fields are ever stored in a link."""

    provider: str
    uid: str
    # The name or address there, by which the player can tell their own link from an intruder's.
    label: str
    username: str
    address: str
    is_address_verified: bool


@dataclass(frozen=True)
class Link:
    pk: int
    provider_name: str
    # None if the site no longer offers the provider.
    provider: offered.Provider | None
    uid: str
    label: str
    linked_at: datetime


def of(user: User) -> list[Link]:
    return [_as_link(row) for row in SocialAccount.objects.filter(user=user).order_by("pk")]


def usable_providers(user: User) -> list[offered.Provider]:
    return [link.provider for link in of(user) if link.provider]


def are_the_only_way_in(user: User) -> bool:
    return not user.has_usable_password() and bool(of(user))


def owner(identity: Identity) -> User | None:
    return User.objects.filter(
        socialaccount__provider=identity.provider, socialaccount__uid=identity.uid
    ).first()


def store(user: User, identity: Identity) -> Link:
    row = SocialAccount.objects.create(
        user=user, provider=identity.provider, uid=identity.uid, extra_data={"label": identity.label}
    )
    return _as_link(row)


@transaction.atomic
def add(user: User, identity: Identity) -> None:
    current = _locked(user)
    if current.get_session_auth_hash() != user.get_session_auth_hash():
        raise ValidationError(_("You were signed out meanwhile, so nothing was linked."))
    if owner(identity) == user:
        return
    if SocialAccount.objects.filter(user=user, provider=identity.provider).exists():
        raise ValidationError(_("You have already linked an account at that provider. Unlink it first."))
    try:
        link = store(user, identity)
    except IntegrityError:
        raise ValidationError(_("That account is already linked to another player here.")) from None
    mail.warn(user, "provider_linked", link.provider_name)


@transaction.atomic
def remove(user: User, link: Link) -> None:
    """The lock keeps two requests from each removing one of the last two ways in."""
    has_password = _locked(user).has_usable_password()
    if not has_password and not any(other.provider for other in of(user) if other.pk != link.pk):
        raise ValidationError(_("That is your last way in. Set a password or link another provider first."))
    _delete(user, link)


@transaction.atomic
def remove_all(user: User) -> list[Link]:
    """For after a new password was given to the account's owner, because any link may be an intruder's."""
    _locked(user)
    removed = of(user)
    for link in removed:
        _delete(user, link)
    return removed


def _delete(user: User, link: Link) -> None:
    deleted, _by_model = SocialAccount.objects.filter(pk=link.pk).delete()
    if deleted:
        mail.warn(user, "provider_unlinked", link.provider_name)


def _locked(user: User) -> User:
    return User.objects.locking().get(pk=user.pk)


def _as_link(row: SocialAccount) -> Link:
    provider = offered.find(row.provider)
    name = provider.name if provider else row.provider
    return Link(row.pk, name, provider, row.uid, row.extra_data.get("label", ""), row.date_joined)
