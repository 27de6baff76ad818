//! The household's personas, checked against what only the whole program knows.

use skippy_brain::{Persona, Personas};
use skippy_protocol::{Error, ErrorCode, Result};
use skippy_tools::{Toolbox, World, mcp};

use crate::{Home, settings::voices};

pub(crate) fn load(home: &Home, toolbox: &Toolbox) -> Result<Personas> {
    let folder = home.file("personas");
    let personas = Personas::load(&folder)?;
    for persona in personas.all() {
        check(persona, toolbox).map_err(|cause| {
            let file = folder.join(format!("{}.toml", persona.id));
            Error::new(cause.code, format!("{} has a mistake. {cause}", file.display()))
        })?;
    }
    Ok(personas)
}

fn check(persona: &Persona, toolbox: &Toolbox) -> Result<()> {
    if let Some(voice) = &persona.voice {
        voices::local_model(voice)?;
    }
    let names: Vec<_> =
        toolbox.0.iter().map(|tool| tool.name.as_str()).chain(World::LOOK_UPS).collect();
    let is_known = |name: &str| names.contains(&name) || name.contains(mcp::JOINT);
    let Some(unknown) = persona.tools.iter().flatten().find(|name| !is_known(name)) else {
        return Ok(());
    };
    let choices = names.join(", ");
    let message = format!("There is no tool called {unknown:?}. Choose from: {choices}.");
    Err(Error::new(ErrorCode::Invalid, message))
}
