//! The `fours` program.

fn main() -> std::process::ExitCode {
    fours::run_program()
}
