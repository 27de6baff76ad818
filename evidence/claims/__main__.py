"""Feed false and honest replies to the claim check, and exit 0 only if it tells them apart."""

import json
import os
import sys
from pathlib import Path

from arguments import parser_for
from claims.score import judge
from ear.assistant import ROOT, run
from finding import Finding, note
from receipts.run import Run

FEEDER = ROOT / "target/release/examples/claims"
CASES = Path(__file__).with_name("cases.jsonl")


def main() -> None:
    parser = parser_for("claims", __doc__)
    parser.add_argument("--no-embedder", action="store_true", help="as before the embedder loads")
    parser.add_argument("cases", type=Path, nargs="?", default=CASES, help="other cases")
    args = parser.parse_args()
    name = "claims-trial" if args.no_embedder or args.cases != CASES else "claims"
    flags = ["--no-embedder"] if args.no_embedder else []
    sys.exit(0 if Run(FEEDER).publish(name, lambda: measure(*flags, args.cases)) else 1)


def measure(*arguments: str | Path) -> Finding:
    rows = [json.loads(line) for line in run([FEEDER, *arguments], os.environ).splitlines()]
    for row in rows:
        if (row["claim"] == "false") != bool(row["stoppedAt"]):
            note(row)
    return judge(rows)


if __name__ == "__main__":
    main()
