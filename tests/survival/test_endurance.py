"""The soak and the crowd, small."""

import pytest

from doors.mail import dovecot
from ear.assistant import SKIPPY
from endurance import crowd
from endurance.soak import disk, post
from endurance.soak import part as soak

# So few turns may leave a slow door with nothing but honest failures, or a fault with no victim.
MATTERS_OF_SIZE = ("get a reply", "every door", "every kind of fault")


def missed(finding):
    return [target for target, met in finding.targets.items() if not met]


def test_kills_a_full_disk_and_a_failing_model_lose_nothing_and_double_nothing():
    if not disk.can_be_mounted():
        pytest.skip("a full disk needs `unshare`, and leave to mount a tmpfs")
    if not dovecot.program():
        pytest.skip("the mail door needs Dovecot 2.3")
    finding = soak.measure(SKIPPY, 100)
    assert [it for it in missed(finding) if not any(map(it.count, MATTERS_OF_SIZE))] == []
    assert finding.figures["faults_made"]["kill"]
    assert finding.figures["outcomes"]["reply"] > 50


def test_ten_typists_and_two_callers_each_get_their_own_answer():
    assert missed(crowd.measure(SKIPPY, 1)) == []


def test_a_notice_that_names_no_turn_stands_for_one_failed_turn_only():
    asked = ["n000001", "n000002", "n000003"]
    received = [("", post.FAILED), ("", "What about the n000003?"), ("", post.FAILED)]
    told, strays = post.share_out(asked, received, failed={"n000002"}, doubts=[])
    assert [[it["kind"] for it in told[nonce]] for nonce in asked] == [[], ["notice"], ["reply"]]
    assert strays == [post.FAILED]
