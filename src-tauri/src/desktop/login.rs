//! Starting at login. The system keeps the choice, so its own settings can change it too.

use std::{env, error::Error as Cause};

use auto_launch::AutoLaunchBuilder;
use skippy_protocol::{Error, ErrorCode, Result};

use super::{HIDDEN, JOIN, has_flag};

/// Changes it if asked to, and says how it stands.
#[tauri::command]
pub async fn starts_at_login(wanted: Option<bool>) -> Result<bool> {
    change(wanted).map_err(|cause| {
        let message = format!("The system would not say or change what starts at login: {cause}.");
        Error::new(ErrorCode::Internal, message)
    })
}

fn change(wanted: Option<bool>) -> Result<bool, Box<dyn Cause>> {
    let program = env::current_exe()?.display().to_string();
    // On Linux it is part of a command line.
    let program = if cfg!(target_os = "linux") { format!("\"{program}\"") } else { program };
    let flags: &[&str] = if has_flag(JOIN) { &[HIDDEN, JOIN] } else { &[HIDDEN] };
    let entry = AutoLaunchBuilder::new()
        .set_app_name("Skippy")
        .set_app_path(&program)
        .set_args(flags)
        .build()?;
    match wanted {
        Some(true) => entry.enable()?,
        Some(false) => entry.disable()?,
        None => {}
    }
    Ok(entry.is_enabled()?)
}
