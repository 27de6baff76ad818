//! An endpoint with files for devices. It keeps real time, so the call behaves as it would in a
//! room, and the two files share one timeline.

use std::{
    num::NonZero,
    path::Path,
    thread,
    time::{Duration, Instant},
};

use skippy_protocol::{Error, ErrorCode, Result};

use crate::{AudioFile, Endpoint, FRAME, FarEnd, Frame, Report, WavFile, player::player};

const OUTPUT_RATE: NonZero<u32> = NonZero::new(24_000).unwrap();
const STEP: Duration = Duration::from_millis(10);

pub fn open(input: &Path, output: &Path) -> Result<Endpoint> {
    let microphone = AudioFile::open(input)?;
    if same_file::is_same_file(input, output).unwrap_or(false) {
        let message =
            format!("{} is both the input and the output. Name another output.", input.display());
        return Err(Error::new(ErrorCode::Invalid, message));
    }
    let loudspeaker = WavFile::create(output, OUTPUT_RATE.get())?;
    Endpoint::spawn(move |far_end| run(far_end, microphone, loudspeaker))
}

fn run(far_end: &FarEnd, microphone: AudioFile, mut loudspeaker: WavFile) -> Result<()> {
    let (mut player, mut output) = player(OUTPUT_RATE, NonZero::<u16>::MIN);
    let mut microphone = Some(microphone);
    let mut buffer = [0.0_f32; OUTPUT_RATE.get() as usize / 100];
    let mut at = Instant::now();

    while let Some(commands) = far_end.commands() {
        commands.into_iter().try_for_each(|command| player.obey(command))?;
        player.pump(|played| far_end.report(Report::Played(played)));
        output.fill(&mut buffer, at);
        loudspeaker.write(&buffer)?;

        let samples = microphone.as_mut().and_then(Iterator::next).transpose()?;
        thread::sleep((at + STEP).saturating_duration_since(Instant::now()));
        if samples.is_none() && microphone.take().is_some() {
            far_end.report(Report::InputEnded);
        }
        far_end.report(Report::Frame(Frame { samples: samples.unwrap_or([0.0; FRAME]), at }));
        at += STEP;
    }
    loudspeaker.finish()
}
