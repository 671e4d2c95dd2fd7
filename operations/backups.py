"""All the data in one file, which restores into either kind of database.

It is gzipped JSON lines: a header naming the migrations that were applied, then for each table a line naming
its columns and a line for each row, then the SHA-256 of all that. Restoring builds the schema of those
migrations, loads the rows, and migrates on, so a backup opens in every later version.

A table's line also has the last id that it gave out. A notice may hold the id of a row that has since been
deleted, and would tell of a stranger's row if that id were given out again.
"""

import gzip
import hashlib
import json
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from django.contrib.sessions.models import Session
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import DataError, IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor

from accounts.models import User
from core.json_text import quote
from operations import sql
from operations.backup_file import FORMAT


def write(path: Path) -> int:
    """Returns the number of rows. The file appears whole or not at all, and only its owner can read it."""
    path = path.resolve()
    if path.exists() and not (path.is_file() and _may_be_replaced(path)):
        raise CommandError(f"{path} exists and is no backup. Name a new file to write the backup to.")
    digest, count = hashlib.sha256(), 0
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, "backup")
        draft.touch(mode=0o600)
        with gzip.open(draft, "wb", compresslevel=3) as file, sql.snapshot():
            for item in _contents():
                line = json.dumps(item, default=str).encode() + b"\n"
                digest.update(line)
                file.write(line)
                count += isinstance(item, tuple)
            file.write(json.dumps({"sha256": digest.hexdigest()}).encode())
        # The new file must be on the disk before it replaces an older one, or a power cut could lose both.
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    return count


def _may_be_replaced(path: Path) -> bool:
    with suppress(gzip.BadGzipFile, EOFError, zlib.error), gzip.open(path) as file:
        return not path.stat().st_size or b'"outpost-backup-' in file.readline(100_000)
    return False


def are_guests_locked_out() -> bool:
    """A guest has only a session, and a session opens only with the secret key that signed it."""
    newest = Session.objects.order_by("expire_date").last()
    return bool(newest and User.objects.filter(kind=User.Kind.GUEST).exists() and not newest.get_decoded())


def restore(path: Path, migrations: list[tuple[str, str]]) -> None:
    executor = MigrationExecutor(connection)
    if unknown := [key for key in migrations if key not in executor.loader.graph.nodes]:
        raise CommandError(f"This backup is from a newer Outpost ({'.'.join(unknown[0])}). Upgrade first.")
    _require_empty()
    executor.migrate([(app, None) for app in executor.loader.migrated_apps])
    executor = MigrationExecutor(connection)
    executor.migrate(_newest(migrations))
    load_rows(path, _models(executor, migrations))
    call_command("migrate", verbosity=0, interactive=False)


def load_rows(path: Path, empty: list[type[models.Model]]) -> None:
    """Fill these models' tables from a backup, all or nothing."""
    tables = {model._meta.db_table: model for model in empty}
    with gzip.open(path) as file, transaction.atomic():
        heads: list[dict[str, Any]] = []
        for is_row, items in groupby(map(json.loads, file), key=lambda item: isinstance(item, list)):
            if not is_row:
                heads += items
                continue
            head = heads[-1]
            try:
                _load(tables[head["table"]], head["columns"], items)
            except (KeyError, TypeError, ValueError, ValidationError, DataError, IntegrityError) as error:
                raise CommandError(
                    f"{path} has rows that do not fit the table {quote(head['table'])} "
                    f"({type(error).__name__}: {quote(str(error))}). Nothing was loaded."
                ) from None
        sql.reset_sequences(empty, {one["table"]: one.get("last_id", 0) for one in heads if "table" in one})


def _contents() -> Iterator[Any]:
    executor = MigrationExecutor(connection)
    if not (migrations := sorted(executor.loader.applied_migrations)):
        raise CommandError(
            "This database is empty. Are DATABASE_URL and OUTPOST_DATA_DIR set as for the site?"
        )
    yield {"format": FORMAT, "migrations": migrations}
    for model in _models(executor, migrations):
        columns = [field.attname for field in model._meta.concrete_fields]
        yield {"table": model._meta.db_table, "columns": columns, "last_id": sql.last_id(model)}
        rows = model._base_manager.order_by("pk").values_list("pk", *columns)
        after: dict[str, Any] = {}
        while chunk := list(rows.filter(**after)[:2000]):
            yield from (row[1:] for row in chunk)
            after = {"pk__gt": chunk[-1][0]}


def _models(executor: MigrationExecutor, migrations: list[tuple[str, str]]) -> list[type[models.Model]]:
    return list(executor.loader.project_state(_newest(migrations)).apps.get_models(include_auto_created=True))


def _newest(migrations: list[tuple[str, str]]) -> list[Any]:
    return list(dict(sorted(migrations)).items())


def _require_empty() -> None:
    if sql.has_rows("accounts_user") or sql.has_rows("games_match"):
        raise CommandError(
            "This database already has players or matches. Restore into an empty one, "
            "which a new DATABASE_URL or OUTPOST_DATA_DIR names."
        )


def _load(model: type[models.Model], columns: list[str], rows: Iterator[list[Any]]) -> None:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    for field in fields.values():
        if isinstance(field, models.DateField):  # Such a field may be set to stamp a row as it is stored.
            field.auto_now = field.auto_now_add = False
    while chunk := list(islice(rows, 500)):
        model._base_manager.bulk_create(
            model(**{name: fields[name].to_python(value) for name, value in zip(columns, row, strict=True)})
            for row in chunk
        )
