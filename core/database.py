"""Telling a failure of the database from a fault in the work that it was given."""

from django.db import InterfaceError, OperationalError

# The database is down, too busy or out of reach, so the same work may succeed later.
DATABASE_FAILURES = (InterfaceError, OperationalError)
