"""A mail provider, with Skippy's mailbox and everybody else's."""

import asyncio
from email.message import EmailMessage

from doors.background import HOST
from doors.connecting import Account, Json
from doors.door import Door
from doors.mail import letters
from doors.mail.dovecot import PASSWORD, dovecot
from doors.mail.relay import Relay
from doors.mail.submission import Submission, Submitted
from doors.person import File, Message, Person

SKIPPY, OWNER, ROSA = "skippy@home.test", "marcus@family.test", "rosa@family.test"
STRANGER = "victor@elsewhere.test"


class PostOffice(Door):
    def __init__(self) -> None:
        super().__init__()
        self.mailboxes = self.ending.enter_context(dovecot())
        self.relay = Relay(self, self.mailboxes.port)
        self.submission = Submission(self, self.mailboxes)
        self.imap = self.listen("imap", self.run(asyncio.start_server(self.relay.carry, HOST, 0)))
        smtp = self.loop.create_server(self.submission.protocol, HOST, 0)
        self.smtp = self.listen("smtp", self.run(smtp))
        self.last = b""
        self.account = Account("mail", self.connection(SKIPPY), Correspondent(self, OWNER))

    def listen(self, scheme: str, server: asyncio.Server) -> str:
        self.ending.callback(self.loop.call_soon_threadsafe, server.close)
        return f"{scheme}://{HOST}:{server.sockets[0].getsockname()[1]}"

    def connection(self, address: str) -> Json:
        service = {"kind": "mail", "address": address, "imap": self.imap, "smtp": self.smtp}
        service["authenticator"] = letters.AUTHENTICATOR
        return {"service": service, "secrets": {"password": PASSWORD}}

    def deliver(self, mail: bytes, mailbox: str = SKIPPY, folder: str = "INBOX") -> None:
        self.last, self.delivered_at = mail, 0
        self.mailboxes.append(mailbox, mail, folder)

    def deliver_verified(self, mail: EmailMessage, mailbox: str = SKIPPY) -> None:
        self.deliver(letters.verified(mail.as_bytes(), mail["From"]), mailbox)

    def sent_to(self, address: str) -> list[Submitted]:
        return [each for each in self.submission.taken if address in each.recipients]

    def drop(self) -> None:
        self.run(self.relay.drop())

    def revoke(self) -> None:
        self.submission.password = "changed"
        self.relay.dovecot_port = self.ending.enter_context(dovecot("changed")).port
        self.drop()

    def repeat(self) -> None:
        self.deliver(self.last)

    def acknowledged(self) -> bool:
        """IMAP has no acknowledgement."""
        return True


class Correspondent(Person):
    """They keep to one thread, and answer the last mail in it."""

    def __init__(self, office: PostOffice, address: str, mailbox: str = SKIPPY) -> None:
        self.office, self.address, self.mailbox = office, address, mailbox
        self.written: list[EmailMessage] = []

    def say(self, text: str, *files: File) -> None:
        thread = self.written + [each.mail for each in self.office.sent_to(self.address)]
        if thread:
            mail = letters.answer(thread[-1], self.address, self.mailbox, text, *files)
        else:
            mail = letters.compose(self.address, self.mailbox, "Plans", text, *files)
        self.written.append(mail)
        self.office.deliver_verified(mail, self.mailbox)

    def received(self) -> list[Message]:
        return [each.message for each in self.office.sent_to(self.address)]
