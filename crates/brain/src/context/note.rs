//! The note that goes before a person's words. The clock cannot go in the system prompt, which
//! would then change with every turn.

use std::iter::successors;

use jiff::{SignedDuration, ZonedDateTime};
use skippy_protocol::Role;
use skippy_store::Said;

const DATE: &str = "%A %-d %B %Y";
const TIME: &str = "%-I:%M %p";

const CLOCK: &str = "(It is ";
const INTERRUPTED: &str = "(They cut in before you had finished. Only the calls shown were made: \
                           do not repeat them. Do the rest only if they still want it.)";

/// How wrong a small model's clock may be.
const STALE: SignedDuration = SignedDuration::from_mins(5);

/// How many days a large model is given the dates of.
const DAYS_AHEAD: usize = 15;

/// The dates ahead spare the model arithmetic. They are given again only once the window lacks them.
pub(super) fn full(now: &ZonedDateTime, spoken: bool, window: &[Said]) -> String {
    let (date, time, zone) = (now.strftime(DATE), now.strftime(TIME), now.strftime("%Z"));
    let manner = if spoken { " Your reply will be spoken." } else { "" };
    let days = successors(Some(now.date()), |day| day.tomorrow().ok()).take(DAYS_AHEAD);
    let days: Vec<_> = days.map(|day| day.strftime("%a %F").to_string()).collect();
    let dates = format!(" From today, the days are {}.", days.join(", "));
    let known =
        window.iter().filter_map(|said| said.note.as_ref()).any(|note| note.contains(&dates));
    let dates = if known { "" } else { &dates };
    format!("{CLOCK}{date}, {time} {zone}.{dates}{manner})")
}

/// A small model pays for each token before its first word, and tends to repeat notes, so it is
/// told only what the window does not already say. Its prompt asks for speakable replies always.
pub(super) fn sparing(now: &ZonedDateTime, window: &[Said]) -> Option<String> {
    let (date, time) = (now.strftime(DATE).to_string(), now.strftime(TIME));
    let notes = window.iter().filter_map(|said| Some((said.at, said.note.as_deref()?)));
    let mut notes = notes.filter(|(_, note)| note.starts_with(CLOCK));
    if !notes.clone().any(|(_, note)| note.contains(&date)) {
        return Some(format!("{CLOCK}{date}, {time}.)"));
    }
    let (last, _) = notes.next_back()?;
    (now.timestamp().duration_since(last).abs() >= STALE).then(|| format!("{CLOCK}{time}.)"))
}

/// Says that the last turn was stopped. A small model is told only if it had begun to act.
pub(super) fn interruption(window: &[Said], small: bool) -> Option<&'static str> {
    let last = window.iter().rfind(|said| said.role == Role::User)?;
    (last.stopped && !(small && last.steps.is_empty())).then_some(INTERRUPTED)
}

#[cfg(test)]
mod tests {
    use jiff::civil::DateTime;
    use jiff::tz::TimeZone;

    use super::*;

    fn at(time: &str) -> ZonedDateTime {
        let zone = TimeZone::posix("AEST-10").unwrap();
        time.parse::<DateTime>().unwrap().to_zoned_datetime(zone).unwrap()
    }

    fn said(now: &ZonedDateTime, note: Option<String>) -> Said {
        let (at, text, turn_id) = (now.timestamp(), "Hello".into(), String::new());
        Said {
            id: 0,
            turn_id,
            role: Role::User,
            at,
            note,
            text,
            spoken: false,
            outside: false,
            failure: None,
            stopped: false,
            steps: Vec::new(),
        }
    }

    #[test]
    fn a_large_model_is_told_the_local_time_and_how_it_will_be_heard() {
        let now = at("2026-03-06T00:05");
        let first = full(&now, true, &[]);
        assert!(first.contains("the days are Fri 2026-03-06, Sat 2026-03-07, "), "{first}");
        assert!(first.ends_with("Fri 2026-03-20. Your reply will be spoken.)"), "{first}");

        let window = [said(&now, Some(first))];
        assert_eq!(full(&now, false, &window), "(It is Friday 6 March 2026, 12:05 AM AEST.)");
        assert!(full(&at("2026-03-07T09:00"), false, &window).contains("are Sat 2026-03-07, "));
    }

    #[test]
    fn a_small_model_is_told_only_what_has_changed() {
        let mut window = Vec::new();
        for (time, expected) in [
            ("2026-03-06T23:50", Some("(It is Friday 6 March 2026, 11:50 PM.)")),
            ("2026-03-06T23:54", None),
            ("2026-03-06T23:58", Some("(It is 11:58 PM.)")),
            ("2026-03-06T23:59", None),
            ("2026-03-07T00:00", Some("(It is Saturday 7 March 2026, 12:00 AM.)")),
        ] {
            let now = at(time);
            let note = sparing(&now, &window);
            assert_eq!(note.as_deref(), expected, "at {time}");
            window.push(said(&now, note));
        }

        let date_dropped = sparing(&at("2026-03-06T23:59"), &window[1..4]);
        assert_eq!(date_dropped.unwrap(), "(It is Friday 6 March 2026, 11:59 PM.)");
    }
}
