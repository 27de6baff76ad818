//! Places and forecasts from Open-Meteo, which needs no key.

use std::env;
use std::time::Duration;

use jiff::civil::{Date, DateTime};
use reqwest::{Client, Url, redirect};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use skippy_protocol::{Error, ErrorCode, Result};

use crate::address::is_local;

/// A forecast is about 20 kB.
const BODY_LIMIT: usize = 1 << 20;

#[derive(Clone, Debug)]
pub struct OpenMeteo {
    /// The base URL of `/v1/search`.
    pub geocoding_url: String,
    /// The base URL of `/v1/forecast`.
    pub forecast_url: String,
    /// For each request, from start to end.
    pub patience: Duration,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Place {
    pub name: String,
    #[serde(rename = "admin1")]
    pub region: Option<String>,
    pub country: Option<String>,
    country_code: Option<String>,
    latitude: f64,
    longitude: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Units {
    pub fahrenheit: bool,
    pub mph: bool,
}

/// Its days and hours are on the place's own clock. Far ahead, any value may be missing.
#[derive(Clone, Debug, Deserialize)]
pub struct Forecast {
    pub utc_offset_seconds: i32,
    pub current: Current,
    pub hourly: Hours,
    pub daily: Days,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Current {
    pub weather_code: Option<u8>,
    pub temperature_2m: Option<f64>,
    pub apparent_temperature: Option<f64>,
    pub wind_speed_10m: Option<f64>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Hours {
    pub time: Vec<DateTime>,
    pub weather_code: Vec<Option<u8>>,
    pub temperature_2m: Vec<Option<f64>>,
    pub precipitation_probability: Vec<Option<f64>>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Days {
    pub time: Vec<Date>,
    pub weather_code: Vec<Option<u8>>,
    pub temperature_2m_max: Vec<Option<f64>>,
    pub temperature_2m_min: Vec<Option<f64>>,
    pub precipitation_probability_max: Vec<Option<f64>>,
    pub wind_speed_10m_max: Vec<Option<f64>>,
}

impl OpenMeteo {
    pub fn from_environment() -> Self {
        let set = |name| env::var(name).ok().filter(|url| !url.trim().is_empty());
        let both = set("SKIPPY_WEATHER_URL");
        Self {
            geocoding_url: set("SKIPPY_GEOCODING_URL")
                .or(both.clone())
                .unwrap_or("https://geocoding-api.open-meteo.com".into()),
            forecast_url: both.unwrap_or("https://api.open-meteo.com".into()),
            patience: Duration::from_secs(6),
        }
    }

    /// The best match. A region or a country may follow a comma.
    pub async fn place(&self, name: &str) -> Result<Option<Place>> {
        #[derive(Deserialize)]
        struct Found {
            #[serde(default)]
            results: Vec<Place>,
        }
        let query = [("name", name), ("count", "1"), ("language", "en")];
        let found: Found = self.get(&self.geocoding_url, "search", &query).await?;
        Ok(found.results.into_iter().next())
    }

    pub async fn forecast(&self, place: &Place, units: Units) -> Result<Forecast> {
        let (latitude, longitude) = (place.latitude.to_string(), place.longitude.to_string());
        let daily = "weather_code,temperature_2m_max,temperature_2m_min,\
                     precipitation_probability_max,wind_speed_10m_max";
        let query = [
            ("latitude", latitude.as_str()),
            ("longitude", longitude.as_str()),
            ("current", "weather_code,temperature_2m,apparent_temperature,wind_speed_10m"),
            ("hourly", "weather_code,temperature_2m,precipitation_probability"),
            ("daily", daily),
            ("temperature_unit", if units.fahrenheit { "fahrenheit" } else { "celsius" }),
            ("wind_speed_unit", if units.mph { "mph" } else { "kmh" }),
            ("timezone", "auto"),
            ("forecast_days", "16"),
        ];
        self.get(&self.forecast_url, "forecast", &query).await
    }

    async fn get<T: DeserializeOwned>(
        &self,
        base: &str,
        route: &str,
        query: &[(&str, &str)],
    ) -> Result<T> {
        let url = Url::parse(&format!("{}/v1/{route}", base.trim().trim_end_matches('/')))
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or_else(|| {
                failed("has no usable address. Correct SKIPPY_WEATHER_URL or SKIPPY_GEOCODING_URL.")
            })?;
        let request = client(&url)?.get(url).query(query).timeout(self.patience);
        let mut response = request.send().await.map_err(unreached)?;
        let status = response.status();
        if !status.is_success() {
            return Err(failed(&format!("answered {status}. Try again later.")));
        }
        let foreign = || failed("sent an answer that Skippy cannot read. Try again later.");
        let mut body = Vec::new();
        while let Some(bytes) = response.chunk().await.map_err(unreached)? {
            body.extend_from_slice(&bytes);
            if body.len() > BODY_LIMIT {
                return Err(foreign());
            }
        }
        serde_json::from_slice(&body).map_err(|_| foreign())
    }
}

impl Place {
    /// What people who live there use.
    pub fn units(&self) -> Units {
        let among =
            |codes: &[&str]| codes.contains(&self.country_code.as_deref().unwrap_or_default());
        let fahrenheit =
            among(&["US", "AS", "GU", "MP", "PR", "VI", "BS", "BZ", "FM", "KY", "LR", "MH", "PW"]);
        Units { fahrenheit, mph: fahrenheit || among(&["GB", "GG", "IM", "JE"]) }
    }
}

/// A WMO weather code in words.
pub fn conditions(code: u8) -> Option<&'static str> {
    Some(match code {
        0 => "clear",
        1 => "mostly clear",
        2 => "partly cloudy",
        3 => "overcast",
        45 | 48 => "fog",
        51 | 53 | 55 => "drizzle",
        56 | 57 => "freezing drizzle",
        61 => "light rain",
        63 => "rain",
        65 => "heavy rain",
        66 | 67 => "freezing rain",
        71 | 77 => "light snow",
        73 => "snow",
        75 => "heavy snow",
        80 | 81 => "showers",
        82 => "violent showers",
        85 | 86 => "snow showers",
        95 => "thunderstorms",
        96 | 99 => "thunderstorms with hail",
        _ => return None,
    })
}

fn client(url: &Url) -> Result<Client> {
    // A redirect would tell a stranger where the household lives.
    let mut client = Client::builder().redirect(redirect::Policy::none());
    if is_local(url) {
        client = client.no_proxy();
    }
    client.build().map_err(|cause| {
        failed(&format!("needs HTTPS ({cause}). Install the system's CA certificates."))
    })
}

fn unreached(cause: reqwest::Error) -> Error {
    failed(if cause.is_timeout() {
        "took too long to answer. Try again later."
    } else {
        "could not be reached. Check the internet connection."
    })
}

fn failed(how: &str) -> Error {
    Error::new(ErrorCode::ServiceFailed, format!("The weather service {how}"))
}
