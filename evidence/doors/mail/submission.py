"""An SMTP server that wants a login, and files what it takes in the Sent folder as Gmail does."""

import asyncio
import logging
import time
from dataclasses import dataclass
from email.message import EmailMessage

from aiosmtpd.smtp import SMTP, AuthResult, Envelope, LoginPassword, Session

from doors.door import Door, Mishap
from doors.mail import letters
from doors.mail.dovecot import PASSWORD, SENT, Dovecot
from doors.person import Message

MAX_BYTES = 25 * 2**20

# At each login, aiosmtpd warns against a field that it sets itself.
logging.getLogger("mail.log").setLevel(logging.ERROR)


@dataclass
class Submitted:
    recipients: list[str]
    mail: EmailMessage
    message: Message


class Submission:
    def __init__(self, door: Door, mailboxes: Dovecot) -> None:
        self.door, self.mailboxes = door, mailboxes
        self.password = PASSWORD
        self.taken: list[Submitted] = []

    def protocol(self) -> SMTP:
        return SMTP(
            self,
            hostname="post.test",
            data_size_limit=MAX_BYTES,
            auth_require_tls=False,
            authenticator=self.authenticate,
            loop=self.door.loop,
        )

    def authenticate(
        self, _: SMTP, session: Session, envelope: Envelope, mechanism: str, given: LoginPassword
    ) -> AuthResult:
        right = given.password.decode() == self.password
        return AuthResult(success=right, handled=False, auth_data=given.login.decode())

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:
        if not session.authenticated:
            self.door.refusals.append("a mail came without a login")
            return "530 5.7.0 Authentication required"
        raw, sender = envelope.original_content or b"", str(session.auth_data)
        at, mail = time.monotonic(), letters.parse(raw)
        if fault := fault_in(mail, sender):
            self.door.refusals.append(fault)
            return f"550 5.7.1 {fault}"
        mishap = self.door.next_mishap()
        if mishap == Mishap.RATE_LIMITED:
            return "451 4.7.0 Try again later"
        if mishap != Mishap.CUT_BEFORE_TAKING:
            submitted = Submitted(envelope.rcpt_tos, mail, letters.opened(mail, at))
            await asyncio.to_thread(self.file, raw, sender, submitted)
        if mishap and isinstance(server.transport, asyncio.Transport):
            server.transport.abort()
        return "250 2.0.0 OK"

    def file(self, raw: bytes, sender: str, submitted: Submitted) -> None:
        self.mailboxes.append(sender, raw, SENT)
        for recipient in submitted.recipients:
            self.mailboxes.append(recipient, letters.verified(raw, sender))
        self.taken.append(submitted)


def fault_in(mail: EmailMessage, login: str) -> str | None:
    for name in ("From", "To", "Date", "Message-ID", "Subject"):
        if len(mail.get_all(name, [])) != 1:
            return f"A mail needs exactly one {name}"
    if [address.addr_spec for address in mail["From"].addresses] != [login]:
        return "From is not the account that logged in"
    return None
