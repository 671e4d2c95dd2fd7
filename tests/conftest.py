import gc
import os
import shutil
from contextlib import ExitStack
from datetime import UTC, datetime

import pytest
import time_machine
from django.conf import settings
from django.core.cache import cache
from django.core.files import locks
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from accounts.models import User
from tests.support.clock import Clock
from tests.support.mail import MailServer
from tests.support.receiver import Receiver
from tests.support.servers import Postgres, Redis, migrate
from tests.support.site import Site

hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
hypothesis_settings.load_profile("seeded")

SHARED_SITE = ExitStack()


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="count a skipped test as a failure")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", str(report.longrepr)
    return report


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Files that run whole sites go first, then other slow ones, so no worker ends alone with one."""
    slow = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: (not runs_whole_sites(item), item.path not in slow))


def runs_whole_sites(item):
    return item.path.parent.name in ("browser", "stack")


def pytest_itemcollected(item):
    marks = {mark.name for mark in item.iter_markers()}
    if "sqlite" in marks and marks & {"once", "postgres"}:
        raise pytest.UsageError(f"Neither pass would run {item.nodeid}, because of its marks.")


def pytest_collection_finish():
    """All that is imported by now lasts for the whole run, so the garbage collector need not walk it."""
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_report_header():
    return f"database: {'PostgreSQL' if settings.ON_POSTGRES else 'SQLite'}"


def pytest_runtest_setup(item):
    if not runs_whole_sites(item):
        SHARED_SITE.close()  # Even an idle site would take CPU from the remaining tests.
    if item.get_closest_marker("postgres") and not settings.ON_POSTGRES:
        pytest.skip("This needs PostgreSQL" if Postgres.is_installed() else Postgres.missing)


# Servers


@pytest.fixture(scope="session")
def postgres():
    if not Postgres.is_installed():
        pytest.skip(Postgres.missing)
    with Postgres() as server:
        yield server


def made_once(tmp_path_factory, name, make):
    """A file that all workers share. The first that needs it calls `make` with a path to write."""
    folder = tmp_path_factory.getbasetemp()
    path = (folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder) / name
    with path.with_suffix(".lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not path.exists():
            draft = tmp_path_factory.mktemp("template") / name
            make(draft)
            draft.rename(path)
    return path


@pytest.fixture(scope="session")
def postgres_template(postgres, tmp_path_factory):
    """A dump of a migrated database. Migrating takes seconds, so it is done once and everyone gets a copy."""

    def make(path):
        url = postgres.new_database()
        migrate(path.parent, DATABASE_URL=url)
        postgres.write_dump(url, path)

    return made_once(tmp_path_factory, "migrated.sql", make)


@pytest.fixture(scope="session")
def sqlite_template(tmp_path_factory):
    return made_once(tmp_path_factory, "outpost.sqlite3", lambda path: migrate(path.parent))


@pytest.fixture(scope="session")
def django_db_keepdb():
    """Django takes the copy that the next fixture makes, and does not build a database of its own."""
    return True


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    database = settings.DATABASES["default"]
    if settings.ON_POSTGRES:
        postgres = request.getfixturevalue("postgres")
        url = postgres.new_database(request.getfixturevalue("postgres_template"))
        database["HOST"] = str(postgres.folder)  # A Unix socket costs less than TCP for each query.
        database["PORT"], database["TEST"]["NAME"] = postgres.port, url.rpartition("/")[2]
    else:
        shutil.copy(request.getfixturevalue("sqlite_template"), database["TEST"]["NAME"])


@pytest.fixture
def production_database(postgres, postgres_template):
    """A migrated database, for a test that starts its own site on PostgreSQL, Redis and Celery."""
    if not Redis.is_installed():
        pytest.skip(Redis.missing)
    return postgres.new_database(postgres_template)


def give_sqlite_database(folder, template):
    (folder / "data").mkdir()
    shutil.copy(template, folder / "data")


@pytest.fixture
def site_folder(tmp_path, sqlite_template):
    """`tmp_path` with a migrated database in its data folder, for a test that starts a site on SQLite."""
    give_sqlite_database(tmp_path, sqlite_template)
    return tmp_path


@pytest.fixture(scope="session")
def site(request, tmp_path_factory):
    """One site for the tests in browser/ and stack/: the production stack, or on SQLite the embedded mode."""
    database, folder = None, tmp_path_factory.mktemp("site")
    if settings.ON_POSTGRES and Redis.is_installed():
        template = request.getfixturevalue("postgres_template")
        database = request.getfixturevalue("postgres").new_database(template)
    else:
        give_sqlite_database(folder, request.getfixturevalue("sqlite_template"))
    with SHARED_SITE:
        running = SHARED_SITE.enter_context(Site(folder, database))
        yield running
        assert "Traceback" not in running.logs(), running.logs()


# In this process


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()


@pytest.fixture
def clock(db):
    with time_machine.travel(datetime(2027, 1, 4, 12, tzinfo=UTC), tick=False) as traveller:
        yield Clock(traveller)


@pytest.fixture
def ann(db):
    return User.objects.create_user("Ann")


@pytest.fixture
def bob(db):
    return User.objects.create_user("Bob")


@pytest.fixture
def cat(db):
    return User.objects.create_user("Cat")


@pytest.fixture
def dan(db):
    return User.objects.create_user("Dan")


@pytest.fixture
def receiver(settings):
    with Receiver() as server:
        settings.EXTRA_WEBHOOK_ORIGINS = settings.EXTRA_PUSH_ORIGINS = [server.url]
        yield server


@pytest.fixture
def smtp(settings):
    server = MailServer()
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.HAS_MAIL_SERVER = "127.0.0.1", server.port, True
    yield server
    server.stop()
