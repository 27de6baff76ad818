//! Keeps this machine from sleeping, through the program that its system has for that.

use std::{process::Stdio, time::Duration};

use skippy_protocol::{Error, ErrorCode, Result};
use tokio::{
    process::{Child, Command},
    time::timeout,
};

const INHIBITOR: (&str, &[&str]) = if cfg!(target_os = "macos") {
    ("caffeinate", &["-i"])
} else {
    ("systemd-inhibit", &["--what=sleep:idle", "--who=Skippy", "--why=The household can call"])
};
/// One that is refused ends at once.
const REFUSING: Duration = Duration::from_millis(300);

/// The machine may sleep again once this is dropped.
pub(crate) struct Awake {
    _inhibitor: Child,
}

impl Awake {
    pub async fn hold() -> Result<Self> {
        let (program, arguments) = INHIBITOR;
        let failed = |cause: &str| {
            let message = format!(
                "Skippy cannot keep this machine awake: {program} {cause}. Turn sleep off in the \
                 system's own settings."
            );
            Error::new(ErrorCode::ServiceFailed, message)
        };
        // `cat` ends when its input closes, so the hold cannot outlive Skippy even if he is killed.
        let mut command = Command::new(program);
        command
            .args(arguments)
            .arg("cat")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut inhibitor = command.spawn().map_err(|_| failed("is missing"))?;
        let input = inhibitor.stdin.take();
        if timeout(REFUSING, inhibitor.wait()).await.is_ok() {
            return Err(failed("was refused"));
        }
        inhibitor.stdin = input;
        Ok(Self { _inhibitor: inhibitor })
    }
}
