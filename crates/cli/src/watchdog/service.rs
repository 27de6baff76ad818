//! Puts the watchdog in the care of launchd or systemd, for this account.

use std::{
    env, fs,
    path::{self, PathBuf},
};

use skippy_doors::Home;
use skippy_protocol::{Error, ErrorCode, Result};
use tokio::process::Command;

use super::{Options, own_program};
use crate::console;

const NAME: &str = "skippy-watchdog";
const ON_MACOS: bool = cfg!(target_os = "macos");
/// No key is among them, as the file is no place for one.
const KEPT: [&str; 4] = ["PATH", "SKIPPY_MODELS", "SKIPPY_MODEL_URL", "SKIPPY_MODEL"];

pub(super) async fn install(home: &Home, Options { listen, every }: &Options) -> Result<()> {
    let file = file()?;
    let failed = |cause| Error::io(format_args!("write {}", file.display()), &cause);
    let folder = path::absolute(home.folder()).map_err(failed)?;
    let kept = KEPT.iter().filter_map(|name| Some(format!("{name}={}", env::var(name).ok()?)));
    let mut command = vec!["/usr/bin/env".into(), format!("SKIPPY_HOME={}", folder.display())];
    command.extend(kept.chain([own_program()?.display().to_string()]));
    command.extend(
        ["watchdog", "run", "--listen", listen, "--every", &every.to_string()].map(String::from),
    );

    let text = if ON_MACOS { launchd(&command) } else { systemd(&command) };
    fs::create_dir_all(file.parent().unwrap_or(&file))
        .and_then(|()| fs::write(&file, text))
        .map_err(failed)?;
    if ON_MACOS {
        let _ = manage(&["remove", NAME]).await;
        manage(&["load", "-w", &file.to_string_lossy()]).await?;
    } else {
        manage(&["--user", "enable", NAME]).await?;
        manage(&["--user", "restart", NAME]).await?;
    }
    console::print(format_args!(
        "The watchdog is running. Its settings are in {}.\n",
        file.display()
    ))
}

pub(super) async fn remove() -> Result<()> {
    manage(if ON_MACOS { &["remove", NAME] } else { &["--user", "disable", "--now", NAME] })
        .await?;
    fs::remove_file(file()?).map_err(|cause| Error::io("remove the watchdog's file", &cause))
}

fn file() -> Result<PathBuf> {
    let within = if ON_MACOS {
        format!("Library/LaunchAgents/{NAME}.plist")
    } else {
        format!(".config/systemd/user/{NAME}.service")
    };
    let home = env::home_dir()
        .ok_or_else(|| Error::new(ErrorCode::NotFound, "This account has no home folder."))?;
    Ok(home.join(within))
}

async fn manage(arguments: &[&str]) -> Result<()> {
    let manager = if ON_MACOS { "launchctl" } else { "systemctl" };
    let why = match Command::new(manager).args(arguments).output().await {
        Ok(output) if output.status.success() => return Ok(()),
        Ok(output) => String::from_utf8_lossy(&output.stderr).trim().to_owned(),
        Err(cause) => cause.to_string(),
    };
    let message = format!(
        "{manager} failed ({why}). Without it, keep `skippy watchdog run` running some other way."
    );
    Err(Error::new(ErrorCode::ServiceFailed, message))
}

fn systemd(command: &[String]) -> String {
    // It reads quotes and backslashes as JSON does, and expands the other two marks.
    let word =
        |word: &String| serde_json::json!(word).to_string().replace('%', "%%").replace('$', "$$");
    let command = command.iter().map(word).collect::<Vec<_>>().join(" ");
    format!(
        "[Unit]\nDescription=Skippy, and his watchdog\n\n[Service]\nExecStart={command}\nRestart=always\n\
         RestartSec=1min\n\n[Install]\nWantedBy=default.target\n"
    )
}

fn launchd(command: &[String]) -> String {
    let word = |word: &String| {
        format!(
            "<string>{}</string>",
            word.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
        )
    };
    let command: String = command.iter().map(word).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\"><dict>\n\
         <key>Label</key><string>{NAME}</string>\n<key>ProgramArguments</key><array>{command}</array>\n\
         <key>KeepAlive</key><true/>\n<key>ThrottleInterval</key><integer>60</integer>\n</dict></plist>\n"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_stays_one_word_in_either_file() {
        let command = ["env".into(), "A=/my \"100%\" <$x> & co\nRestart=no".into()];
        assert!(
            systemd(&command)
                .contains(r#"ExecStart="env" "A=/my \"100%%\" <$$x> & co\nRestart=no""#)
        );
        assert!(launchd(&command).contains("<string>A=/my \"100%\" &lt;$x&gt; &amp; co"));
    }
}
