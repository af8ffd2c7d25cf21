//! The `hpledger` command.

fn main() -> std::process::ExitCode {
    hpledger::run_command_line()
}
