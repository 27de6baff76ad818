//! What holds whatever a model wants. These rules do no I/O and are told the time, on the person's clock.

use jiff::{SignedDuration, Timestamp, ZonedDateTime};
use skippy_protocol::app::{FollowSettings, Mode, OpenItem};

/// A look that failed is tried again for this long. After it, the moment has gone.
const GRACE: SignedDuration = SignedDuration::from_hours(2);
/// A person owns a thread for this long after their last message in it.
const OWNED: SignedDuration = SignedDuration::from_mins(3);
/// How long a held card lasts.
const FRESH: SignedDuration = SignedDuration::from_hours(4);

/// All that bears on whether Skippy may speak, but for the item.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Moment {
    pub last_message: Option<Timestamp>,
    pub is_being_answered: bool,
    pub nudges_today: u32,
}

/// Why not, in words for the person.
pub(super) fn objection(
    settings: &FollowSettings,
    moment: Moment,
    now: &ZonedDateTime,
) -> Option<&'static str> {
    let is_recent = |at| now.timestamp().duration_since(at) < OWNED;
    if settings.mode == Mode::Off {
        Some("Follow-through is off.")
    } else if is_quiet(settings, now) {
        Some("These are quiet hours.")
    } else if moment.nudges_today >= settings.daily_budget {
        Some("Today's nudges are used up.")
    } else if moment.is_being_answered || moment.last_message.is_some_and(is_recent) {
        Some("Somebody is writing there just now.")
    } else {
        None
    }
}

/// Skippy never speaks on a member's item.
pub(super) fn is_his_to_raise(item: &OpenItem, now: Timestamp) -> bool {
    item.holder.is_none() && now.duration_since(item.due) <= GRACE
}

pub(super) fn is_stale(
    held_at: Timestamp,
    last_message: Option<Timestamp>,
    now: Timestamp,
) -> bool {
    now.duration_since(held_at) > FRESH || last_message > Some(held_at)
}

/// When an item that was wanted at `time` is looked at. None if that is too long ago.
pub(super) fn due(
    settings: &FollowSettings,
    time: &ZonedDateTime,
    now: &ZonedDateTime,
) -> Option<Timestamp> {
    let soonest = if time > now { time.clone() } else { now.saturating_add(OWNED) };
    (now.timestamp().duration_since(time.timestamp()) <= GRACE)
        .then(|| out_of_quiet(settings, &soonest))
}

/// What has not reached the person by then is not sent, as it would be stale or would wake them.
pub(super) fn lapses(settings: &FollowSettings, now: &ZonedDateTime) -> Timestamp {
    let day = if now.time() < settings.quiet_from { Ok(now.date()) } else { now.date().tomorrow() };
    let quiet =
        day.and_then(|day| now.time_zone().to_timestamp(day.to_datetime(settings.quiet_from))).ok();
    let stale = now.saturating_add(GRACE).timestamp();
    quiet
        .filter(|_| settings.quiet_from != settings.quiet_until)
        .map_or(stale, |quiet| quiet.min(stale))
}

/// The time itself, or else the end of the quiet hours that it falls in.
pub(super) fn out_of_quiet(settings: &FollowSettings, time: &ZonedDateTime) -> Timestamp {
    let day =
        if time.time() < settings.quiet_until { Ok(time.date()) } else { time.date().tomorrow() };
    let end =
        day.and_then(|day| time.time_zone().to_timestamp(day.to_datetime(settings.quiet_until)));
    end.ok().filter(|_| is_quiet(settings, time)).unwrap_or(time.timestamp())
}

fn is_quiet(
    FollowSettings { quiet_from, quiet_until, .. }: &FollowSettings,
    now: &ZonedDateTime,
) -> bool {
    match quiet_from <= quiet_until {
        true => (*quiet_from..*quiet_until).contains(&now.time()),
        false => !(*quiet_until..*quiet_from).contains(&now.time()),
    }
}

/// The language that is wanted, and one that has been heard once. It takes an ask, or two reads in a row.
type Languages<'a> = (Option<&'a str>, Option<&'a str>);

pub(super) fn language<'a>(
    (wanted, heard): Languages<'a>,
    read: &'a str,
    was_asked: bool,
) -> Languages<'a> {
    if was_asked || [wanted, heard].contains(&Some(read)) {
        (Some(read), None)
    } else {
        (wanted, Some(read))
    }
}

#[cfg(test)]
mod tests {
    use jiff::civil::{DateTime, time};
    use jiff::tz::TimeZone;

    use super::*;

    fn at(local: &str) -> ZonedDateTime {
        let zone = TimeZone::posix("GMT0BST,M3.5.0/1,M10.5.0").unwrap();
        local.parse::<DateTime>().unwrap().to_zoned_datetime(zone).unwrap()
    }

    fn live() -> FollowSettings {
        FollowSettings { mode: Mode::Live, ..FollowSettings::default() }
    }

    #[test]
    fn quiet_hours_run_over_midnight_and_over_a_clock_change() {
        for (due, moved) in [
            ("2026-03-28T20:59", "2026-03-28T20:59"),
            ("2026-03-28T21:00", "2026-03-29T08:00"),
            ("2026-03-29T00:30", "2026-03-29T08:00"),
            ("2026-03-29T08:00", "2026-03-29T08:00"),
        ] {
            assert_eq!(out_of_quiet(&live(), &at(due)), at(moved).timestamp(), "{due}");
            assert_eq!(
                objection(&live(), Moment::default(), &at(due)).is_none(),
                due == moved,
                "{due}"
            );
        }
        let siesta = FollowSettings {
            quiet_from: time(13, 0, 0, 0),
            quiet_until: time(15, 0, 0, 0),
            ..live()
        };
        assert_eq!(
            out_of_quiet(&siesta, &at("2026-06-01T14:00")),
            at("2026-06-01T15:00").timestamp()
        );
        assert!(!is_quiet(
            &FollowSettings { quiet_until: siesta.quiet_from, ..siesta },
            &at("2026-06-01T13:00")
        ));
    }

    #[test]
    fn a_nudge_that_is_still_on_its_way_lapses_before_quiet_hours() {
        let lapse = |sent| lapses(&live(), &at(sent));
        assert_eq!(
            ["2026-06-01T12:00", "2026-06-01T20:50"].map(lapse),
            ["2026-06-01T14:00", "2026-06-01T21:00"].map(|it| at(it).timestamp())
        );
    }

    #[test]
    fn the_budget_and_a_person_in_the_thread_each_keep_him_quiet() {
        let may = |moment| objection(&live(), moment, &at("2026-06-01T12:00")).is_none();
        let wrote =
            |local| Moment { last_message: Some(at(local).timestamp()), ..Moment::default() };
        assert_eq!(
            [2, 3].map(|nudges_today| may(Moment { nudges_today, ..Moment::default() })),
            [true, false]
        );
        assert_eq!(
            ["2026-06-01T11:50", "2026-06-01T11:58"].map(|local| may(wrote(local))),
            [true, false]
        );
    }

    #[test]
    fn a_language_changes_on_an_ask_or_on_two_reads_in_a_row() {
        let after = |reads: &[&'static str]| {
            reads.iter().fold((Some("en"), None), |so_far, read| language(so_far, read, false)).0
        };
        assert_eq!(
            [&["fr"][..], &["fr", "en", "fr"], &["fr", "de"], &["fr", "fr"]].map(after),
            ["en", "en", "en", "fr"].map(Some)
        );
        assert_eq!(language((Some("en"), Some("de")), "fr", true), (Some("fr"), None));
    }
}
