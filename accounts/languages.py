"""Which language a request is answered in.

The first of these counts: the language of the open page whose script is asking, the player's choice, and
the browser's own. An account holds its player's choice, and a cookie holds a visitor's. A player's cookie
copies the account, for the pages that are drawn without the database and for after signing out.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.utils.translation.trans_real import parse_accept_lang_header

from accounts.http import reader
from accounts.models import User
from core.http import View
from core.translation import ENGLISH, offered

# Only programs and operators read these.
ALWAYS_IN_ENGLISH = ("/api/", "/admin/", "/healthz", "/metrics")
# A page's scripts send this header, so that what they are given matches the rest of the page.
OF_THE_PAGE = "HTTP_OUTPOST_LANGUAGE"


def speak_the_browsers_language(respond: View) -> View:
    """Middleware. It comes first and needs no database, so that every error page has a language."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_english = is_always_in_english(request)
        with translation.override(ENGLISH if is_english else language_for(request, None)):
            response = respond(request)
            # A view that sets the header itself gives every reader the same language.
            if "Content-Language" not in response:
                response["Content-Language"] = str(translation.get_language())
                if not is_english:
                    patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    return middleware


def speak_the_accounts_language(respond: View) -> View:
    """Middleware. The account has been read already, so this costs a query only when something changes."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if is_always_in_english(request):
            return respond(request)
        if user := reader(request):
            _note_browser(request, user)
            translation.activate(language_for(request, user))
        response = respond(request)
        # The view may have signed someone in, or changed their choice.
        if (user := reader(request)) and user.language != in_cookie(request) and _opens_a_page(request):
            set_cookie(response, user.language)
        return response

    return middleware


def is_always_in_english(request: HttpRequest) -> bool:
    return request.path_info.startswith(ALWAYS_IN_ENGLISH)


def language_for(request: HttpRequest, user: User | None) -> str:
    chosen = offered(user.language) if user else in_cookie(request)
    return offered(request.META.get(OF_THE_PAGE)) or chosen or of_browser(request) or settings.LANGUAGE_CODE


def in_cookie(request: HttpRequest) -> str:
    return offered(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME))


def of_browser(request: HttpRequest) -> str:
    """The language on offer that the browser likes best, or a blank. Its fr-CA is served by our fr."""
    for code, liking in parse_accept_lang_header(request.META.get("HTTP_ACCEPT_LANGUAGE", "")):
        if liking and (language := offered(code)):
            return language
    return ""


def of_newcomer(request: HttpRequest) -> dict[str, str]:
    """The fields of a new account, whose first mail may be written before its next request."""
    return {"language": in_cookie(request), "browser_language": of_browser(request)}


def choose(user: User, language: str) -> None:
    """A blank goes back to following the browser."""
    user.language = language
    User.objects.filter(pk=user.pk).update(language=language)


def set_cookie(response: HttpResponse, language: str) -> None:
    if not language:
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
        return
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def _note_browser(request: HttpRequest, user: User) -> None:
    """Notices are written when no browser is there to ask."""
    if "HTTP_ACCEPT_LANGUAGE" not in request.META or not _opens_a_page(request):
        return
    asked = of_browser(request)
    if (asked or settings.LANGUAGE_CODE) != (user.browser_language or settings.LANGUAGE_CODE):
        user.browser_language = asked
        User.objects.filter(pk=user.pk).update(browser_language=asked)


def _opens_a_page(request: HttpRequest) -> bool:
    """A tab that was left open on another device keeps asking for things, which says nothing new."""
    return (
        OF_THE_PAGE not in request.META and request.META.get("HTTP_SEC_FETCH_DEST", "document") == "document"
    )
