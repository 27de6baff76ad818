"""`skippy watchdog run`, and the Skippy that it keeps going."""

import os
import signal
import time
from contextlib import suppress

from doors.connecting import write
from doors.waiting import until
from ear.assistant import running
from hand_offs.replay import commands

RESTARTED, GAVE_UP = "so he is restarted", "kept failing after 3 restarts"


def started_by(watchdog, words):
    """Its children share its process group."""
    found = []
    for pid, command in commands().items():
        with suppress(ProcessLookupError):
            found += [pid] if words in command and os.getpgid(pid) == watchdog.process.pid else []
    return found


def test_three_restarts_and_then_one_alert_to_the_owner(house, slack, tmp_path):
    owner, desktop, notifier = slack.account.owner, tmp_path / "shown", tmp_path / "notify-send"
    write(house.server, "prefer", door="slack", address=owner.address, preferred=True)
    house.kill()
    notifier.write_text(f'#!/bin/sh\necho "$2" >> "{desktop}"\n')
    notifier.chmod(0o755)
    env = house.env | {"PATH": f"{tmp_path}:{house.env['PATH']}"}
    command = house.skippy, "watchdog", "run", "--every", "1", "--listen", "127.0.0.1:0"

    with running(command, env) as watchdog:
        ended = set()
        for harm in (signal.SIGSTOP, signal.SIGKILL, signal.SIGKILL, signal.SIGKILL):
            until(lambda: set(started_by(watchdog, " serve ")) - ended, "another Skippy")
            [skippy] = started_by(watchdog, " serve ")
            assert owner.ask(f"Hello {skippy}").text == f"What about Hello {skippy}?"
            assert watchdog.errors.read_text().count(RESTARTED) == len(ended)
            ended.add(skippy)
            os.kill(skippy, harm)
        assert GAVE_UP in owner.reply().text

        # The Skippy that tells the owner would stay for 20 s.
        [teller] = started_by(watchdog, " watchdog tell ")
        time.sleep(0.5)
        os.kill(teller, signal.SIGKILL)
        time.sleep(3)
        assert watchdog.process.poll() is None
        assert started_by(watchdog, str(house.skippy)) == [watchdog.process.pid]
        assert watchdog.errors.read_text().count(RESTARTED) == 3
    assert sum(GAVE_UP in text for text in owner.texts()) == 1
    assert desktop.read_text().count(GAVE_UP) == 1
