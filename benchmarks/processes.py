"""The CPU time of the servers that a benchmark started. It needs Linux's /proc."""

import os
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from tests.support.servers import Process


def cpu_seconds(process: Process) -> float:
    """Of a server and all its descendants, living or ended."""
    children: defaultdict[int, list[int]] = defaultdict(list)
    ticks: dict[int, int] = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # The process has just ended.
            pid, fields = int(stat.parent.name), stat.read_text().rpartition(")")[2].split()
            children[int(fields[1])].append(pid)
            # User and system time, its own and then that of its ended children.
            ticks[pid] = sum(map(int, fields[11:15]))

    def of_family(pid: int) -> int:
        return ticks[pid] + sum(map(of_family, children[pid]))

    return of_family(process.running.pid) / os.sysconf("SC_CLK_TCK")
