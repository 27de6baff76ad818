//! What the turn-taker is told, and what it tells the call to do.

use std::time::Instant;

use skippy_protocol::app::CallControl;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Terms {
    /// Each draft costs money.
    pub paid: bool,
    pub ends_when_idle: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// `saying` is Skippy's latest few words, with the next few if he is in the middle of a reply.
    VoiceBegan {
        at: Instant,
        saying: String,
    },
    VoiceEnded {
        at: Instant,
        level_tone: bool,
    },
    /// All the words of the person's turn, up to the last `VoiceEnded`.
    Heard(String),
    /// Some of those words, which shows that hearing has not stalled.
    HeardPart {
        /// So far the sound holds no speech at all.
        wordless: bool,
    },
    /// That was speech, but its words could not be made out.
    Mumbled,
    /// The model has begun on the draft, with a word or with a tool.
    DraftBegan,
    /// A tool or a deep model is at work on the draft or the reply.
    Working,
    /// The draft or the reply has its first words.
    Answering,
    /// Skippy has something to say unasked.
    WantsAWord,
    ReplyEnded,
    /// In answer to `HangUp`: a task is still to come back.
    StaysOpen,
    Control(CallControl),
    Tick,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Draft(String),
    Withdraw,
    /// The person's turn is over, and the draft is the reply.
    Commit {
        speech_ended: Instant,
        judged_over: Instant,
    },
    /// The sound was not a turn.
    Ignore,
    /// The words could not be made out, or never came. Saying so is a reply like any other.
    AskAgain {
        stalled: bool,
    },
    /// Say that the answer will be a moment.
    Acknowledge,
    /// Someone may be cutting in.
    Hold,
    Resume,
    Abandon,
    /// There is a lull. What Skippy says in it gives way to the person as a reply does.
    SpeakUp,
    HangUp,
}
