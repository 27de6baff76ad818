//! The settings in force, and changing them while Skippy runs.

use std::{path::Path, sync::Arc};

use skippy_brain::Tiers;
use skippy_llm::{OpenAi, Provider};
use skippy_models::{Cache, DEFAULT_VOICE};
use skippy_protocol::{
    Error, ErrorCode, Result,
    app::{Notice, Settings, SettingsChange, SettingsView, Thinker, TierChoices, Workplace},
};
use skippy_store::Person;

use crate::{
    household::{Household, WARM},
    settings::{
        self,
        secrets::{Environment, Secrets, servers},
        voices::{self, CEDAR},
    },
    thinkers::{Source, no_anthropic_key, sources},
};

type Providers = Vec<(Source, Arc<dyn Provider>)>;

#[derive(Clone)]
pub(crate) struct Setup {
    pub settings: Settings,
    pub secrets: Secrets,
    pub sources: [Source; 3],
    pub tiers: Tiers,
}

impl Setup {
    /// It keeps any provider of `before` that still serves, so the built-in model stays loaded.
    pub fn new(
        settings: Settings,
        secrets: Secrets,
        before: Option<&Self>,
        cache: &Cache,
        warm_folder: &Path,
    ) -> Result<Self> {
        let sources = sources(&settings, &secrets, &Environment::read());
        let mut made = before.map(Self::providers).unwrap_or_default();
        let [everyday, deep, super_deep] = sources.clone().map(|source| -> Result<_> {
            if let Some((_, provider)) = made.iter().find(|(other, _)| *other == source) {
                return Ok(provider.clone());
            }
            let provider = source.provider(cache, warm_folder)?;
            made.push((source, provider.clone()));
            Ok(provider)
        });
        let tiers = Tiers {
            everyday: everyday?,
            deep: deep?,
            super_deep: super_deep?,
            daily_cap: settings.daily_cap,
            assess: settings.assess,
        };
        Ok(Self { settings, secrets, sources, tiers })
    }

    fn providers(&self) -> Providers {
        let Tiers { everyday, deep, super_deep, .. } = self.tiers.clone();
        self.sources.clone().into_iter().zip([everyday, deep, super_deep]).collect()
    }
}

impl Household {
    pub async fn settings(&self) -> Settings {
        self.setup.lock().await.settings.clone()
    }

    pub async fn settings_for(&self, person: &Person) -> Result<SettingsView> {
        let Setup { settings, secrets, sources, .. } = self.setup.lock().await.clone();
        let environment = Environment::read();
        let [everyday, deep, super_deep] = sources.map(|source| Some(source.shown()));
        let urls = servers(&settings.tiers).map(|server| server.url.clone());
        let mut view = SettingsView {
            can_change: person.owner,
            in_use: TierChoices { everyday, deep, super_deep },
            has_anthropic_key: secrets.for_anthropic(&environment).is_some(),
            has_openai_key: secrets.for_openai(&environment).key.is_some(),
            default_voice: voices::default(&secrets, &environment).into(),
            local_voice: DEFAULT_VOICE.into(),
            servers_with_keys: urls.filter(|url| secrets.stored_for(url).is_some()).collect(),
            server_from_environment: environment.server_url().map(str::to_owned),
            spent_today: self.mind.spent_today().await?,
            settings,
        };
        if !person.owner {
            hide_addresses(&mut view);
        }
        Ok(view)
    }

    pub async fn change_settings(&self, change: SettingsChange) -> Result<()> {
        let mut setup = self.setup.lock().await;
        let environment = Environment::read();
        let secrets = setup.secrets.after(&change, &environment)?;
        let settings = settings::tidied(change.settings)?;
        if settings.tiers != setup.settings.tiers || secrets != setup.secrets {
            check_tiers(&settings.tiers, &secrets, &environment)?;
        }
        settings::workplace::check_folders(
            &settings.workplace,
            &setup.settings.workplace,
            &self.home,
        )?;
        if secrets.for_openai(&environment).key.is_none() {
            check_keyless(&setup.settings, &settings)?;
        }
        let next = Setup::new(settings, secrets, Some(&setup), &self.cache, &self.home.file(WARM))?;

        if next.secrets != setup.secrets {
            next.secrets.save(&self.home)?;
        }
        settings::save(&self.home, &next.settings)?;
        self.mind.set_tiers(next.tiers.clone());
        self.weather.set_place(next.settings.place.clone());
        self.mind.world().set_workplace(next.settings.workplace.clone());
        if next.settings.follow_through.mode < setup.settings.follow_through.mode {
            self.store.recall_nudges().await?;
        }
        self.mind.set_follow_through(next.settings.follow_through.clone());
        if next.settings.follow_through != setup.settings.follow_through
            || next.sources != setup.sources
        {
            self.book_daily_jobs().await;
        }
        *setup = next;
        self.announce(None, Notice::SettingsChanged);
        Ok(())
    }
}

/// A choice that the environment overrides today must still work tomorrow.
fn check_tiers(tiers: &TierChoices, secrets: &Secrets, environment: &Environment) -> Result<()> {
    for choice in [&tiers.everyday, &tiers.deep, &tiers.super_deep].into_iter().flatten() {
        match choice {
            Thinker::Server(server) => drop(OpenAi::new(server, secrets.stored_for(&server.url))?),
            Thinker::Anthropic { .. } if secrets.for_anthropic(environment).is_none() => {
                return Err(Error::new(ErrorCode::Invalid, no_anthropic_key().message));
            }
            Thinker::Anthropic { .. } | Thinker::BuiltIn => {}
        }
    }
    Ok(())
}

/// Hosted speech cannot be turned on without a key. If it was on already, it falls back.
fn check_keyless(before: &Settings, after: &Settings) -> Result<()> {
    let is_cedar = |settings: &Settings| settings.voice.as_deref() == Some(CEDAR);
    if is_cedar(after) && !is_cedar(before) || after.hosted_hearing && !before.hosted_hearing {
        let message = "Cedar and hosted hearing need an OpenAI key. Give one in Settings, or set OPENAI_API_KEY.";
        return Err(Error::new(ErrorCode::Invalid, message));
    }
    Ok(())
}

/// Some services take a key in their address, and a folder's name may be private.
fn hide_addresses(view: &mut SettingsView) {
    view.servers_with_keys.clear();
    view.server_from_environment = None;
    view.settings.workplace = Workplace::default();
    for tiers in [&mut view.settings.tiers, &mut view.in_use] {
        for tier in [&mut tiers.everyday, &mut tiers.deep, &mut tiers.super_deep] {
            if let Some(Thinker::Server(server)) = tier {
                server.url.clear();
            }
        }
    }
}
