//! Starts somebody else's program so that it holds none of Skippy's keys and cannot outlive him.

use std::{
    env,
    ffi::OsString,
    io,
    path::{Path, PathBuf},
    process::Stdio,
};

use tokio::process::{Child, Command};

/// What a program needs in order to find its own files and to speak the owner's language.
const PASSED_ON: [&str; 8] = ["HOME", "LANG", "LC_ALL", "LOGNAME", "SHELL", "TMPDIR", "TZ", "USER"];
/// An app that is opened from the Dock, or by a service manager, is not told of these.
const USUAL_FOLDERS: [&str; 2] = ["/opt/homebrew/bin", "/usr/local/bin"];

/// A process group. Its leader only waits on a pipe that Skippy holds, and then kills the group, so
/// dropping this ends them all, and so does Skippy's death by any cause.
pub struct Group {
    _leader: Child,
}

impl Group {
    /// The program's input and output are piped.
    pub fn start(mut program: Command) -> io::Result<(Self, Child)> {
        let leader = Command::new("/bin/sh")
            .args(["-c", "trap '' HUP INT TERM; read _; kill -s KILL 0"])
            .env_clear()
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let id = leader.id().and_then(|id| id.try_into().ok()).ok_or(io::ErrorKind::NotFound)?;
        let child =
            program.process_group(id).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        Ok((Self { _leader: leader }, child))
    }
}

/// A command with next to nothing of Skippy's environment.
pub fn command(program: &Path) -> Command {
    let mut command = Command::new(program);
    let passed_on = PASSED_ON.iter().filter_map(|name| Some((name, env::var_os(name)?)));
    command.env_clear().envs(passed_on).env("PATH", search_path()).kill_on_drop(true);
    command
}

/// A name is looked for on the path.
pub fn find(program: impl AsRef<Path>) -> Option<PathBuf> {
    let path = search_path();
    env::split_paths(&path)
        .map(|folder| folder.join(&program))
        .find(|it| it.is_absolute() && it.is_file())
}

fn search_path() -> OsString {
    let given = env::var_os("PATH").unwrap_or_else(|| "/usr/bin:/bin".into());
    let own = env::home_dir().map(|home| home.join(".local/bin"));
    let folders = env::split_paths(&given).chain(own).chain(USUAL_FOLDERS.map(PathBuf::from));
    env::join_paths(folders).unwrap_or(given)
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncBufReadExt, BufReader};

    use super::*;

    #[tokio::test]
    async fn a_grandchild_ends_with_its_group_and_saw_none_of_the_environment() {
        let mut shell = command(&find("sh").unwrap());
        shell.args(["-c", "sleep 600 & echo \"[$CARGO_MANIFEST_DIR]\"; wait"]);
        let (group, mut child) = Group::start(shell).unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert_eq!(lines.next_line().await.unwrap().unwrap(), "[]");
        drop(group);
        // The pipe closes only once `sleep` has let go of it too.
        assert_eq!(lines.next_line().await.unwrap(), None);
    }
}
