//! Whom a person talks to. Each persona is one TOML file, whose name is its id.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use serde::Deserialize;
use skippy_protocol::{Error, ErrorCode, Result};
use skippy_store::{Person, Scope, limits};

const SKIPPY: &str = include_str!("../../../assets/personas/skippy.toml");
const WORK: &str = include_str!("../../../assets/personas/work.toml");
/// In characters. The manner is part of every request, and a small model holds little.
const LONGEST_MANNER: usize = 2000;

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Persona {
    #[serde(skip)]
    pub id: String,
    pub name: String,
    /// The id of a voice. None takes the one in Settings.
    pub voice: Option<String>,
    /// The opening of the system prompt: who he is, and how he sounds.
    pub manner: String,
    /// None offers every tool.
    pub tools: Option<Vec<String>>,
    pub memory: Scope,
}

impl Persona {
    pub fn offers(&self, tool: &str) -> bool {
        self.tools.as_ref().is_none_or(|tools| tools.iter().any(|offered| offered == tool))
    }

    fn parse(id: &str, text: &str) -> Result<Arc<Self>> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let persona: Self = toml::from_str(&text).map_err(|cause| {
            let before = cause.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            let line = before.matches('\n').count() + 1;
            Error::new(ErrorCode::Invalid, format!("Line {line}: {}.", cause.message()))
        })?;
        limits::check("name", &persona.name, limits::NAME)?;
        limits::check("manner", &persona.manner, LONGEST_MANNER)?;
        Ok(Arc::new(Self { id: id.into(), manner: persona.manner.trim().into(), ..persona }))
    }
}

#[derive(Clone, Debug)]
pub struct Personas {
    by_id: BTreeMap<String, Arc<Persona>>,
    /// For a person whose persona's file has gone.
    usual: Arc<Persona>,
}

impl Personas {
    /// The shipped ones and those in `folder`, which replace any of the same id. It need not exist.
    pub fn load(folder: &Path) -> Result<Self> {
        let mut personas =
            Self { by_id: BTreeMap::new(), usual: Persona::parse("skippy", SKIPPY)? };
        personas.insert(personas.usual.clone());
        personas.insert(Persona::parse("work", WORK)?);

        let unreadable = |cause| Error::io(format_args!("read {}", folder.display()), &cause);
        let files = match fs::read_dir(folder) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(personas),
            files => files.map_err(unreadable)?,
        };
        for file in files {
            let file = file.map_err(unreadable)?;
            let name = file.file_name().to_string_lossy().to_lowercase();
            // Editors and macOS leave hidden files beside the real ones.
            if let Some(id) = name.strip_suffix(".toml").filter(|_| !name.starts_with('.')) {
                personas.insert(read(id, &file.path())?);
            }
        }
        Ok(personas)
    }

    pub fn of(&self, person: &Person) -> Arc<Persona> {
        self.by_id.get(&person.persona).unwrap_or(&self.usual).clone()
    }

    pub fn all(&self) -> impl Iterator<Item = &Persona> {
        self.by_id.values().map(Arc::as_ref)
    }

    /// Finds one by its id, in any case.
    pub fn find(&self, id: &str) -> Result<&Persona> {
        self.by_id.get(&id.trim().to_lowercase()).map(Arc::as_ref).ok_or_else(|| {
            let choices = self.by_id.keys().cloned().collect::<Vec<_>>().join(", ");
            let message = format!("There is no such persona. Choose one of: {choices}.");
            Error::new(ErrorCode::Invalid, message)
        })
    }

    fn insert(&mut self, persona: Arc<Persona>) {
        if persona.id == self.usual.id {
            self.usual = persona.clone();
        }
        self.by_id.insert(persona.id.clone(), persona);
    }
}

fn read(id: &str, path: &Path) -> Result<Arc<Persona>> {
    let mistake = |cause: &dyn Display| {
        Error::new(ErrorCode::Invalid, format!("{} has a mistake. {cause}", path.display()))
    };
    match fs::read_to_string(path) {
        Ok(text) => Persona::parse(id, &text).map_err(|cause| mistake(&cause)),
        Err(cause) if cause.kind() == io::ErrorKind::InvalidData => {
            Err(mistake(&"It is not UTF-8. Save it again as UTF-8."))
        }
        Err(cause) => Err(Error::io(format_args!("read {}", path.display()), &cause)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COACH: &str = "name = \"Coach\"\nmanner = \"\"\"\nBe brisk.\nBe kind.\n\"\"\"\n\
                         tools = [\"add_todo\"]\nmemory = \"work\"\n";

    fn load(files: &[(&str, &[u8])]) -> Result<Personas> {
        let folder = tempfile::tempdir().unwrap();
        for (name, contents) in files {
            fs::write(folder.path().join(name), contents).unwrap();
        }
        Personas::load(folder.path())
    }

    #[test]
    fn the_work_persona_has_no_personal_memory() {
        let personas = Personas::load(Path::new("no such folder")).unwrap();
        let scopes: Vec<_> = personas.all().map(|persona| (&*persona.id, persona.memory)).collect();
        assert_eq!(scopes, [("skippy", Scope::Personal), ("work", Scope::Work)]);
        assert!(personas.find("Skippy").unwrap().offers("anything"));
    }

    #[test]
    fn a_file_from_any_editor_gives_the_same_persona() {
        let windows = format!("\u{feff}{}", COACH.replace('\n', "\r\n"));
        let clean = load(&[("coach.toml", COACH.as_bytes())]).unwrap();
        let litter =
            [("Coach.TOML", windows.as_bytes()), ("._Coach.TOML", b"\xff"), ("a.txt", b"")];
        let coach = clean.find("coach").unwrap();
        assert_eq!(load(&litter).unwrap().find("coach").unwrap(), coach);
        assert_eq!(coach.manner, "Be brisk.\nBe kind.");
        assert!(coach.offers("add_todo") && !coach.offers("recall"));
    }

    #[test]
    fn a_households_file_replaces_a_shipped_one() {
        let personas = load(&[("skippy.toml", COACH.as_bytes())]).unwrap();
        assert_eq!((&*personas.usual.name, personas.all().count()), ("Coach", 2));
    }

    #[test]
    fn a_mistake_is_named() {
        for (contents, cause) in [
            (COACH.replace("tools", "tols").into_bytes(), "Line 6"),
            (COACH.replace("\"work\"", "\"test\"").into_bytes(), "personal"),
            (COACH.replace("memory = \"work\"", "").into_bytes(), "memory"),
            (COACH.replace("Coach", " ").into_bytes(), "name is empty"),
            (b"\xff\xfen\0".to_vec(), "UTF-8"),
        ] {
            let message = load(&[("coach.toml", &contents)]).unwrap_err().message;
            assert!(message.contains("coach.toml") && message.contains(cause), "{message}");
        }
    }
}
