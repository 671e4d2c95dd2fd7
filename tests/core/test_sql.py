"""SQL is found only in the `sql` module of a layer, and in the two tools of `core` that run it."""

import ast
import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PACKAGES = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["root_packages"]
DOORS = {"core/compiled.py", "core/rows.py", "games/models/sql.py", "operations/sql.py"}

RUNS_SQL = re.compile(
    r"\.(cursor|execute|execute_in_turn|executemany|executescript|extra)$|(?<!variables)\.raw$|\bRawSQL$|\brows\.(select|marks)$"
)
READS_AS_SQL = re.compile(
    r"\s*(SELECT|INSERT INTO|UPDATE \w+ SET|DELETE FROM|FROM|WHERE|PRAGMA|SET LOCAL|SHOW|BEGIN|ROLLBACK)\b"
)
# This is an option of SQLite's connection. The settings need it before any module can use the database.
ALLOWED = {"PRAGMA journal_mode=WAL"}


def sql_in(source):
    found = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and RUNS_SQL.search(ast.unparse(node.func)):
            found.append(ast.unparse(node.func))
        elif isinstance(node, ast.Constant) and READS_AS_SQL.match(str(node.value)):
            found.append(node.value)
    return set(found) - ALLOWED


def test_only_the_sql_modules_hold_sql():
    files = [path.relative_to(ROOT) for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
    found = {str(path): sql_in((ROOT / path).read_text()) for path in files if "migrations" not in path.parts}
    assert {path for path, sql in found.items() if sql} == DOORS


@pytest.mark.parametrize(
    "source",
    [
        "with connection.cursor() as cursor: pass",
        "Match.objects.raw(query)",
        "Match.objects.extra(where=[condition])",
        "Match.objects.annotate(n=RawSQL(query, []))",
        "rows.select((Match,), rest, [])",
        "rows.write([(f'DELETE FROM {table}', [])])",
    ],
)
def test_each_way_of_writing_sql_is_noticed(source):
    assert sql_in(source)
