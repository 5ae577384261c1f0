//! The `zeddy` command.

fn main() -> std::process::ExitCode {
    zeddy::cli::main()
}
