"""Checking a backup line by line, up to its first fault. `operations.backups` describes the file."""

import gzip
import hashlib
import zlib
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import Annotated, Any

from django.core.management import CommandError
from pydantic import Field

from core.json_text import parse_json
from core.refusals import Illegal
from games.rules.codec import Codec

FORMAT = "outpost-backup-1"
LONGEST_HEADER = 1_000_000
# The longest row is an uploaded file of 5 MB. Escaping it twice can make 7 bytes out of one.
LONGEST_LINE = 36_000_000
# Rows have keys, so no two are the same. A small file that unpacks to gigabytes repeats itself much sooner.
ROWS_REMEMBERED = 50_000

MIGRATIONS: Codec[list[tuple[str, str]]] = Codec(list[tuple[str, str]], "migrations")
COLUMNS: Codec[list[str]] = Codec(list[str], "columns")
LAST_ID: Codec[int] = Codec(Annotated[int, Field(ge=0, lt=2**63)], "last_id")


def check(path: Path) -> list[tuple[str, str]]:
    """Reads the whole file, and returns its migrations. Nothing is written."""
    try:
        with gzip.open(path) as file:
            first_line = file.readline(LONGEST_HEADER)
            header = parse_json(first_line) if first_line.startswith(b"{") else {}
            if header.get("format") != FORMAT:
                raise CommandError(f"{path} is not a backup that this version of Outpost can read.")
            migrations = MIGRATIONS.load(header.get("migrations"))
            _check_tables(first_line, file)
    except (gzip.BadGzipFile, EOFError, zlib.error, Illegal) as error:
        cause = str(error).rstrip(".")
        raise CommandError(f"{path} is damaged or is no backup ({cause}). Nothing was changed.") from None
    return migrations


def _check_tables(first_line: bytes, file: gzip.GzipFile) -> None:
    digest, width = hashlib.sha256(first_line), None
    tables: set[str] = set()
    rows: set[int] = set()
    for number, line in _lines(file):
        match _parse(number, line):
            case list(row) if len(row) == width:
                if hash(line) in rows:
                    raise Illegal(f"line {number} repeats a row")
                if len(rows) == ROWS_REMEMBERED:
                    rows.clear()
                rows.add(hash(line))
            case {"table": str(table), "columns": columns, **rest} if table not in tables:
                LAST_ID.load(rest.get("last_id", 0))
                tables.add(table)
                width, rows = len(COLUMNS.load(columns)), set()
            case {"sha256": checksum}:
                if checksum != digest.hexdigest() or file.read(1):
                    raise Illegal("its checksum does not match")
                return
            case _:
                raise Illegal(f"line {number} is neither a new table nor a row of the last one")
        digest.update(line)
    raise Illegal("it ends before its checksum")


def _lines(file: gzip.GzipFile) -> Iterator[tuple[int, bytes]]:
    for number in count(2):
        if not (line := file.readline(LONGEST_LINE + 1)):
            return
        if len(line) > LONGEST_LINE:
            raise Illegal(f"line {number} is over {LONGEST_LINE // 10**6} MB")
        yield number, line


def _parse(number: int, line: bytes) -> Any:
    if line.startswith(b"[") and not line.endswith(b"]\n"):
        raise Illegal(f"line {number} is cut short")
    try:
        return parse_json(line)
    except Illegal as error:
        raise Illegal(f"line {number}: {error}") from None
