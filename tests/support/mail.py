import email
from email import policy

from aiosmtpd.controller import Controller

from tests.support.servers import free_port


class MailServer:
    """A real SMTP server on loopback that keeps what it is sent."""

    def __init__(self):
        self.port, self.messages, self._running = free_port(), [], None

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.messages.append(email.message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def start(self):
        self._running = Controller(self, hostname="127.0.0.1", port=self.port)
        self._running.start()

    def stop(self):
        if self._running:
            self._running.stop()
            self._running = None

    def to(self, user):
        return [message for message in self.messages if message["To"] == user.email]


def text(message, kind="plain"):
    return message.get_body((kind,)).get_content()
