import email
from email import policy

from aiosmtpd.controller import Controller

from tests.support.servers import free_port


class MailServer:
    """A real SMTP server on loopback that keeps what it is sent.

    `refusals` maps "MAIL", "RCPT" or "DATA" to the line that answers it. `options` are aiosmtpd's own.
    """

    def __init__(self, **options):
        self.port, self.messages, self._running = free_port(), [], None
        self.refusals, self._options = {}, options

    async def handle_MAIL(self, server, session, envelope, address, options):  # noqa: N802
        envelope.mail_from = address
        return self.refusals.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        envelope.rcpt_tos.append(address)
        return self.refusals.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if "DATA" in self.refusals:
            return self.refusals["DATA"]
        self.messages.append(email.message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def start(self):
        self._running = Controller(self, hostname="127.0.0.1", port=self.port, **self._options)
        self._running.start()

    def stop(self):
        if self._running:
            self._running.stop()
            self._running = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()

    def to(self, user):
        return [message for message in self.messages if message["To"] == user.email]


def text(message, kind="plain"):
    return message.get_body((kind,)).get_content()
