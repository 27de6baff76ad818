"""Backups, restoring, and the formats that people have stored."""

import json
import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from belongings import all_seen, move_in
from doors.home import all_answers
from doors.model import echo
from doors.slack.service import Slack
from ear.assistant import AssistantError
from follow_through.scene import scene
from hand_offs.house import moved_in

FORMATS = sorted(Path(__file__).with_name("formats").iterdir())


@pytest.fixture
def house():
    with moved_in() as house:
        yield house


@pytest.fixture
def home(faketime):
    with scene() as home:
        yield home


def folder_of(house):
    return Path(house.env["SKIPPY_HOME"])


def restore(house, *folder):
    house.kill()
    house.server.command("restore", *folder)
    house.start()


def known_part(now, then):
    """A later release may add fields."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: known_part(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [known_part(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.parametrize("stored", FORMATS, ids=lambda folder: folder.name)
def test_a_stored_format_opens_whole(house, stored):
    house.kill()
    shutil.rmtree(folder_of(house))
    shutil.copytree(stored, folder_of(house))
    house.start()
    then = json.loads((stored / "seen.json").read_text())
    assert known_part(all_seen(house.server), then) == then
    assert "size 2" in json.dumps(house.server.get("/api/recall", query="Leo wears"))
    assert house.server.chat("Hello again", "kitchen")["reply"] == echo("Hello again")


def test_a_damaged_record_offers_the_backup_which_restores_whole(house):
    move_in(house)
    before = all_seen(house.server)
    house.server.command("backup")
    with pytest.raises(AssistantError, match="Skippy is running"):
        house.server.command("restore")
    house.running.close()
    record = folder_of(house) / "skippy.db"
    record.with_name("skippy.db-wal").unlink(missing_ok=True)
    record.write_bytes(b"not a record" * 1000)
    with pytest.raises(AssistantError, match=r"damaged.*`skippy restore` goes back"):
        house.server.command("people", "list")
    assert record.read_bytes() == b"not a record" * 1000
    restore(house)
    assert all_seen(house.server) == before


def test_an_export_moves_the_household_to_another_machine(house, tmp_path):
    move_in(house)
    house.server.command("export", "--household", tmp_path / "all")
    [rosas] = (tmp_path / "all").glob("*Rosa.jsonl")
    assert "Read this" in rosas.read_text()
    assert "Leo wears" not in rosas.read_text()
    with moved_in() as other:
        other.kill()
        shutil.rmtree(folder_of(other))
        restore(other, tmp_path / "all")
        assert all_seen(other.server) == all_seen(house.server)


def test_a_backup_on_another_disk_brings_nothing_forgotten_back(house, tmp_path):
    house.server.chat("The safe opens with marzipan", "secret")
    house.server.chat("The bins go out on Tuesday", "kitchen")
    house.server.command("backup")
    house.server.command("backup", "--to", tmp_path / "away")
    house.server.post("/api/forget", {"what": "conversation", "id": "secret"})
    restore(house, tmp_path / "away")
    assert "Tuesday" in house.record()
    files = [path for path in folder_of(house).rglob("*") if path.is_file()]
    assert [path for path in files if b"marzipan" in path.read_bytes()] == []


def test_a_restore_answers_nothing_twice(house):
    slack = house.open(Slack())
    rosa = house.add_rosa(slack)
    rosa.ask("one")
    house.server.command("backup")
    rosa.ask("two")
    restore(house)
    assert all_answers(rosa) == [echo("one"), echo("two")]


def test_only_the_owner_backs_up_and_no_token_chooses_where(house, tmp_path):
    house.server.post("/api/people", {"name": "Rosa"})
    with pytest.raises(AssistantError, match="403"):
        house.server.as_person("Rosa").post("/api/backup", {"action": "here"})
    for action in ("to", "export"):
        with pytest.raises(AssistantError, match="403"):
            house.server.post("/api/backup", {"action": action, "folder": str(tmp_path / "x")})
    assert not (tmp_path / "x").exists()
    assert Path(house.server.post("/api/backup", {"action": "here"}), "skippy.db").is_file()


def test_days_bring_backups_and_then_retention_which_no_jump_hastens(home):
    home.house.settle(retentionDays=7)
    home.owner.chat("The bins go out on Tuesday")
    home.jump(home.clock.now().replace(year=2038))
    home.catch_up()
    assert "Tuesday" in home.house.record()
    for _ in range(9):
        home.jump(home.clock.now() + timedelta(hours=25))
        home.catch_up()
    home.owner.chat("The vet is on Friday")
    assert "Tuesday" not in home.house.record()
    assert "Friday" in home.house.record()
    assert len(home.owner.command("backup", "--list").split()) == 7
