from collections import Counter

from ear.assistant import ROOT
from receipts.receipt import Receipt, read, write
from receipts.run import RESULTS, command
from status import pages
from status.catalogue import LIVE, PARTS


def test_the_published_figures_are_those_of_the_receipts():
    typed = [file.name for file, text in pages.render(ROOT).items() if file.read_text() != text]
    assert not typed, "run `scripts/evidence status --write`"


def test_the_figures_have_one_row_for_every_part():
    page = pages.render(ROOT)[ROOT / "docs/figures.md"]
    assert [name for name in PARTS | LIVE if page.count(f"| `{name}` |") != 1] == []


def test_no_receipt_names_a_path():
    typed = ["/tree/evidence/hand_offs/__main__.py", "--skippy=/bin/it", "--data", "../data"]
    assert command(typed) == "scripts/evidence hand-offs --skippy=PATH --data PATH"
    assert not [file for file in (ROOT / RESULTS).rglob("*.json") if str(ROOT) in file.read_text()]


def test_a_tally_among_the_figures_is_kept(tmp_path):
    figures = {"doors": Counter(["slack", "slack"])}
    write(tmp_path, Receipt("soak", "", "", {}, {}, {}, None, {}, figures=figures))
    assert read(tmp_path, "soak").figures == {"doors": {"slack": 2}}
