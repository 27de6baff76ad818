"""Writing and reading mail as a person's mail program does."""

from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid

from doors.person import File, Message

AUTHENTICATOR = "mx.post.test"


def compose(sender: str, to: str, subject: str, text: str, *files: File) -> EmailMessage:
    # Python would fold a long id into encoded words, which no mail program does.
    mail = EmailMessage(policy.SMTP.clone(max_line_length=900))
    mail["From"], mail["To"], mail["Subject"] = sender, to, subject
    mail["Date"], mail["Message-ID"] = formatdate(), make_msgid(domain=domain(sender))
    mail.set_content(text)
    for file in files:
        main, sub = file.media_type.split("/")
        mail.add_attachment(file.content, maintype=main, subtype=sub, filename=file.name)
    return mail


def answer(parent: EmailMessage, sender: str, to: str, text: str, *files: File) -> EmailMessage:
    """The new text stands above the quoted mail."""
    quoted = "".join(f"> {line}\n" for line in opened(parent).text.splitlines())
    text = f"{text}\n\nOn {parent['Date']}, {parent['From']} wrote:\n{quoted}"
    mail = compose(sender, to, f"Re: {parent['Subject'].removeprefix('Re: ')}", text, *files)
    mail["In-Reply-To"] = parent["Message-ID"]
    mail["References"] = " ".join([*references(parent), parent["Message-ID"]])
    return mail


def references(mail: EmailMessage) -> list[str]:
    return str(mail.get("References", "")).split()


def verified(mail: bytes, sender: str) -> bytes:
    """As it arrives from a server that has found the sender to be genuine."""
    verdict = f"{AUTHENTICATOR}; dmarc=pass (p=REJECT) header.from={domain(sender)}"
    return f"Authentication-Results: {verdict}\r\n".encode() + mail


def domain(address: str) -> str:
    return address.rpartition("@")[2].rstrip(">")


def parse(mail: bytes) -> EmailMessage:
    return message_from_bytes(mail, EmailMessage, policy=policy.SMTP)


def opened(mail: EmailMessage, at: float = 0) -> Message:
    body = mail.get_body(("plain",))
    files = (
        File(part.get_filename(""), content)
        for part in mail.iter_attachments()
        if isinstance(content := part.get_payload(decode=True), bytes)
    )
    text = body.get_content().replace("\r\n", "\n").strip() if body else ""
    return Message(text, tuple(files), at)
