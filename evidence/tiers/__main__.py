"""Match five asks to the models that served them, and exit 0 only if all match."""

import argparse
import json
import signal
import sys
from dataclasses import asdict
from datetime import date
from pathlib import Path

from ear.assistant import SKIPPY, AssistantError
from tiers import asks

RESULT = Path(__file__).resolve().parents[1] / "results/tiers.json"


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/evidence tiers", description=__doc__, allow_abbrev=False
    )
    parser.add_argument("--skippy", type=Path, default=SKIPPY, help="the program to measure")
    skippy = parser.parse_args().skippy.resolve()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        outcomes, refusals = asks.measure(skippy)
        targets = asks.judge(outcomes, refusals)
    except (AssistantError, OSError) as error:
        print(error, file=sys.stderr)
        outcomes, refusals, targets = {}, [], {"the measurement ran to its end": False}

    holds = all(targets.values())
    servings = {name: list(map(asdict, outcome.servings)) for name, outcome in outcomes.items()}
    figures = {"servings": servings, "refusals": refusals}
    verdict = {"date": date.today().isoformat(), "holds": holds, "targets": targets}
    RESULT.parent.mkdir(exist_ok=True)
    RESULT.write_text(json.dumps(verdict | figures, indent=2) + "\n")
    print(json.dumps(figures))
    for target, met in targets.items():
        print(f"{'holds' if met else 'FAILS'}  {target}")
    sys.exit(0 if holds else 1)


if __name__ == "__main__":
    main()
