import subprocess

import pytest

from ear.assistant import SKIPPY, START_S
from screens.app import opened

# Each replaces all of ALSA's configuration, so a real sound card cannot stand in.
ALSA = {"no sound server": "pcm.default { type pulse }", "no devices": ""}


@pytest.fixture(params=ALSA)
def deaf(request, env, tmp_path):
    config = tmp_path / "asound.conf"
    config.write_text(ALSA[request.param])
    return env | {"ALSA_CONFIG_PATH": str(config), "PULSE_SERVER": f"unix:{tmp_path}/absent"}


def test_the_command_fails_and_names_the_microphone(deaf):
    talk = subprocess.run(
        [SKIPPY, "talk"],
        env=deaf,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=START_S,
    )
    assert talk.returncode > 0
    assert "microphone" in talk.stderr.lower()
    assert "panicked" not in talk.stderr
    assert "listening" not in talk.stdout.splitlines()


def test_the_window_shows_a_failure_that_names_the_microphone(deaf):
    with opened(deaf) as window:
        window.click("talk")
        window.find("failure", START_S)
        assert "microphone" in window.text("failure").lower()
        assert window.find("talk").get_dom_attribute("data-state") == "idle"
