"""Talk to a voice assistant through a virtual room and measure what comes back."""

import argparse
import json
import signal

from ear.assistant import AssistantError
from ear.call import Options, add_options, call
from ear.scenes import SCENES


def main() -> None:
    parser = argparse.ArgumentParser(prog="ear", description=__doc__)
    parser.add_argument("scene", choices=SCENES)
    add_options(parser)
    parser.add_argument("--echo", action="store_true", help="the microphone hears the loudspeaker")
    parser.add_argument("command", nargs="+", help="the assistant, after --")
    args = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    options = Options(args.skippy.resolve(), args.data, args.count)
    scene = SCENES[args.scene][0]

    try:
        clips = options.clips(args.scene)
        with call(args.command, options.load("speech"), args.echo) as (stage, _):
            result = scene(stage, clips)
    except (AssistantError, OSError) as error:
        raise SystemExit(f"ear: {error}") from error
    for row in result.pop("rows"):
        print(json.dumps(row))
    print(json.dumps({"scene": args.scene} | result))


if __name__ == "__main__":
    main()
