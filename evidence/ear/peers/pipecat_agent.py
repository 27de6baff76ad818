"""The peer: Pipecat's own local pipeline with its default turn-taking.

usage: pipecat_agent.py WHISPER_CT2_FOLDER PIPER_VOICE_FILE
"""

import asyncio
import os
import sys
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["OMP_NUM_THREADS"] = str(os.cpu_count())  # its fastest setting on two cores

from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.services.openai.llm import OpenAILLMService
from pipecat.services.piper.tts import PiperTTSService
from pipecat.services.whisper.stt import WhisperSTTService
from pipecat.transports.local.audio import (
    LocalAudioTransport,
    LocalAudioTransportParams,
)
from pipecat.workers.runner import WorkerRunner


async def main(whisper: str, voice: Path) -> None:
    devices = LocalAudioTransport(
        LocalAudioTransportParams(audio_in_enabled=True, audio_out_enabled=True)
    )
    user, assistant = LLMContextAggregatorPair(
        LLMContext([{"role": "system", "content": "You are a family assistant."}]),
        user_params=LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer()),
    )
    stages = [
        devices.input(),
        WhisperSTTService(settings=WhisperSTTService.Settings(model=whisper), compute_type="int8"),
        user,
        OpenAILLMService(api_key="none", base_url=os.environ["SKIPPY_MODEL_URL"]),
        PiperTTSService(
            settings=PiperTTSService.Settings(voice=voice.stem), download_dir=voice.parent
        ),
        devices.output(),
        assistant,
    ]
    worker = PipelineWorker(Pipeline(stages), idle_timeout_secs=None)

    async def ready(*_: object) -> None:
        print("\nlistening", flush=True)

    worker.event_handler("on_pipeline_started")(ready)
    runner = WorkerRunner()
    await runner.add_workers(worker)
    await runner.run()


asyncio.run(main(sys.argv[1], Path(sys.argv[2])))
