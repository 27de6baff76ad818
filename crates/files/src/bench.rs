//! A private folder that holds one file, and the programs that are run on it there.

use std::{
    env,
    ffi::{OsStr, OsString},
    fs::File,
    io,
    path::PathBuf,
    process::Stdio,
    time::Duration,
};

use skippy_protocol::{Error, ErrorCode, Result};
use tempfile::TempDir;
use tokio::{
    fs,
    process::Command,
    time::{Instant, timeout_at},
};

use crate::{helper, unreadable};

/// The file's name in the folder. Its own name reaches no program.
pub(crate) const INPUT: &str = "input";

const FOR_A_PROGRAM: Duration = Duration::from_secs(60);
const FOR_A_FILE: Duration = Duration::from_secs(600);
/// 4 GB of memory where the system can limit it, 200 MB for each file written, and no core dump.
/// The limit on processor time ends a program that has outlived Skippy.
const CONFINED: &str =
    r#"ulimit -v 4000000 2>/dev/null; ulimit -f 400000; ulimit -c 0; ulimit -t 300; exec "$@""#;
const NO_SUCH_PROGRAM: i32 = 127;

#[derive(Clone, Copy)]
pub(crate) struct Program {
    pub name: &'static str,
    /// What to install if it is missing.
    pub package: &'static str,
}

impl Program {
    pub fn is_installed(self) -> bool {
        env::split_paths(&search_path()).any(|folder| folder.join(self.name).is_file())
    }
}

/// Explains why a program refused the file, given what it complained of.
type Refusal = fn(String) -> Error;

pub(crate) struct Bench {
    folder: TempDir,
    deadline: Instant,
}

impl Bench {
    pub async fn with(bytes: &[u8]) -> Result<Self> {
        let mut folder = tempfile::Builder::new();
        let private = std::os::unix::fs::PermissionsExt::from_mode(0o700);
        let folder = folder.permissions(private).tempdir().map_err(no_room)?;
        fs::write(folder.path().join(INPUT), bytes).await.map_err(no_room)?;
        Ok(Self { folder, deadline: Instant::now() + FOR_A_FILE })
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.folder.path().join(file)
    }

    pub fn has(&self, file: &str) -> bool {
        self.path(file).exists()
    }

    pub async fn read(&self, file: &str) -> Result<Vec<u8>> {
        fs::read(self.path(file)).await.map_err(no_room)
    }

    /// Gives what the program printed.
    pub async fn run(
        &self,
        program: Program,
        arguments: &[&str],
        refusal: Refusal,
    ) -> Result<String> {
        self.run_at(program.name.as_ref(), program, arguments, refusal).await
    }

    pub async fn run_helper(&self, job: &str, file: &str) -> Result<String> {
        let program = Program { name: helper::NAME, package: "Skippy again" };
        let own = env::current_exe().and_then(|path| path.canonicalize());
        let own = own.map_err(|cause| Error::io("find its own program", &cause))?;
        let path = own.with_file_name(program.name);
        self.run_at(path.as_ref(), program, &[job, file], unreadable).await
    }

    async fn run_at(
        &self,
        path: &OsStr,
        program: Program,
        arguments: &[&str],
        refusal: Refusal,
    ) -> Result<String> {
        let [printed, complaint] = ["printed", "complaint"];
        let mut child = Command::new("/bin/sh")
            .args(["-c", CONFINED, "sh"])
            .arg(path)
            .args(arguments)
            .current_dir(&self.folder)
            // Tesseract's threads spin, and are slower than one alone.
            .env("OMP_THREAD_LIMIT", "1")
            .env("PATH", search_path())
            .stdin(Stdio::null())
            .stdout(File::create(self.path(printed)).map_err(no_room)?)
            .stderr(File::create(self.path(complaint)).map_err(no_room)?)
            .kill_on_drop(true)
            .spawn()
            .map_err(|cause| Error::io(format_args!("start {}", program.name), &cause))?;
        let deadline = self.deadline.min(Instant::now() + FOR_A_PROGRAM);
        let Ok(status) = timeout_at(deadline, child.wait()).await else {
            return Err(unreadable("Reading it took too long. Send it in parts."));
        };
        let text = async |file| {
            let bytes = self.read(file).await?;
            Ok::<_, Error>(String::from_utf8_lossy(&bytes).into_owned())
        };
        match status.ok().and_then(|status| status.code()) {
            Some(0) => text(printed).await,
            Some(NO_SUCH_PROGRAM) => {
                let Program { name, package } = program;
                let message = format!("That needs {name}, which is missing. Install {package}.");
                Err(Error::new(ErrorCode::NotFound, message))
            }
            Some(helper::PANICKED) | None => {
                Err(unreadable("It is damaged or too complex, and its reader gave out."))
            }
            Some(_) => Err(refusal(text(complaint).await?.trim().into())),
        }
    }
}

/// An app that is opened from a Mac's Dock is not told of Homebrew's folders.
fn search_path() -> OsString {
    let mut path = env::var_os("PATH").unwrap_or_else(|| "/usr/bin:/bin".into());
    if cfg!(target_os = "macos") {
        path.push(":/opt/homebrew/bin:/usr/local/bin");
    }
    path
}

fn no_room(cause: io::Error) -> Error {
    Error::io("work on a copy of it", &cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHELL: Program = Program { name: "sh", package: "a shell" };

    async fn failure(bench: &Bench, program: Program, script: &str) -> String {
        bench.run(program, &["-c", script], unreadable).await.err().unwrap().message
    }

    #[tokio::test]
    async fn a_reader_that_crashes_hangs_or_is_missing_is_only_an_error() {
        let mut bench = Bench::with(b"words").await.unwrap();
        assert!(failure(&bench, SHELL, "kill -KILL $$").await.contains("gave out"));
        let missing = Program { name: "./absent", package: "the absent one" };
        assert!(failure(&bench, missing, "").await.ends_with("Install the absent one."));
        let printed = bench.run(SHELL, &["-c", "cat input"], unreadable).await;
        assert_eq!(printed.unwrap(), "words");

        bench.deadline = Instant::now();
        assert!(failure(&bench, SHELL, "exec sleep 600").await.contains("too long"));
    }
}
