"""Costly and damaged input for every parser, and a way to try it under a memory cap. It needs Linux."""

import gzip
import io
import json
import os
import re
import resource
import subprocess
import sys
import time
from pathlib import Path
from random import Random

from django.core.management import CommandError

from core.refusals import Illegal
from games.rules import record, referee
from operations import backup_file
from tests.support.long_matches import compact

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests/fixtures"
CAP = 100_000_000
BACKUP_START = b'{"format": "outpost-backup-1", "migrations": []}\n{"table": "t", "columns": ["id"]}\n'

# Input


def listing(item, count):
    return b"[" + b",".join([item] * count) + b"]"


def unknown_keys(count):
    return b"{" + b",".join(b'"%x":0' % number for number in range(count)) + b"}"


def costly_values(size):
    """JSON values of up to about this many bytes. Some are just under the limits on counts."""
    return {
        "empty objects": listing(b"{}", size // 3),
        "some empty objects": listing(b"{}", size // 52),
        "empty lists": listing(b"[]", size // 3),
        "nulls": listing(b"null", size // 7),
        "zeros": listing(b"0", size // 2),
        "short strings": listing(b'"ab"', size // 40),
        "unknown keys": unknown_keys(size // 10),
        "objects of unknown keys": listing(unknown_keys(999), size // 11_000),
        "deep": b"[" * size,
        "a huge number": b"9" * size,
        "long numbers": listing(b"9" * 4000, size // 4001),
        "an open string": b'"' + b'\\"' * (size // 2),
    }


def with_value(document, path, value):
    """The document as bytes, with the JSON text `value` at this path."""
    copy = holder = json.loads(json.dumps(document))
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = "HERE"
    return compact(copy).replace(b'"HERE"', value)


def exported(game):
    return json.loads((FIXTURES / f"{game}-format-1.json").read_bytes())


def bad_replays():
    match, values = exported("outpost"), costly_values(4_950_000)
    for name, value in values.items():
        yield f"moves of {name}", with_value(match, ["moves"], value)
    entry = ["moves", 0, "entry"]
    places = (["seats"], ["options"], ["result", "places"], [*entry, "actions", 0, "soldiers"])
    for path in (*places, [*entry, "actions"], ["moves", 0, "events"]):
        yield f"{path[-1]} of nulls", with_value(match, path, values["nulls"])
    yield "origin of nulls", with_value(match, ["origin"], b'{"armies":%s}' % values["nulls"])
    new_keys = b",".join(b'{"%x":0,"_%x":0}' % (number, number) for number in range(99_000))
    yield "ever new keys", with_value(match, ["moves"], b"[%s]" % new_keys)
    # This takes the most memory of all that we found within the limits. One emoji widens the whole text.
    objects = listing(b'{"a":"ab"}', 99_000)
    rest = listing(b"[1e1]", 99_000), listing(b'"ab"', 30_000), listing(b"257", 515_000)
    yield (
        "all at its limit",
        with_value(match, ["moves"], b'["%s",%s,%s,%s,%s]' % ("😀".encode(), objects, *rest)),
    )


def bad_questions():
    question = {"game": "outpost", "armies": [1, 1], "regions": ["plus20"], "orders": [[0], [0]]}
    for name, value in costly_values(250_000).items():
        yield f"orders of {name}", with_value(question, ["orders"], value)
    yield "a line of 120 MB", b"[" * 120_000_000


def bad_backups():
    def bomb(start, filling):
        """Gzip files can be joined end to end. This one unpacks to 2 GB."""
        return gzip.compress(start) + gzip.compress(filling * (2_000_000 // len(filling))) * 1000

    yield "a bomb of zeros", bomb(b"", b"\0")
    yield "a bomb of empty lines", bomb(BACKUP_START, b"\n")
    yield "a bomb of rows", bomb(BACKUP_START, b"[1]\n[2]\n")
    yield "a bomb of tables", bomb(BACKUP_START, BACKUP_START.splitlines(keepends=True)[1])
    yield "an endless line", bomb(BACKUP_START + b'["', b"a")
    yield "a row of empty objects", gzip.compress(BACKUP_START + listing(b"{}", 4_000_000) + b"\n", 1)
    yield "a long row that is cut short", gzip.compress(BACKUP_START + b'["' + b"a" * 35_000_000, 1)
    yield "no migrations", gzip.compress(b'{"format": "outpost-backup-1"}\n')


def bad_forms():
    """Bodies of up to 8 MB, each with its content type."""
    multipart, part = "multipart/form-data; boundary=b", b'--b\r\nContent-Disposition: form-data; name="a"'
    yield "many fields", "application/x-www-form-urlencoded", b"ab=cd&" * 1_300_000
    yield "many parts", multipart, (part + b"\r\n\r\n1\r\n") * 150_000
    yield "many files", multipart, (part + b'; filename="a"\r\n\r\n1\r\n') * 100_000
    yield "many empty parts", multipart, b"--b\r\n\r\n" * 1_100_000
    yield "an endless header", multipart, part + b";" * 7_900_000
    yield "line ends", multipart, part + b'; filename="a"\r\n\r\n' + b"\r\n" * 3_900_000
    base64 = part + b'; filename="a"\r\nContent-Transfer-Encoding: base64\r\n\r\nQQ'
    yield "blank base64", multipart, base64 + b" " * 7_900_000


def mutations(data, count):
    """Seeded damage: a piece of the data is dropped, repeated, or replaced by something awkward."""
    random = Random(count)
    awkward = b'{} [] null true -1 1e999 NaN "" "\\ud800" "\\u0000" \xff { ] , 99999999999999999999'.split()
    values = [found.span() for found in re.finditer(rb'"[^"]*"|-?\d+|null|\[[^][]*\]|\{[^{}]*\}', data)]
    for _ in range(count):
        start, end = random.choice(values)
        repeated = b",".join([data[start:end]] * random.choice([2, 2000]))
        yield data[:start] + random.choice([*awkward, b"", repeated, repeated]) + data[end:]


# Parsers. Each returns its refusal, or None.


def read_replay(path):
    try:
        record.read(path.read_bytes())
    except Illegal as refusal:
        return str(refusal)


def ask_referee(path):
    with path.open("rb") as questions:
        referee.run(questions, answers := io.StringIO())
    return json.loads(answers.getvalue().splitlines()[0]).get("error")


def check_backup(path):
    try:
        backup_file.check(path)
    except CommandError as refusal:
        return str(refusal)


PARSERS = {"replay": read_replay, "referee": ask_referee, "backup": check_backup}
CASES = {"replay": bad_replays, "referee": bad_questions, "backup": bad_backups}

# Running them


def memory(pid, name):
    return 1024 * int(re.search(rf"{name}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


def cap_memory(pid, new_threads=0):
    """From now on, the process gets a MemoryError if it grows by more than the cap."""
    # The limit counts the whole of a thread's stack, though little of that is ever used.
    most = memory(pid, "VmData") + CAP + new_threads * 8 * 2**20
    resource.prlimit(pid, resource.RLIMIT_DATA, (most, most))


def reset_peak(pid):
    Path(f"/proc/{pid}/clear_refs").write_text("5")


def try_capped(parser, cases, folder):
    """By each case's name: its refusal, the processor's seconds, and the most memory over the start."""
    paths = {}
    for number, (name, data) in enumerate(cases):
        paths[name] = folder / f"{parser}-{number}"
        paths[name].write_bytes(data)
    command = [sys.executable, "-m", __name__, parser, *paths.values()]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    for path in paths.values():
        path.unlink()
    outcomes = [json.loads(line) for line in done.stdout.splitlines()]
    assert done.returncode == 0, f"{list(paths)[len(outcomes)]}: {done.stderr}"
    return dict(zip(paths, outcomes, strict=True))


if __name__ == "__main__":
    cap_memory(os.getpid())
    at_start = memory("self", "VmRSS")
    for file in sys.argv[2:]:
        reset_peak("self")
        started = time.process_time()
        said = PARSERS[sys.argv[1]](Path(file))
        print(
            json.dumps([said, time.process_time() - started, memory("self", "VmHWM") - at_start]), flush=True
        )
