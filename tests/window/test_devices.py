import json
import time
from pathlib import Path

from ear import recipe
from ear.assistant import SKIPPY, listening
from screens.window import PATIENCE_S
from sound_server import pactl, recording_from

ALSA = """
pcm.default { type pulse }
pcm.headset { type pulse device headset hint { show on description Headset } }
"""
REPLY = "You could bake a loaf together. Then build a den from blankets, and read inside it."


def test_a_call_outlasts_devices_that_silently_stop(stage, env, ask, tmp_path):
    pactl(
        env,
        "load-module module-remap-source source_name=headset master=room.monitor channels=1 "
        "remix=no master_channel_map=front-left channel_map=mono",
    )
    (tmp_path / "asound.conf").write_text(ALSA)
    Path(env["SKIPPY_HOME"], "settings.json").write_text(json.dumps({"microphone": "alsa:headset"}))
    env = env | {"ALSA_CONFIG_PATH": str(tmp_path / "asound.conf")}

    with listening([SKIPPY, "talk", "--json"], env) as skippy:

        def until(condition):
            assert skippy.wait_until(condition, PATIENCE_S), skippy.lines()

        def troubles():
            return [event["error"]["code"] for event in skippy.events("failed")]

        assert recording_from(env) == {"headset"}
        time.sleep(1)  # a device that dies as it opens ends the call instead
        pactl(env, "suspend-source headset 1")
        until(lambda: "noMicrophone" in troubles() and recording_from(env) == {"mic"})

        _, ended = ask(recipe.QUESTIONS[6], REPLY)
        until(lambda: stage.sounds(ended))
        pactl(env, "suspend-sink speaker 1")
        pactl(env, "suspend-source headset 0")
        until(lambda: "noLoudspeaker" in troubles())
        assert not skippy.events("replied")

        pactl(env, "suspend-sink speaker 0")
        until(lambda: skippy.events("replied"))
        assert skippy.events("replied")[0]["text"] == REPLY
        until(lambda: recording_from(env) == {"headset"})
