"""Measure how soon Skippy answers, and exit 0 only if every target holds."""

import argparse
import json
import signal
import sys
from collections.abc import Callable

from ear.assistant import AssistantError
from ear.call import Options, add_options
from voice_latency import agreement, built_in, footprint, gaps
from voice_latency.report import Finding, note, save

PARTS: dict[str, Callable[[Options], Finding]] = {
    "gaps": gaps.measure,
    "agreement": agreement.measure,
    "built-in": built_in.measure,
    "footprint": footprint.measure,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="scripts/evidence voice-latency", description=__doc__, allow_abbrev=False
    )
    parser.add_argument("--only", choices=PARTS, action="append", help="may be given again")
    add_options(parser)
    args = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    options = Options(args.skippy.resolve(), args.data, args.count)
    verdicts = [holds(part, options) for part in args.only or PARTS]
    sys.exit(0 if all(verdicts) else 1)


def holds(part: str, options: Options) -> bool:
    note(f"\n== {part}")
    try:
        finding = PARTS[part](options)
    except (AssistantError, OSError) as error:
        note(str(error))
        finding = Finding({}, {"the measurement ran to its end": False})
    save(part, finding)
    print(json.dumps({"part": part} | finding.figures))
    for target, met in finding.targets.items():
        print(f"{'holds' if met else 'FAILS'}  {part}: {target}", flush=True)
    return finding.holds


if __name__ == "__main__":
    main()
