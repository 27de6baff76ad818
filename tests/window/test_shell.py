import subprocess
from pathlib import Path

from ear import recipe
from ear.assistant import SKIPPY, household
from household import serving
from screens.app import APP, launched
from screens.window import PATIENCE_S


def test_a_paired_app_with_no_models_holds_a_call_and_stays_paired(stage, env, ask):
    with serving(SKIPPY, env) as home, household() as away:
        away |= stage.room.env | {"SKIPPY_MODELS": f"{away['SKIPPY_HOME']}/models"}
        settings = home.get("/api/settings")["settings"] | {"firstRunDone": True}
        home.post("/api/settings", {"settings": settings})
        with launched(away, flags=["--join"]) as window:
            window.find("pair-code").send_keys(home.command("pair").strip())
            window.click("pair")
            window.start_call()
            ask(recipe.QUESTIONS[0], "Soup.")
            window.await_reply("Soup.")
        with launched(away, flags=["--join"]) as window:
            window.await_reply("Soup.")
        assert not {"models", "skippy.db"} & {it.name for it in Path(away["SKIPPY_HOME"]).iterdir()}


def test_an_app_that_started_hidden_is_shown_by_opening_it_again(env):
    with launched(env, flags=["--hidden"]) as window:

        def is_hidden():
            return window.driver.execute_script("return document.hidden")

        window.wait_until(lambda: window.all("first-run-skip"), "the page")
        assert is_hidden()
        subprocess.run([APP], env=env | {"DISPLAY": window.display}, check=True, timeout=PATIENCE_S)
        window.wait_until(lambda: not is_hidden(), "the window to show")
