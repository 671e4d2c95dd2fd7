"""Filling PostgreSQL quickly, by copying rows that were really played."""

from typing import Any

import psycopg

Connection = psycopg.Connection[Any]
# A game of a series cannot exist twice. This also works on the released code, which has no such column.
IS_SINGLE = "to_jsonb(m) ->> 'series_id' IS NULL"


def clone(db: Connection, table: str, source: str, **changes: str) -> None:
    """Insert the rows of `source`, in which `t` is a row of `table`, with some columns as SQL expressions."""
    names = db.execute(
        "SELECT column_name FROM information_schema.columns WHERE table_name = %s AND is_identity = 'NO'",
        [table],
    )
    columns = {name: changes.get(name, f't."{name}"') for (name,) in names}
    db.execute(
        f"""INSERT INTO {table} ("{'", "'.join(columns)}") SELECT {", ".join(columns.values())} FROM {source}"""
    )


def clone_matches(db: Connection, count: int, where: str, **changes: str) -> None:
    """Copy the matches that meet `where` in turn. The table `copies` pairs each copy with its original."""
    db.execute("DROP TABLE IF EXISTS copies")
    (first,) = db.execute("SELECT count(*) FROM games_match").fetchone() or (0,)
    db.execute(f"""
        CREATE TABLE copies AS
        WITH originals AS (SELECT array_agg(id) AS ids FROM games_match m WHERE {where} AND {IS_SINGLE})
        SELECT n, gen_random_uuid() AS id, ids[1 + n % cardinality(ids)] AS original
        FROM originals, generate_series({first + 1}, {first + count}) AS n""")
    code = "'0' || upper(lpad(to_hex(n), 5, '0'))"  # Real codes have no 0.
    source = "copies c JOIN games_match t ON t.id = c.original"
    clone(db, "games_match", source, id="c.id", code=code, **changes)


def clone_rows(db: Connection, table: str, **changes: str) -> None:
    clone(db, table, f"copies c JOIN {table} t ON t.match_id = c.original", match_id="c.id", **changes)
