//! The weather, at home or elsewhere. Setting a home place is the owner's consent to ask for it.

use std::sync::{Arc, Mutex, PoisonError};

use jiff::ZonedDateTime;
use jiff::civil::Date;
use jiff::tz::Offset;
use schemars::JsonSchema;
use serde::Deserialize;
use skippy_protocol::{Error, ErrorCode, Result};
use skippy_services::weather::{Forecast, OpenMeteo, Place, Units, conditions};
use skippy_store::limits;
use tokio::sync::OnceCell;

use crate::when::{When, clock};
use crate::wording::{given, is_word, opening};
use crate::{Effect, Scene, Tool, tool};

const WEEK: usize = 7;
/// The hours that are told of a day, beside any that is asked for.
const HOURS: [i8; 5] = [8, 11, 14, 17, 20];

/// Its clones share one home place.
#[derive(Clone)]
pub struct Setup {
    service: OpenMeteo,
    home: Arc<Mutex<Option<Arc<Home>>>>,
}

struct Home {
    name: String,
    found: OnceCell<Place>,
}

impl Setup {
    pub fn new(place: Option<String>) -> Self {
        Self::with_service(OpenMeteo::from_environment(), place)
    }

    pub fn with_service(service: OpenMeteo, place: Option<String>) -> Self {
        let setup = Self { service, home: Arc::default() };
        setup.set_place(place);
        setup
    }

    pub fn set_place(&self, place: Option<String>) {
        let home = given(&place).map(|name| Home { name: name.into(), found: OnceCell::new() });
        *self.home.lock().unwrap_or_else(PoisonError::into_inner) = home.map(Arc::new);
    }

    async fn home(&self) -> Result<Place> {
        let home = self.home.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let home = home.ok_or_else(|| {
            let message = "The weather is off until the owner sets a home place in Settings.";
            Error::new(ErrorCode::Forbidden, message)
        })?;
        let find = || self.find(&home.name, "The owner can correct the home place in Settings.");
        home.found.get_or_try_init(find).await.cloned()
    }

    async fn find(&self, name: &str, advice: &str) -> Result<Place> {
        limits::check_length("place's name", name, limits::TITLE)?;
        let name = limits::one_line(name);
        self.service.place(&name).await?.ok_or_else(|| {
            let message = format!("The weather service knows no place called \"{name}\". {advice}");
            Error::new(ErrorCode::NotFound, message)
        })
    }
}

pub fn tools(setup: &Setup) -> Vec<Tool> {
    let setup = setup.clone();
    vec![tool(
        "weather",
        "Get the weather now or the forecast, at home or in another place.",
        Effect::Read,
        move |look, scene| report(setup.clone(), look, scene),
    )]
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Look {
    /// A town, like Paris or Paris, Texas. Leave it out for home.
    place: Option<String>,
    /// Like tomorrow, 2026-03-06 or friday 15:00. Leave it out for now and the week ahead.
    day: Option<String>,
}

async fn report(setup: Setup, look: Look, scene: Scene) -> Result<String> {
    let home = setup.home().await?;
    let units = home.units();
    let place = match given(&look.place).filter(|name| !is_word(name, "home")) {
        Some(name) => setup.find(name, "Try a nearby town, or its name alone.").await?,
        None => home,
    };
    let forecast = setup.service.forecast(&place, units).await?;
    let offset = Offset::from_seconds(forecast.utc_offset_seconds).unwrap_or(scene.now.offset());
    let report = Report { forecast, units, now: scene.now.with_time_zone(offset.to_time_zone()) };
    let lines = match given(&look.day).filter(|day| !is_word(day, "now")) {
        Some(day) => report.one_day(When::parse(day, &report.now, report.now.date())?)?,
        None => report.week(),
    };
    let names = [Some(place.name), place.region, place.country];
    let names = names.into_iter().flatten().collect::<Vec<_>>().join(", ");
    Ok(format!("{}\n{}", opening(&names, limits::TITLE), lines.join("\n")))
}

struct Report {
    forecast: Forecast,
    units: Units,
    /// On the place's own clock.
    now: ZonedDateTime,
}

impl Report {
    fn week(&self) -> Vec<String> {
        let days = self.forecast.daily.time.iter().take(WEEK).filter_map(|&day| self.day(day));
        [self.current()].into_iter().chain(days).collect()
    }

    fn one_day(&self, When { day, time }: When) -> Result<Vec<String>> {
        let whole_day = self.day(day).ok_or_else(|| {
            let message = "There is no forecast for that day. It runs from today to 15 days ahead.";
            Error::new(ErrorCode::Invalid, message)
        })?;
        let hourly = &self.forecast.hourly;
        let hours = hourly.time.iter().enumerate().filter(|(_, hour)| {
            let asked = time.is_some_and(|time| time.hour() == hour.hour());
            let usual = HOURS.contains(&hour.hour()) && **hour > self.now.datetime();
            hour.date() == day && (asked || usual)
        });
        let hours = hours.take(HOURS.len() + 1).map(|(index, hour)| {
            let facts = [
                sky(at(&hourly.weather_code, index)),
                self.degrees("", at(&hourly.temperature_2m, index)),
                chance(at(&hourly.precipitation_probability, index)),
            ];
            line(&clock(hour.time()), facts)
        });
        let current = (day == self.now.date()).then(|| self.current());
        Ok(current.into_iter().chain([whole_day]).chain(hours).collect())
    }

    fn current(&self) -> String {
        let current = &self.forecast.current;
        let facts = [
            sky(current.weather_code),
            self.degrees("", current.temperature_2m),
            self.degrees("feels like ", current.apparent_temperature),
            self.wind("wind", current.wind_speed_10m),
        ];
        line("Now", facts)
    }

    fn day(&self, day: Date) -> Option<String> {
        let daily = &self.forecast.daily;
        let index = daily.time.iter().position(|&other| other == day)?;
        let facts = [
            sky(at(&daily.weather_code, index)),
            self.degrees("high ", at(&daily.temperature_2m_max, index)),
            self.degrees("low ", at(&daily.temperature_2m_min, index)),
            chance(at(&daily.precipitation_probability_max, index)),
            self.wind("wind up to", at(&daily.wind_speed_10m_max, index)),
        ];
        Some(line(&When { day, time: None }.in_words(self.now.date()), facts))
    }

    fn degrees(&self, label: &str, value: Option<f64>) -> Option<String> {
        let unit = if self.units.fahrenheit { "°F" } else { "°C" };
        Some(format!("{label}{}{unit}", whole(value?)))
    }

    fn wind(&self, label: &str, value: Option<f64>) -> Option<String> {
        let unit = if self.units.mph { "mph" } else { "km/h" };
        Some(format!("{label} {} {unit}", whole(value?)))
    }
}

fn sky(code: Option<u8>) -> Option<String> {
    code.and_then(conditions).map(String::from)
}

fn chance(percent: Option<f64>) -> Option<String> {
    Some(format!("{}% chance of precipitation", whole(percent?)))
}

/// An integer, since a rounded float can be minus zero.
fn whole(value: f64) -> i32 {
    value.round() as i32
}

fn at<T: Copy>(values: &[Option<T>], index: usize) -> Option<T> {
    *values.get(index)?
}

fn line(label: &str, facts: impl IntoIterator<Item = Option<String>>) -> String {
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join(", ");
    format!("{label}: {}", if facts.is_empty() { "not known" } else { &facts })
}
