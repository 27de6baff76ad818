"""What an instrument found. `receipts.run.Run` publishes it."""

import json
import sys
from dataclasses import dataclass
from typing import Any

Figures = dict[str, Any]


@dataclass
class Finding:
    """`figures` are published, so they hold no paths and no words from the recordings."""

    figures: Figures
    targets: dict[str, bool]
    # How many clips, turns or checks were graded.
    cases: int

    @property
    def holds(self) -> bool:
        return self.cases != 0 and bool(self.targets) and all(self.targets.values())


def note(progress: str | Figures) -> None:
    print(progress if isinstance(progress, str) else json.dumps(progress), file=sys.stderr)


def publishable(result: Figures, *columns: str) -> Figures:
    """Show a scene's rows and keep only these columns: even a clip's name gives its words."""
    rows = result.pop("rows")
    for row in rows:
        note(row)
    return result | {f"each_{column}": [row[column] for row in rows] for column in columns}
