"""Skippy's own figure against the tape's, on clips whose last sample of speech is known."""

from ear.call import Options
from ear.scenes import Row, ms, percentile
from finding import Finding, note
from voice_latency import lived_in
from voice_latency.stages import own_timing

TOLERANCE_MS = 50


def measure(options: Options) -> Finding:
    clips = options.questions()
    rows: list[Row] = []
    with lived_in.call(options.skippy, clips) as (stage, skippy):
        for clip in clips:
            before = len(skippy.events("timed"))
            began, ended = stage.say(clip)
            stage.await_whole_answer(began, ended)
            found = stage.verified_answer(began, ended)
            timed = skippy.events("timed")[before:]
            rows.append(
                {
                    "ear_ms": ms(found[0] - ended) if found else None,
                    # With two figures for one question, there is no telling which was meant.
                    "own_ms": timed[0]["timing"]["totalMs"] if len(timed) == 1 else None,
                }
            )
            note({"clip": clip.name} | rows[-1])
        finding = judge(rows)
        finding.figures["own_timing"] = own_timing(skippy.events("timed"))
    return finding


def judge(rows: list[Row]) -> Finding:
    """A turn that lacks either figure counts as a disagreement."""
    differences = [row["own_ms"] - row["ear_ms"] for row in rows if None not in row.values()]
    agreed = sum(abs(difference) <= TOLERANCE_MS for difference in differences)
    return Finding(
        {
            "turns": len(rows),
            "agreed": agreed,
            "median_own_minus_ear_ms": percentile(differences, 50),
            "rows": rows,
        },
        {f"nine turns in ten agree within {TOLERANCE_MS} ms": agreed * 10 >= len(rows) * 9 > 0},
        len(rows),
    )
