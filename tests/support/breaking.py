"""Faults that touch only the processes and the database that a test started itself."""

import os
from contextlib import contextmanager
from pathlib import Path

import psycopg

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


# A transaction's first move is slow, so that other moves queue up behind it. At its second move the
# transaction shows the decisions of both where other sessions can see them, and stops until it is let go.
STOP_AT_THE_SECOND_MOVE = """
    CREATE OR REPLACE FUNCTION stop_shared() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE
        earlier text := coalesce(current_setting('fault.earlier', true), '');
    BEGIN
        IF earlier = '' THEN
            PERFORM set_config('fault.earlier', NEW.decision, true), pg_sleep(1);
        ELSE
            PERFORM set_config('application_name', concat_ws(' ', 'shared', earlier, NEW.decision), true);
            WHILE NOT pg_try_advisory_xact_lock_shared(18) LOOP
                PERFORM pg_sleep(0.05);
            END LOOP;
        END IF;
        RETURN NULL;
    END $$;
    CREATE TRIGGER stop_shared AFTER INSERT ON games_move
        FOR EACH ROW WHEN (NEW.decision IN ({decisions})) EXECUTE FUNCTION stop_shared()"""
STOPPED = """SELECT application_name FROM pg_stat_activity
    WHERE application_name LIKE 'shared %' AND backend_xid IS NOT NULL AND datname = current_database()"""


@contextmanager
def stopped_shared_transaction(database_url, decisions):
    """A transaction that writes the moves for two of these decisions stays open until the block ends.

    It gives a function that returns those two decisions, once there is such a transaction.
    """
    with psycopg.connect(database_url, autocommit=True) as db:

        def written():
            found = db.execute(STOPPED).fetchone()
            return found and found[0].split()[1:]

        db.execute("SELECT pg_advisory_lock(18)")
        db.execute(STOP_AT_THE_SECOND_MOVE.format(decisions=", ".join(f"'{one}'" for one in decisions)))
        yield written
    with psycopg.connect(database_url, autocommit=True) as db:  # The server may have been restarted.
        db.execute("DROP TRIGGER stop_shared ON games_move")


# The transaction shows a match's id where other sessions can see it, and stops until it is let go.
STOP_WITH_A_MATCH = """
    CREATE OR REPLACE FUNCTION stop_start() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        PERFORM set_config('application_name', 'starting ' || NEW.{column}, true);
        WHILE NOT pg_try_advisory_xact_lock_shared(18) LOOP
            PERFORM pg_sleep(0.05);
        END LOOP;
        RETURN NULL;
    END $$;
    CREATE TRIGGER stop_start AFTER {event} ON {table}
        FOR EACH ROW WHEN ({when}) EXECUTE FUNCTION stop_start()"""
STARTING = """SELECT application_name FROM pg_stat_activity
    WHERE application_name LIKE 'starting %' AND datname = current_database()"""


def stopped_start_of_next_game(database_url, match_id):
    """Linking a game to the one before it is the last thing that its start writes."""
    return _stopped_start(
        database_url, "games_match", "UPDATE OF next_game_id", "next_game_id", f"NEW.id = '{match_id}'"
    )


def stopped_start_of_stage(database_url, stage):
    """A stage's tables are written after its matches."""
    return _stopped_start(database_url, "clubs_table", "INSERT", "match_id", f"NEW.stage = {stage}")


@contextmanager
def _stopped_start(database_url, table, event, column, when):
    """A transaction that makes this write stays open until the block ends.

    It gives a function that returns the id of the match being started, once there is such a transaction.
    """
    with psycopg.connect(database_url, autocommit=True) as db:

        def written():
            found = db.execute(STARTING).fetchone()
            return found and found[0].split()[1]

        db.execute("SELECT pg_advisory_lock(18)")
        db.execute(STOP_WITH_A_MATCH.format(table=table, event=event, column=column, when=when))
        yield written
    with psycopg.connect(database_url, autocommit=True) as db:  # The server may have been restarted.
        db.execute(f"DROP TRIGGER stop_start ON {table}")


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
