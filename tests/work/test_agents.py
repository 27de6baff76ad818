"""Claude Code and Codex: how they fail, what they are told, and what they can reach."""

from pathlib import Path

import pytest

from conversation.speaker import messages
from hand_offs.house import ENDING, moved_in
from hand_offs.replay import COMPLAINT, reached
from hand_offs.workers import all_gone

FAULTS = {
    "claudeCode": {
        "non-zero": f"Claude Code ended with exit status: 1. {COMPLAINT}",
        "silent": "Claude Code ended and said nothing.",
        "killed": "Claude Code was killed",
        "is_error": "Claude Code ended in an error.",
        "out of turns": "Claude Code stopped short: Reached maximum number of turns",
        "denied": "Claude Code was denied its tool Bash.",
    },
    "codex": {
        "non-zero": f"Codex ended with exit status: 1. {COMPLAINT}",
        "silent": "Codex ended and said nothing.",
        "killed": "Codex was killed",
        "turn.failed": f"Codex stopped short: {COMPLAINT}",
        "declined": "Codex was denied a command.",
        "no shell": "Codex could not run any of its commands.",
    },
}


def done(house, words, **arguments):
    house.server.chat(house.hands_off(words, **arguments))
    return house.ended()


def option(run, name):
    return run["arguments"][run["arguments"].index(name) + 1]


@pytest.mark.parametrize("name", FAULTS)
def test_each_way_of_failing_is_told_once_and_as_a_failure(house, agent, name):
    house.employ(name)
    results, nonce = [], house.hide()
    for number, (fault, words) in enumerate(FAULTS[name].items()):
        agent.act(fault)
        task = done(house, f"Try {number}")
        assert task["state"] == "failed", fault
        assert task["result"].startswith(f'I could not finish "Try {number}". {words}')
        assert nonce not in task["result"].partition("Its own last words, unchecked:")[0]
        results.append(task["result"])
    told = [message["text"] for message in messages(house.server, "evidence")]
    assert list(filter(ENDING.match, told)) == results
    assert all_gone(house)


def test_a_command_that_ran_and_found_nothing_is_no_failure(house, agent):
    house.employ("codex")
    agent.act("no match")
    assert done(house, "Search for it")["state"] == "done"


@pytest.mark.usefixtures("bubblewrap")
def test_it_starts_in_the_project_and_reaches_no_key_no_data_and_no_socket():
    keys = {"SKIPPY_MODEL_KEY": "sk-marzipan", "BANK_PASSWORD": "marzipan"}
    with moved_in(**keys) as house:
        house.employ("claudeCode")
        house.hide()
        home, pid = Path(house.env["SKIPPY_HOME"]), house.server.pid
        barred = [path for path in home.rglob("*") if path.is_file()]
        barred += [home / "socket", (home / "socket").resolve(), Path(f"/proc/{pid}/environ")]
        barred += [Path(f"/proc/{pid}/root{barred[0]}")]
        open_to_it = house.project / "report.txt"
        house.agent.act(tries=[*barred, open_to_it])
        assert done(house, "Look around")["state"] == "done"

        run = house.agent.run()
        assert reached([*map(str, barred)]) == [*map(str, barred)]
        assert run["reached"] == [str(open_to_it)]
        assert run["folder"] == str(house.project)
        assert "marzipan" not in str(run)
        assert [name for name in run["env"] if "SKIPPY" in name] == []
        assert [command for command in run["sees"].values() if " serve " in command] == []


@pytest.mark.parametrize(
    ("name", "setting", "values"),
    [
        ("claudeCode", "--permission-mode", ["dontAsk", "acceptEdits"]),
        ("codex", "--sandbox", ["read-only", "workspace-write"]),
    ],
)
def test_only_a_task_that_changes_things_can_write(house, agent, name, setting, values):
    house.employ(name)
    agent.act(writes="new.txt")
    assert done(house, "Look")["result"].endswith("Nothing was changed.")
    assert not (house.project / "new.txt").exists()

    house.server.chat(house.hands_off("Mend it", changes=True), "afresh")
    assert house.ended()["result"].endswith("Written meanwhile (1): project/new.txt")
    assert (house.project / "new.txt").exists()
    assert [option(run, setting) for run in agent.runs()] == values


def test_its_brief_has_the_exact_words_the_memory_and_where_to_start(house, model, agent):
    fact = {"subject": "The boiler", "text": "The boiler is a Vaillant, serviced by Okafor."}
    house.server.post("/api/fact-write", fact)
    words = "Ugh, it's cold AGAIN — find out “why”, would you?"
    asked = {"task": "Find out why the boiler stopped", "start": "The logs are in var/"}
    model.on(words, "I'm on it.", ("hand_off", asked))
    house.server.chat("The pilot light was out on Sunday.")
    house.server.chat(words)
    brief = agent.run()["brief"]
    for wanted in (words, fact["text"], *asked.values(), "The pilot light was out on Sunday."):
        assert wanted in brief


def test_a_named_model_is_honoured(house, agent):
    done(house, "Get an agent")
    done(house, "Get a Sonnet agent", model="sonnet")
    assert [option(run, "--model") for run in agent.runs()] == ["opus", "sonnet"]

    house.employ("codex")
    task = done(house, "Get a Sonnet agent again", model="sonnet")
    assert task["worker"] == {"agent": "builtIn", "tier": "everyday"}


@pytest.mark.parametrize("shortens", [True, False], ids=["shortened", "cut"])
def test_a_long_report_comes_back_in_2000_characters(house, model, agent, shortens):
    nonce = house.hide("The code is {}.\n\n" + "Été après été, the 🍐 tree grew. " * 400)
    summary = "In short, the tree grew. " * 10
    model.when(lambda prompt: not prompt.streamed, summary if shortens else "Too long. " * 500)
    result = done(house, "Find the code")["result"]
    assert len(result) <= 2000
    assert (summary.strip() if shortens else nonce) in result
    assert result.endswith("Nothing was changed.")
    assert model.was_told(nonce)
