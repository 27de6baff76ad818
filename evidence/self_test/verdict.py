"""Whether every grader can fail, every command line is strict, and a status can be revoked."""

from finding import Finding, note
from self_test import blind, flags
from self_test.receipts import checks
from status.catalogue import LIVE, PARTS


def measure(seed: int) -> Finding:
    note(f"seed {seed}")
    outcomes, refusals, receipts = blind.examine(blind.declared(), seed), flags.refusals(), checks()
    faults: dict[str, list[str]] = {}
    for outcome in outcomes:
        faults.setdefault(outcome.control.part, []).extend(outcome.faults)
        for fault in outcome.faults:
            note(f"{outcome.control.part}: {fault}")
    targets = {
        **{f"{part} passes its good input and no other": not it for part, it in faults.items()},
        **{f"{package} refuses an unknown flag": met for package, met in refusals.items()},
        **receipts,
        "every part in the status has a control": all(
            name.startswith((*faults, "self-test")) for name in PARTS | LIVE
        ),
    }
    inputs = sum(outcome.inputs for outcome in outcomes)
    figures = {
        "seed": seed,
        "controls": len(outcomes),
        "breaks": sum(len(outcome.control.breaks) for outcome in outcomes),
        "inputs": inputs,
        "command_lines": len(refusals),
        "faults": {part: found for part, found in faults.items() if found},
    }
    return Finding(figures, targets, inputs + len(refusals) + len(receipts))
