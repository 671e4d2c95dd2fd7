"""Local stand-ins for the far end of a webhook and of Web Push."""

import base64
import json
import os
import threading
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat


@dataclass
class Request:
    path: str
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Receiver(ThreadingHTTPServer):
    """Answers each POST with the next of `answers`, (status, headers, body), and then with 200."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.requests, self.answers = f"http://127.0.0.1:{self.server_port}", [], []
        self.may_answer = threading.Event()
        self.may_answer.set()
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def __exit__(self, *error):
        self.may_answer.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, *args):
        """A sender that was killed is not there to be answered."""


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.requests.append(
            Request(self.path, self.headers, self.rfile.read(int(self.headers["Content-Length"])))
        )
        self.server.may_answer.wait()
        status, headers, body = self.server.answers.pop(0) if self.server.answers else (200, {}, b"")
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


class Phone:
    """Holds the keys of a push subscription, as a browser does."""

    def __init__(self, endpoint):
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": point, "auth": self._auth}
        self.subscription = {
            "endpoint": endpoint,
            "keys": {name: base64.urlsafe_b64encode(key).decode().rstrip("=") for name, key in keys.items()},
        }

    def read(self, request):
        return json.loads(http_ece.decrypt(request.body, private_key=self._key, auth_secret=self._auth))
