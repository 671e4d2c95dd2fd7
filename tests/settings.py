"""The real settings, in a scratch folder, and never on the developer's own database.

OUTPOST_TEST_DB=sqlite chooses SQLite. Otherwise conftest.py starts a PostgreSQL, if one is installed.
"""

import atexit
import os
import shutil
import tempfile

from tests.support import servers

for name in servers.SITE_VARIABLES:
    os.environ.pop(name, None)
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As the `outpost` command does. More threads would only spin.
os.environ["OUTPOST_DATA_DIR"] = scratch = tempfile.mkdtemp(prefix="outpost-test-")
atexit.register(shutil.rmtree, scratch, ignore_errors=True)

ON_POSTGRES = os.environ.get("OUTPOST_TEST_DB") != "sqlite" and servers.Postgres.is_installed()
if ON_POSTGRES:
    os.environ |= {"DATABASE_URL": "postgres://postgres@127.0.0.1:1/postgres", "OUTPOST_DATABASE_POOL": "0"}

from outpost_site.settings import *  # noqa: E402, F403

if not ON_POSTGRES:
    DATABASES["default"]["TEST"] = {"NAME": f"{scratch}/test.sqlite3"}  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
