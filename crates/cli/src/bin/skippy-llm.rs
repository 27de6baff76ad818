//! The child process that runs the built-in language model.

fn main() -> std::process::ExitCode {
    skippy_llama::run()
}
