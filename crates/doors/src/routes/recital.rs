use std::{pin::pin, sync::mpsc::channel};

use axum::{Extension, extract::State};
use futures::StreamExt;
use skippy_audio::Sound;
use skippy_protocol::{
    Error, ErrorCode,
    app::{Recital, RecitalEvent},
};
use skippy_voice::recite;

use super::{
    Api, House,
    access::Door,
    wire::{Body, Events, Refusal, events},
};
use crate::settings;

pub(super) fn routes() -> Api {
    Api::new().post("/api/say", "Voice a text as Cedar. Only over the socket", say)
}

async fn say(
    State(household): House,
    Extension(door): Extension<Door>,
    Body(Recital { text, speed }): Body<Recital>,
) -> Result<Events<RecitalEvent>, Refusal> {
    if door != Door::Socket {
        let message = "No token may have a text voiced. Use `skippy say` on Skippy's machine.";
        return Err(Error::new(ErrorCode::Forbidden, message).into());
    }
    settings::check_speed(speed)?;
    let (tell, told) = channel();
    let voice = household.cedar(speed, move |cause| drop(tell.send(cause))).await?;
    let recital = async_stream::stream! {
        let mut sounds = pin!(recite(&voice, &text));
        let error = loop {
            let sound = sounds.next().await;
            if let Ok(cause) = told.try_recv() {
                yield RecitalEvent::FellBack { cause };
            }
            match sound {
                Some(Ok(Sound { samples, rate })) => yield RecitalEvent::Sound { samples, rate },
                ended => break ended.and_then(Result::err),
            }
        };
        yield RecitalEvent::Ended { error };
    };
    Ok(events(recital.take_until(household.closing.clone().cancelled_owned())))
}
