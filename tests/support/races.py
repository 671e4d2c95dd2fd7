import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from core.refusals import NotNow


def together(*calls):
    """Run each call on its own connection, all at once. A refusal is returned as the call's outcome."""
    gate = threading.Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            gate.wait()
            return call()
        except NotNow as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
