"""A whole running site, and players who reach it as any other program would."""

import json
import subprocess
from contextlib import ExitStack

import httpx
import psycopg
from websockets.sync.client import connect

from tests.support.servers import OUTPOST, Beat, Redis, Web, Worker, clean_environment, wait_for

# Starting `outpost token` for each player would take a second apiece.
MAKE_PLAYERS = """
import json, secrets
from django.test import Client
from accounts import tokens
from accounts.models import User
for _ in range({count}):
    user, client = User.objects.create_user("p" + secrets.token_hex(4)), Client()
    user.was_offered_reminders = True  # The offer would take room from the first board that each one opens.
    user.save()
    client.force_login(user)
    print(json.dumps([user.username, tokens.issue(user=user, label="test"), client.session.session_key]))
"""


class Site(ExitStack):
    """With a database URL it is the production stack. Without, it is the one process of `make run`."""

    def __init__(self, folder, database_url=None, outpost=OUTPOST, worker=("--beat",), **variables):
        super().__init__()
        self._worker_arguments = worker
        self.folder, self.database_url, self.outpost = folder, database_url, outpost
        defaults = {"OUTPOST_DATA_DIR": str(folder / "data"), "OUTPOST_RATE_LIMITS": "off"}
        self.environment = clean_environment(**defaults | variables)
        self._spare, self._in_advance = [], 4

    def __enter__(self):
        try:
            if self.database_url:
                self.redis = self.enter_context(Redis(self.folder))
                self.environment |= {"DATABASE_URL": self.database_url, "REDIS_URL": self.redis.url}
                self.worker = self.enter_context(
                    Worker(self.folder, self.environment, *self._worker_arguments)
                )
                if not self._worker_arguments:
                    self.beat = self.enter_context(Beat(self.folder, self.environment))
            self.web = self.enter_context(Web(self.folder, self.environment, self.outpost))
            self.url = self.web.url
            self.http = self.enter_context(httpx.Client(base_url=self.url, timeout=30, trust_env=False))
            self.wait_until_healthy()
        except BaseException:
            self.close()
            raise
        return self

    def wait_until_healthy(self):
        wait_for(
            lambda: self.http.get("/healthz").status_code == 200, "the sweep", ignoring=httpx.TransportError
        )

    def run(self, *arguments):
        done = subprocess.run(
            [self.outpost, *arguments], env=self.environment, cwd=self.folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def shell(self, code):
        return self.run("shell", "--no-imports", "-c", code)

    def query(self, sql):
        with psycopg.connect(self.database_url) as database:
            return database.execute(sql).fetchall()

    def players(self, count):
        if len(self._spare) < count:
            # Most sites are asked only once. One that is asked again is shared, and makes many in advance.
            lines = self.shell(MAKE_PLAYERS.format(count=count + self._in_advance)).splitlines()
            self._in_advance = 80
            self._spare += [Player(self, *json.loads(line)) for line in lines]
        return [self._spare.pop() for _ in range(count)]

    def start_match(self, players, **terms):
        host, *guests = players
        match = host.call("POST", "/matches", {"game": "outpost", "seats": len(players), **terms})
        for guest in guests:
            guest.call("POST", "/matches/join", {"code": match["code"]})
        return host.call("POST", f"/matches/{match['id']}/start", {})

    def socket(self, path, **options):
        return connect(self.url.replace("http", "ws") + path, proxy=None, **options)

    def logs(self):
        return "".join(log.read_text() for log in self.folder.glob("w*.log"))


class Player:
    def __init__(self, site, name, token, session):
        self.site, self.name, self.session = site, name, session
        self.headers = {"Authorization": f"Bearer {token}"}

    def call(self, method, path, body=None):
        response = self.site.http.request(method, f"/api/v1{path}", json=body, headers=self.headers)
        assert response.status_code == 200, response.text
        return response.json()

    def read(self, match):
        return self.call("GET", f"/matches/{match['id']}")

    def allocate(self, match, *soldiers, draft=False):
        match = self.read(match)
        body = {"decision": match["decision"], "actions": allocation(match, *soldiers)}
        return self.call(
            *(
                ("PUT", f"/matches/{match['id']}/draft")
                if draft
                else ("POST", f"/matches/{match['id']}/moves")
            ),
            body,
        )

    def socket(self, match):
        return self.site.socket(f"/ws/matches/{match['id']}/", additional_headers=self.headers)


def allocation(match, *soldiers):
    padded = [*soldiers, *[0] * (len(match["view"]["regions"]) - len(soldiers))]
    return [{"type": "allocate", "soldiers": padded}]


def hear(socket, condition=lambda message: True, seconds=120):
    """The next message that meets the condition."""
    while not condition(message := json.loads(socket.recv(seconds))):
        pass
    return message


def without_clocks(match):
    """A restart of over ten seconds is an outage, which rightly moves deadlines and so the version."""
    seats = [{**seat, "deadline_at": None} for seat in match["seats"]]
    return {**match, "deadline_at": None, "version": None, "seats": seats}
