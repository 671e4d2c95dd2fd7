"""Real servers on loopback, each in a folder of its own. The benchmarks use these too."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import psycopg
import redis

SITE_VARIABLES = (
    *("DATABASE_URL", "REDIS_URL", "SITE_URL", "SECRET_KEY", "EMAIL_URL", "DEBUG", "DJANGO_SETTINGS_MODULE"),
    *(name for name in os.environ if name.startswith("OUTPOST_") and name != "OUTPOST_TEST_DB"),
    "OUTPOST_DATABASE_POOL",
)
OUTPOST = str(Path(sys.executable).with_name("outpost"))


def free_port():
    """Left in TIME_WAIT, so the system offers it to no other test while its server is starting."""
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.create_connection(listener.getsockname()):
        listener.accept()[0].close()
        return listener.getsockname()[1]


def wait_for(condition, what, *, seconds=120, ignoring=()):
    """Returns the condition's first true value. The limit only ends a failing test, so it is generous."""
    start = time.monotonic()
    while (waited := time.monotonic() - start) < seconds:
        try:
            if value := condition():
                return value
        except ignoring:
            pass
        # Asking takes CPU from the work that is waited for, so a long wait asks less often.
        time.sleep(min(0.05 + waited / 20, 0.5))
    raise AssertionError(f"Gave up waiting for {what}")


def clean_environment(**variables):
    return {name: value for name, value in os.environ.items() if name not in SITE_VARIABLES} | variables


def migrate(folder, **variables):
    environment = clean_environment(OUTPOST_DATA_DIR=str(folder), **variables)
    subprocess.run([OUTPOST, "migrate", "--verbosity=0", "--skip-checks"], env=environment, check=True)


class Process:
    """A program that can be killed and started again."""

    stop_signal = signal.SIGTERM

    def __init__(self, command, log, **options):
        self.command, self.log, self.options = list(map(str, command)), Path(log), options
        self.running = None

    def is_ready(self):
        return True

    def start(self):
        with self.log.open("a") as log:
            self.running = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self.options
            )

        def is_up():
            assert self.running.poll() is None, f"{self.command} ended:\n{self.log.read_text()}"
            return self.is_ready()

        try:
            wait_for(is_up, self.command, ignoring=(httpx.TransportError, psycopg.Error, redis.RedisError))
        except BaseException:
            self.kill()
            raise
        return self

    def kill(self):
        self.running.kill()
        self.running.wait()

    def stop(self):
        self.running.send_signal(self.stop_signal)
        try:
            self.running.wait(10)
        except subprocess.TimeoutExpired:
            self.kill()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()


class Postgres(Process):
    missing = "PostgreSQL is not installed: apt install postgresql, or brew install postgresql"
    stop_signal = signal.SIGQUIT

    @staticmethod
    def programs():
        debian = sorted(
            Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3])
        )
        found = debian[-1] if debian else shutil.which("initdb")
        return found and Path(found).resolve().parent

    @classmethod
    def is_installed(cls):
        return bool(cls.programs())

    def __init__(self, *, durable=False):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="outpost-pg-")), free_port()
        options = {"cwd": self.folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            shutil.chown(self.folder, "nobody")
            options["user"] = "nobody"
        initdb = [self.programs() / "initdb", "-D", "data", "-U", "postgres", "-A", "trust", "-E", "UTF8"]
        subprocess.run([*initdb, "--no-locale", "--no-sync"], check=True, capture_output=True, **options)
        command = [self.programs() / "postgres", "-D", "data", "-h", "127.0.0.1", "-p", self.port]
        command += ["-k", self.folder, *([] if durable else ["-F"])]
        super().__init__(command, self.folder / "log", **options)

    def url(self, database="postgres"):
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def is_ready(self):
        psycopg.connect(self.url()).close()
        return True

    def new_database(self, dump=None):
        """Returns its URL. It is empty, unless `dump` is a file that `write_dump` wrote."""
        name = f"site_{secrets.token_hex(4)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        if dump:
            self._run("psql", "--set=ON_ERROR_STOP=1", "--single-transaction", "--file", dump, self.url(name))
        return self.url(name)

    def write_dump(self, url, file):
        self._run("pg_dump", "--file", file, url)

    def _run(self, program, *arguments):
        subprocess.run([self.programs() / program, *arguments], check=True, stdout=subprocess.DEVNULL)

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


class Redis(Process):
    missing = "Redis is not installed: apt install redis-server, or brew install redis"

    @staticmethod
    def is_installed():
        return bool(shutil.which("redis-server"))

    def __init__(self, folder):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}/0"
        command = ["redis-server", "--bind", "127.0.0.1", "--port", port, "--save", ""]
        super().__init__(command, folder / "redis.log", cwd=folder)

    def is_ready(self):
        with redis.from_url(self.url) as client:
            return client.ping()


class Web(Process):
    def __init__(self, folder, environment, outpost=OUTPOST):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        command = [outpost, "serve", "--port", self.port]
        super().__init__(command, folder / f"web-{self.port}.log", env=environment, cwd=folder)

    def is_ready(self):
        # Plain HTTP needs no certificates, and loading them would take 50 ms for each try.
        return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).status_code in (200, 503)


class Worker(Process):
    def __init__(self, folder, environment, *arguments):
        log = folder / f"worker-{secrets.token_hex(2)}.log"
        super().__init__([OUTPOST, "worker", *arguments], log, env=environment, cwd=folder)


class Beat(Process):
    def __init__(self, folder, environment):
        super().__init__([OUTPOST, "beat"], folder / "worker-beat.log", env=environment, cwd=folder)
