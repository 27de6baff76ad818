//! The child process that parses people's files.

fn main() -> std::process::ExitCode {
    skippy_files::helper::run()
}
