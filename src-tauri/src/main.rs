fn main() -> std::process::ExitCode {
    skippy_shell::run()
}
