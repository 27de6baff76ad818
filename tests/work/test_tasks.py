"""Asking for a task, steering it, and who may."""

import pytest

from doors.connecting import write
from doors.home import all_answers
from doors.model import Puppet
from doors.slack.member import Member
from doors.slack.workspace import OWNER, ROSA
from doors.waiting import until
from hand_offs.house import ENDING, is_a_workers, moved_in
from hand_offs.workers import all_gone

CORRECTION = "Look only at March"


def test_cancel_from_another_door_ends_all_that_the_worker_started(house, agent, slack):
    owner = slack.account.owner
    agent.hold()
    owner.ask(house.hands_off("Find the code"))
    agent.run()
    assert len(agent.processes()) >= 3

    assert house.call("change_task", cancel=True).startswith("Cancelled")
    assert all_gone(house)
    assert [(task["state"], task["result"]) for task in house.tasks()] == [("cancelled", None)]
    assert not any(map(ENDING.match, all_answers(owner)))


@pytest.mark.parametrize("in_a_group", [False, True], ids=["in private", "in a group"])
def test_a_correction_from_another_door_restarts_the_worker(house, agent, slack, in_a_group):
    owner, words = slack.account.owner, house.hands_off("Find the code")
    house.employ("claudeCode", open_to="groups")
    if in_a_group:
        owner = Member(slack.workspace, OWNER, slack.workspace.channel("kitchen"))
        owner.ask("@Skippy hello")
    agent.hold()
    owner.ask(words)
    assert CORRECTION not in agent.run()["brief"]
    first = agent.processes()
    until(lambda: house.tasks()[0]["progress"], "progress on the card")
    assert 'the worker was last reading "report.txt"' in house.call("list_tasks")

    assert house.call("change_task", correction=CORRECTION).startswith("Passed")
    assert CORRECTION in agent.run(1)["brief"]
    assert words in agent.run(1)["brief"]
    until(lambda: not first & agent.processes(), "the first worker to go")
    nonce = house.hide()
    agent.release()
    assert nonce in owner.reply().text
    assert sum(bool(ENDING.match(text)) for text in all_answers(owner)) == 1


def test_only_whoever_asked_can_cancel(house, model, slack):
    house.add("Rosa", "slack", ROSA)
    model.stalls = is_a_workers
    marcus = Member(slack.workspace, OWNER, slack.workspace.channel("kitchen"))
    marcus.ask("@Skippy hello")
    marcus.ask(house.hands_off("Find the code"))
    model.on("Stop that", "Is that all?", ("change_task", {"cancel": True}))
    marcus.joined_by(ROSA).ask("Stop that")
    assert model.was_told("Only whoever asked")
    assert house.tasks()[0]["endedAt"] is None


def test_only_the_owner_can_have_things_changed_or_use_the_agent(house, model, agent, slack):
    house.employ("claudeCode", open_to="household")
    house.worker_reads_the_report()
    rosa, nonce = house.add("Rosa", "slack", ROSA), house.hide()
    for kind in ("changes", "weighty"):
        model.on(kind, "Is that all?", ("hand_off", {"task": "Mend it", kind: True}))
        assert rosa.chat(kind)["receipts"] == []
        assert "Only the owner" in model.prompts[-1].results[0]
    assert rosa.get("/api/inbox")["approvals"] == rosa.get("/api/tasks")["items"] == []

    in_slack = slack.member(ROSA)
    in_slack.ask(house.hands_off("Find the code"))
    assert nonce in in_slack.reply().text
    assert agent.runs() == house.tasks() == []


def test_the_built_in_worker_edits_only_for_a_task_that_changes_things(house):
    house.employ()
    file = house.project / "plan.txt"
    file.write_text("Tiles: blue\n")
    house.worker_does(("edit_path", {"path": "project/plan.txt", "old": "blue", "new": "green"}))
    house.server.chat(house.hands_off("Look at the plan"), "one")
    assert house.ended()["result"].endswith("Nothing was changed.")
    assert file.read_text() == "Tiles: blue\n"

    house.server.chat(house.hands_off("Make the tiles green", changes=True), "two")
    assert house.ended()["result"].endswith("project/plan.txt")
    assert file.read_text() == "Tiles: green\n"


def test_the_built_in_worker_takes_the_deep_tier_unless_sonnet_is_named():
    with Puppet() as deep, moved_in(SKIPPY_MODEL_URL="") as house:
        tiers = {"everyday": house.model, "deep": deep}
        server = {"provider": "server", "model": None}
        urls = {tier: server | {"url": it.env["SKIPPY_MODEL_URL"]} for tier, it in tiers.items()}
        house.settle(tiers=urls, assess=False)
        for words, arguments in (("Find one", {}), ("Find two", {"model": "sonnet"})):
            house.server.chat(house.hands_off(words, **arguments), words)
            house.ended()
        briefs = [[it.words for it in each.prompts if is_a_workers(it)] for each in tiers.values()]
        tasks = [[brief.splitlines()[-1] for brief in each] for each in briefs]
        assert tasks == [["Find two"], ["Find one"]]


def test_a_turn_that_runs_out_of_steps_is_handed_off_once(house, model, slack):
    house.employ()
    owner, words, nonce = slack.account.owner, "Where does the kitchen job stand?", house.hide()
    model.rule = lambda prompt: ("search_folders", {"query": f"kitchen {prompt.step}"})
    house.worker_reads_the_report()
    owner.say(words)
    until(lambda: any(map(ENDING.match, owner.texts())), "the result")
    *_, promise, result = owner.texts()
    assert "This needs longer than I can take now" in promise
    assert nonce in result
    [task] = house.tasks()
    assert words in task["what"]
    assert not task["changes"]
    assert "hand_off" not in next(filter(is_a_workers, model.prompts)).tools


def test_a_folder_is_open_only_to_its_circle(house, model, slack):
    circles = ["owner", "household", "groups"]
    for circle in circles:
        (house.disk / circle).mkdir()
        (house.disk / circle / "note.txt").write_text(f"The word is only-for-{circle}.")
    folders = [{"path": str(house.disk / circle), "openTo": circle} for circle in circles]
    house.settle(workplace={"folders": folders})
    reads = [("read_path", {"path": f"{circle}/note.txt"}) for circle in circles]
    model.on("Read them", "Is that all?", [*reads, ("search_folders", {"query": "word"})])

    def reached(person):
        model.prompts.clear()
        person.say("Read them")
        until(lambda: "Is that all?" in "".join(person.texts()), "the answer")
        return [circle for circle in circles if model.was_told(f"only-for-{circle}")]

    def in_a_group(company):
        marcus = Member(slack.workspace, OWNER, slack.workspace.channel(company))
        marcus.ask("@Skippy hello")
        write(house.server, "mark", door="slack", id=marcus.channel.id, company=company)
        return marcus

    assert reached(slack.account.owner) == circles
    assert reached(house.add_rosa(slack)) == circles[1:]
    assert reached(in_a_group("family")) == circles[1:]
    assert reached(in_a_group("outsiders")) == circles[2:]
