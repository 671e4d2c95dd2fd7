"""Django's settings. docs/running.md lists the environment variables behind them."""

import secrets
from pathlib import Path
from typing import Any

import django_stubs_ext
from csp.constants import NONE, SELF

from operations.configuration import addresses, languages, providers, variables
from operations.configuration import environment as env

django_stubs_ext.monkeypatch()

PACKAGE_DIR = Path(__file__).resolve().parent
DATA_DIR = env.data_dir()
DEBUG = variables.switch("DEBUG", default=False)
SECRET_KEY = variables.raw("SECRET_KEY") or env.kept_secret(
    DATA_DIR / "secret-key", lambda: secrets.token_urlsafe(48)
)
SITE_URL = addresses.site()
REDIS_URL = addresses.redis()
RATE_LIMITS = variables.switch("OUTPOST_RATE_LIMITS", default=True)

# The site

INSTALLED_APPS = [
    "outpost_site",
    "operations",
    "moderation",
    "matchmaking",
    "coach",
    "puzzles",
    "leaderboards",
    "clubs",  # It follows the leaderboards, because a ban must lock the ledger before it locks clubs.
    "notifications",
    "games",
    "people",  # It follows games, because a block must lock matches before it locks players.
    "accounts",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",  # Its tables are there with no provider too, so that any backup restores.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "accounts.languages.speak_the_browsers_language",
    "operations.proxies.accept_probes",
    "operations.proxies.allow_fewer_proxies",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "accounts.sessions.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "accounts.sessions.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "operations.unavailable.DatabaseDownMiddleware",
    "accounts.languages.speak_the_accounts_language",
    "accounts.browser_memory.limit_what_is_remembered",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.zones.ZoneMiddleware",
    "accounts.guest_gate.look_after_guests",
    "outpost_site.api.explain_wrong_methods",
    "core.middleware.reload_tabs_of_version_1",
    "core.middleware.RefusalMiddleware",
]
ROOT_URLCONF = "outpost_site.urls"
ASGI_APPLICATION = "outpost_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # The wheel carries the templates inside the package; a checkout has them at its top.
        "DIRS": [
            inside if (inside := PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent / "templates"
        ],
        "OPTIONS": {
            "loaders": [
                (
                    "core.templating.Loader",
                    [
                        "django.template.loaders.filesystem.Loader",
                        "django.template.loaders.app_directories.Loader",
                    ],
                )
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "outpost_site.context.site",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.i18n",
                "django.templatetags.static",
                "accounts.providers.tags",
                "core.direction",
                "core.templating",
                "core.tags",
                "core.region_tags",
                "games.web.tags",
                "games.web.sharing_tags",
                "games.web.decisions",
                "games.web.result",
                "games.web.watch",
                "games.web.boards.outpost.tags",
                "games.web.boards.outpost18.tags",
                "clubs.trophies",
                "clubs.tournament_pages.tags",
                "coach.tags",
                "matchmaking.tags",
                "leaderboards.tags",
                "notifications.offer",
                "people.tags",
                "puzzles.web.tags",
                "clubs.club_tags",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
STATIC_URL = "/static/"
STORAGES = {"staticfiles": {"BACKEND": "operations.assets.Storage"}}
LANGUAGE_CODE = "en"
LANGUAGES = languages.found_in(PACKAGE_DIR / "locale")
LANGUAGE_COOKIE_NAME = "language"
USE_I18N = True
TIME_ZONE = "UTC"

# Storage and messaging

SOCKET_THREADS = 4  # Each keeps a connection.
DATABASES = {"default": env.database(DATA_DIR, kept_connections=SOCKET_THREADS)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
CACHES: dict[str, Any] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}
if REDIS_URL:
    # The pub/sub layer keeps sockets open through a Redis restart, where the core layer closes them.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [{"address": REDIS_URL, "socket_connect_timeout": 2, "socket_timeout": 5}]},
    }
    CACHES["default"] = {
        "BACKEND": "core.cache.ForgivingRedisCache",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
    }

HAS_MAIL_SERVER = bool(variables.raw("EMAIL_URL"))
vars().update(addresses.mail())
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.mail_sender(SITE_URL)

EXTRA_WEBHOOK_ORIGINS = addresses.origins("OUTPOST_WEBHOOK_HOSTS")
EXTRA_PUSH_ORIGINS = addresses.origins("OUTPOST_PUSH_HOSTS")

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SIGNUP = variables.choice("OUTPOST_SIGNUP", "open", "invitation")
GUESTS = variables.switch("OUTPOST_GUESTS", default=SIGNUP == "open")
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 3600  # A link in a reminder should open the board, not a sign-in form.
ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "signup": "accounts.allauth_forms.SignupForm",
    "login": "accounts.allauth_forms.LoginForm",
    "reauthenticate": "accounts.allauth_forms.ReauthenticateForm",
    "add_email": "accounts.allauth_forms.AddEmailForm",
    "change_password": "accounts.allauth_forms.ChangePasswordForm",
    "set_password": "accounts.allauth_forms.SetPasswordForm",
    "reset_password": "accounts.allauth_forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.allauth_forms.ResetPasswordKeyForm",
}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "email"]
ACCOUNT_USERNAME_VALIDATORS = "accounts.models.NAME_VALIDATORS"
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Outpost: "
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_PREVENT_ENUMERATION = "strict"  # Otherwise an unverified address blocks its real owner.
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True  # Changing the address needs the password from the last 5 minutes.
# A whole club may sign up from one address within a minute.
ACCOUNT_RATE_LIMITS = RATE_LIMITS and {
    "signup": "120/m/ip",
    "login": "120/m/ip",
    "login_failed": "60/m/ip,10/5m/key",
    "confirm_email": None,  # Allauth's limit is silent, so the adapter has one that explains itself.
}
SIGN_IN_PROVIDERS = providers.turned_on()
SOCIALACCOUNT_ADAPTER = "accounts.providers.handshake.Adapter"
SOCIALACCOUNT_QUERY_EMAIL = True

# Security

ALLOWED_HOSTS = env.allowed_hosts(SITE_URL)
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SITE_URL.startswith("https:")
SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
# HSTS for subdomains and browsers' preload lists would bind hosts that are not ours to decide for.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Daphne speaks no TLS here, so an HTTPS site has a proxy. Its own --proxy-headers would believe the client.
ALLAUTH_TRUSTED_PROXY_COUNT = variables.number("OUTPOST_PROXIES", default=int(SECURE_SSL_REDIRECT))
if ALLAUTH_TRUSTED_PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
METRICS_TOKEN = variables.text("OUTPOST_METRICS_TOKEN")
DATA_UPLOAD_MAX_MEMORY_SIZE = 256_000
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {
        "handlers": ["console"],
        "level": variables.choice("OUTPOST_LOG_LEVEL", "warning", "info").upper(),
    },
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # At `info` these would log every tick of every job.
        **{name: {"level": "WARNING"} for name in ("celery", "kombu", "daphne", "psycopg")},
    },
}
