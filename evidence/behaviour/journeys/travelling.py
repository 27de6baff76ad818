"""Speaks each journey to a household of its own, and keeps what each step left."""

import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import datetime, timezone
from functools import partial
from pathlib import Path

from behaviour.cases.belongings import belongings
from behaviour.journeys.script import Script
from behaviour.journeys.setting import Setting
from behaviour.journeys.step import Step
from behaviour.journeys.twelve import JOURNEYS
from behaviour.stage import staged
from conversation import options
from conversation.speaker import Json, messages
from doors.waiting import until
from ear.assistant import AssistantError, running
from finding import note
from hand_offs.lines import stay_on_the_line, transcript

CONVERSATION = "journey"
# The built-in model may first have to read its whole prompt.
CALL_S = 600
# A call is played in real time, so it mostly waits.
SCRIPTED_AT_ONCE = 2


def observe(skippy: Path, model: str) -> Json:
    with ThreadPoolExecutor(SCRIPTED_AT_ONCE if model == "scripted" else 1) as pool:
        travelled = pool.map(partial(travel, skippy, model), JOURNEYS)
        return {"model": model, "journeys": dict(zip(JOURNEYS, travelled, strict=True))}


def travel(skippy: Path, model: str, name: str) -> list[Json]:
    """A journey that breaks off has fewer steps, and the others go on."""
    script, taken = Script(), []
    with ExitStack() as stack:
        env = stack.enter_context(options.chosen(model, script))
        owner = stack.enter_context(staged(skippy, {**env, "TZ": "UTC"})).owner
        disk = Path(stack.enter_context(tempfile.TemporaryDirectory())).resolve()
        setting = Setting(owner, disk, stack)
        try:
            JOURNEYS[name].prepare(setting)
            for step in JOURNEYS[name].steps:
                script.messages = step.script
                taken.append(take(setting, step))
                note({"journey": name} | {key: taken[-1][key] for key in ("heard", "spoken")})
        except AssistantError as error:
            note(f"{name}: {error}")
    return taken


def take(setting: Setting, step: Step) -> Json:
    person, now = setting.owner.as_person(step.who), datetime.now(timezone.utc)
    before, known = belongings(person, now), {it["id"] for it in messages(person, CONVERSATION)}
    spoken = call(setting, step)
    asked = [it for it in messages(person, CONVERSATION) if it["id"] not in known][:1]
    return {
        "now": now.replace(tzinfo=None).isoformat(),
        "heard": asked[0]["text"] if asked else "",
        "spoken": spoken,
        "trace": person.get("/api/trace", turnId=asked[0]["turnId"]) if asked else {},
        "before": before,
        "after": belongings(person, now),
        "found": str(step.then(setting)),
    }


def call(setting: Setting, step: Step) -> str:
    """Gives a transcript of the loudspeaker."""
    owner, speech, tape = setting.owner, setting.disk / "speech.wav", setting.disk / "tape.wav"
    owner.command("say", step.words, "--voice", "ljspeech", "--out", speech)
    if step.stays:
        stay_on_the_line(speech)
    talk = owner.skippy, "talk", "--json", "--as", step.who, "--conversation", CONVERSATION
    with running([*talk, "--audio", speech, "--out", tape], owner.env) as line:

        def is_over() -> bool:
            events = [it.get("state", it["type"]) for it in line.events("alert", "state")]
            has_told = "alert" in events and events[-1] == "listening"
            return has_told or line.process.poll() is not None

        until(is_over, "the call to end", CALL_S)
    return transcript(owner, tape)
