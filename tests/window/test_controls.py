from ear.assistant import START_S
from keyboard import holding
from sound_server import recording_from

SHORTCUT = ("Control_L", "Shift_L", "space")
PRIVATE = "The present is hidden in the garage."
QUESTION = "What shall we have for dinner tonight?"


def test_the_shortcut_starts_and_mutes_a_call_and_ending_closes_the_microphone(
    stage, env, window, ask
):
    def press_shortcut():
        with holding(window.display, *SHORTCUT):
            pass

    def await_muted(muted):
        window.wait_until(lambda: window.all("talk", f'[data-muted="{muted}"]'), f"muted: {muted}")

    press_shortcut()
    window.await_state("listening", START_S)
    assert recording_from(env) == {"mic"}

    press_shortcut()
    await_muted("true")
    ask(PRIVATE, "I heard that.")
    window.click("mute")
    await_muted("false")
    ask(QUESTION, "Soup.")
    window.await_reply("Soup.")
    [heard] = window.messages("user")
    assert "dinner" in heard
    assert "garage" not in heard

    window.click("end-call")
    window.wait_until(lambda: not recording_from(env), "the microphone to close")
