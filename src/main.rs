//! The `hpledger` command.

// A chronicle is made of millions of short strings, on which the system's allocator spends a quarter of the time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    hpledger::run_command_line()
}
