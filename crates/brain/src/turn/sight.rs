//! Whether the model can see. Few servers say, so one is shown a picture until it refuses.

use skippy_llm::{Part, Provider, Request};
use skippy_protocol::{Error, ErrorCode};

const IN_ITS_PLACE: &str = "(You are not shown the picture, and the person is told so.)";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Sight {
    #[default]
    Unneeded,
    Shown,
    Withheld,
}

impl Sight {
    /// Takes the pictures out of a request for a model that cannot see them.
    pub fn suit(&mut self, request: &mut Request, small: bool) {
        if request.pictures() == 0 {
            return;
        }
        *self = if small || *self == Self::Withheld { Self::Withheld } else { Self::Shown };
        for part in request.messages.iter_mut().flat_map(|message| &mut message.parts) {
            if *self == Self::Withheld && matches!(part, Part::Picture(_)) {
                *part = Part::Text(IN_ITS_PLACE.into());
            }
        }
    }

    /// If so, the request is worth making again, and will have no picture.
    pub fn may_have_caused(&mut self, error: &Error, model: &dyn Provider) -> bool {
        let refused = error.code == ErrorCode::TooLarge
            || error.code == ErrorCode::ModelRefused && !model.is_known_to_see();
        let suspected = refused && *self == Self::Shown;
        if suspected {
            *self = Self::Withheld;
        }
        suspected
    }
}
