"""Asks things of the room's sound server."""

import subprocess


def pactl(env, command):
    done = subprocess.run(["pactl", *command.split()], env=env, capture_output=True, check=True)
    return done.stdout.decode()


def recording_from(env):
    """The sources that Skippy has open. The room's own streams read its monitor."""
    sources = dict(line.split()[:2] for line in pactl(env, "list short sources").splitlines())
    streams = pactl(env, "list short source-outputs").splitlines()
    return {sources[line.split()[1]] for line in streams} - {"room.monitor"}
