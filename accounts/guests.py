"""Guests: accounts that one press makes. A guest has no password, so their session is their only way in."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import wraps
from typing import Any

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import auth, messages
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts import languages, names
from accounts.http import client_network, reader
from accounts.models import FirstPress, User
from accounts.refusals import banned, signed_out
from accounts.resume import resumes_after_sign_up
from accounts.zones import guessed_zone
from core import limits
from core.refusals import Illegal, NotAllowed, NotNow

# A guest's `last_login` says when they were last here. It is written at most this often.
VISITS_NOTED_EVERY = timedelta(hours=1)
# A guest is kept for 30 days after their last request, which may have come just before the next note was due.
KEPT_FOR = timedelta(days=30) + VISITS_NOTED_EVERY
NAME_KEPT_FOR = timedelta(days=3)
# For this long, a press that is sent again finds the guest that it made the first time.
REPEATS_WITHIN = timedelta(minutes=2)
# On allauth's pages a guest counts as a visitor, and is kept under this key of `request.META`.
GUEST_META_KEY = "outpost.guest"

# Sent with `guest` and `account`. The account takes over what the guest has, and the guest is deleted.
signed_in_to_account = Signal()


def open_to_visitors(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For a POST view that uses `playing`. Where there are no guests, a visitor signs up first."""
    after_sign_up = resumes_after_sign_up(view)

    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not is_arriving(request):
            return after_sign_up(request, **kwargs)
        _require_welcome(request)
        return view(request, **kwargs)

    return wrapper


def is_arriving(request: HttpRequest) -> bool:
    """Whether this is a visitor's press, on a site that has guests."""
    return settings.GUESTS and request.method == "POST" and not request.user.is_authenticated


def is_arriving_by_name(request: HttpRequest) -> bool:
    """Whether a visitor has sent a name to play under, and has not chosen to sign up instead."""
    return is_arriving(request) and "name" in request.POST and "sign_up" not in request.POST


def player_or_new_guest(request: HttpRequest) -> User:
    """For a POST view that a visitor may use with one press. It refuses when guests are off or limited."""
    with playing(request) as user:
        return user


@contextmanager
def playing(request: HttpRequest, *, name: str | None = None) -> Iterator[User]:
    """Gives the player, or else a new guest, who is kept and signed in only if the block raises nothing.

    Without a `name`, a new guest gets a made-up one.
    """
    if user := reader(request):
        yield user
        return
    _require_welcome(request)
    with transaction.atomic():
        key = _press_key(request, name)
        guest = _made_by(key) or _make(request, key, name)
        yield guest
    _sign_in(request, guest)


def note_visit(request: HttpRequest, guest: User) -> None:
    """Keeps the guest and their session for another 30 days."""
    now = timezone.now()
    if guest.last_login is None or now - guest.last_login >= VISITS_NOTED_EVERY:
        User.objects.filter(pk=guest.pk).update(last_login=now)
        _keep_session(request)


def set_aside(request: HttpRequest) -> User | None:
    """The guest behind a request that `accounts.guest_gate` has made a visitor's."""
    return request.META.get(GUEST_META_KEY)


def make_way_for(request: HttpRequest, account: User) -> None:
    """Call this just before signing in to an account, in case the browser is a guest's."""
    request.session.set_expiry(None)  # A guest's session is shorter, and it may have outlived its guest.
    if not (guest := set_aside(request)):
        return
    if guest != account:
        signed_in_to_account.send(User, guest=guest, account=account)
        news = _("The guest %(name)s is now part of this account.") % {"name": guest.username}
        messages.success(request, news)
    # Django would otherwise empty the session, and with it a press that is to be resumed.
    for key in (auth.SESSION_KEY, auth.HASH_SESSION_KEY):
        request.session.pop(key, None)


def take_name_from_idle_guest(name: str) -> None:
    """A guest who has stayed away gives up a name that someone else asks for, and gets a made-up one.

    A guest keeps their name while they have a seat in a room or a running match, and so does a banned one.
    """
    long_ago = timezone.now() - NAME_KEPT_FOR
    idle = User.objects.looking_like(name).filter(
        kind=User.Kind.GUEST, is_active=True, last_login__lt=long_ago
    )
    for guest in idle:
        if not guest.seats.filter(match__ended_at=None).exists():
            with translation.override(guest.language_of_notices):
                idle.filter(pk=guest.pk).update(username=_unused_name())


def _require_welcome(request: HttpRequest) -> None:
    if not settings.GUESTS:
        raise NotAllowed("This site has no guests. Sign in to play.", code="guests_off")
    if request.method != "POST":
        raise signed_out()
    # A ban signs the browser out, but its session still says whose it was.
    was_signed_in_as = request.session.get(auth.SESSION_KEY)
    if was_signed_in_as and User.objects.filter(pk=was_signed_in_as, is_active=False).exists():
        raise banned()


def _press_key(request: HttpRequest, name: str | None) -> str:
    """The same for both halves of a double press. They have no session yet, but share the CSRF cookie."""
    browser = request.META.get("CSRF_COOKIE") or secrets.token_hex()
    press = (browser, client_network(request), name)
    return salted_hmac("first press", ascii(press), algorithm="sha256").hexdigest()


def _made_by(key: str) -> User | None:
    lately = timezone.now() - REPEATS_WITHIN
    guests = User.objects.filter(kind=User.Kind.GUEST, is_active=True, date_joined__gt=lately)
    return guests.filter(first_press__key=key).first()


def _make(request: HttpRequest, key: str, typed: str | None) -> User:
    network = client_network(request)
    limits.NEW_GUESTS.check(network)
    try:
        with transaction.atomic():
            name = _unused_name() if typed is None else _checked(typed)
            guest = User(
                username=name,
                kind=User.Kind.GUEST,
                time_zone=guessed_zone(request),
                last_login=timezone.now(),
                **languages.of_newcomer(request),
            )
            guest.set_unusable_password()
            guest.save()
            is_spent = Q(user__date_joined__lte=timezone.now() - REPEATS_WITHIN)
            FirstPress.objects.filter(is_spent, key=key).delete()
            FirstPress.objects.create(key=key, user=guest)
    except (IntegrityError, ValidationError) as error:
        if other_half_made := _made_by(key):
            return other_half_made
        if isinstance(error, ValidationError):
            raise Illegal(error.messages[0], code="wrong_name") from None
        raise NotNow("Someone else has just taken that name. Try again.", code="name_taken") from None
    transaction.on_commit(lambda: limits.NEW_GUESTS.count(network))
    return guest


def _checked(typed: str) -> str:
    """A name has no spaces or accents, so someone who types "Zoë Ann" becomes Zoe_Ann."""
    name = "_".join(names.without_accents(typed).strip().removeprefix("@").split())
    get_adapter().clean_username(name)
    User.objects.check_new_name(name)
    return name


def _unused_name() -> str:
    name = names.made_up()
    while User.objects.looking_like(name).exists():
        name = names.made_up()
    return name


def _sign_in(request: HttpRequest, guest: User) -> None:
    """Django would change the CSRF secret here, which would expire the forms of the visitor's open pages.

    A guest has nothing yet that the old secret could reach. Signing up or in does change it.
    """
    secret = request.META.get("CSRF_COOKIE")
    auth.login(request, guest, backend=settings.AUTHENTICATION_BACKENDS[0])
    if secret:
        request.META["CSRF_COOKIE"] = secret
    _keep_session(request)


def _keep_session(request: HttpRequest) -> None:
    request.session.set_expiry(int(KEPT_FOR.total_seconds()))
