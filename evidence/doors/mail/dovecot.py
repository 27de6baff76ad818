"""Debian's Dovecot, with a configuration and mailboxes of its own in a temporary folder."""

import grp
import imaplib
import os
import pwd
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from doors.background import HOST, free_port, listens
from doors.waiting import until
from ear.assistant import AssistantError

PASSWORD = "mail-evidence"
# Gmail's name, which a client can find only by its flag.
SENT = "[Gmail]/Sent Mail"
CONFIGURATION = Path(__file__).with_name("dovecot.conf")


@cache
def program() -> str | None:
    """Release 2.4 reads another kind of configuration."""
    found = shutil.which("dovecot") or shutil.which("dovecot", path="/usr/sbin")
    release = subprocess.check_output([found, "--version"], text=True) if found else ""
    return found if release.startswith("2.3.") else None


@dataclass
class Dovecot:
    """Every address has a mailbox, and they all have the same password."""

    port: int

    @contextmanager
    def session(self, address: str) -> Iterator[imaplib.IMAP4]:
        with imaplib.IMAP4(HOST, self.port) as imap:
            imap.login(address, PASSWORD)
            yield imap

    def append(self, address: str, mail: bytes, folder: str = "INBOX", age_s: int = 0) -> None:
        arrived = imaplib.Time2Internaldate(time.time() - age_s)
        with self.session(address) as imap:
            status, words = imap.append(f'"{folder}"', "", arrived, mail)
        if status != "OK":
            raise AssistantError(f"Dovecot did not take a mail: {words}")


@contextmanager
def dovecot(password: str = PASSWORD) -> Iterator[Dovecot]:
    if not (binary := program()):
        raise AssistantError("The mail door needs Dovecot 2.3, which is Debian 12's dovecot-imapd.")
    # It will not keep mail as root, so root runs all of it as somebody else.
    is_root, port = os.getuid() == 0, free_port()
    user = pwd.getpwnam("nobody") if is_root else pwd.getpwuid(os.getuid())
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        file, log = Path(folder, "dovecot.conf"), Path(folder, "log")
        blanks = {"folder": folder, "port": port, "password": password, "sent": SENT}
        blanks |= {"user": user.pw_name, "group": grp.getgrgid(user.pw_gid).gr_name}
        text = CONFIGURATION.read_text()
        for name, value in blanks.items():
            text = text.replace(f"@{name}@", str(value))
        file.write_text(text)
        os.chown(folder, user.pw_uid, user.pw_gid)
        with log.open("w") as errors:
            process = subprocess.Popen(
                [binary, "-F", "-c", file],
                stderr=errors,
                user=user.pw_uid,
                group=user.pw_gid,
                extra_groups=[] if is_root else None,
                start_new_session=True,
            )
        try:
            until(lambda: process.poll() is not None or listens(port), "Dovecot to start")
            if process.returncode is not None:
                raise AssistantError(f"Dovecot did not start:\n{log.read_text()}")
            yield Dovecot(port)
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
