"""Faults that touch only the processes and the database that a test started itself."""

import os
from contextlib import contextmanager
from pathlib import Path

REFUSING = {
    "postgresql": (
        """CREATE OR REPLACE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql
            AS $$ BEGIN RAISE EXCEPTION 'refused' USING ERRCODE = '{code}'; END $$;
        CREATE TRIGGER refuse BEFORE INSERT ON {table}
            FOR EACH ROW WHEN ({when}) EXECUTE FUNCTION refuse()""",
        "DROP TRIGGER refuse ON {table}",
    ),
    "sqlite": (
        """CREATE TRIGGER refuse BEFORE INSERT ON {table}
            WHEN {when} BEGIN SELECT RAISE(ABORT, 'refused'); END""",
        "DROP TRIGGER refuse",
    ),
}


@contextmanager
def refused_writes(execute, vendor="postgresql", *, table="games_move", when="1 = 1", code="disk_full"):
    """The table takes no new row that meets `when`. Only PostgreSQL can be told which error to give."""
    begin, end = (sql.format(table=table, when=when, code=code) for sql in REFUSING[vendor])
    execute(begin)
    try:
        yield
    finally:
        execute(end)


class SteppedClock:
    """The clock of every Python process that is started with `variables` in its environment."""

    def __init__(self, folder):
        self._file = folder / "clock-offset"
        self.set_ahead(0)
        path = [str(Path(__file__).with_name("stepped_clock")), os.environ.get("PYTHONPATH")]
        self.variables = {
            "CLOCK_OFFSET_FILE": str(self._file),
            "PYTHONPATH": os.pathsep.join(filter(None, path)),
        }

    def set_ahead(self, seconds):
        draft = self._file.with_suffix(".new")
        draft.write_text(str(seconds))
        draft.replace(self._file)
