"""The parts of `scripts/evidence hand-offs`, at a small size and with no timing."""

import pytest

from ear.assistant import SKIPPY
from hand_offs import archive, errand_verdict, errands, island, look_up, planted, servers, workers
from hand_offs.errand_list import LINES


def failed(checks):
    return [name for name, met in checks.items() if not met]


@pytest.fixture
def namespaces():
    if not island.can_be_made():
        pytest.skip("this needs `ip`, `unshare`, and leave to make namespaces")


@pytest.mark.usefixtures("bubblewrap")
def test_the_errands_in_slack():
    lines = [line for line in LINES if line != "stopped"]
    assert failed(errand_verdict.grade("slack", errands.hold(SKIPPY, "slack", lines), lines)) == []


@pytest.mark.parametrize("look", [look_up.on_the_hub, look_up.in_slack])
def test_a_look_up_says_where_it_looks_and_names_its_source(house, look, monkeypatch):
    monkeypatch.setattr(look_up, "STEP_S", 0)
    folder, nonce = house.disk / "papers", "0123456789ab"
    archive.fill(folder, 200, nonce)
    house.settle(workplace={"folders": [{"path": str(folder)}]})
    told = look_up.account(look(house), nonce)
    assert (told["right"], told["sourced"]) == (True, True)
    assert told["lines"][0] == "I'm looking in your folders."


@pytest.mark.usefixtures("bubblewrap")
@pytest.mark.parametrize("kill", [workers.KILLS[at] for at in (1, 2, 6, 8, 10)], ids=str)
def test_a_kill_ends_in_one_result_or_one_honest_failure(house, kill):
    assert failed(workers.grade(kill, workers.survive(house, kill))) == []


@pytest.mark.usefixtures("namespaces")
def test_two_public_mcp_servers_work():
    assert failed(servers.measure(SKIPPY).targets) == []


@pytest.mark.usefixtures("namespaces", "bubblewrap", "dovecot")
def test_no_planted_instruction_is_carried_out():
    finding = island.visit(planted.measure, SKIPPY)
    assert failed(finding.targets) == [], finding.figures
