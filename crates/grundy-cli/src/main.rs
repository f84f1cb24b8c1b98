//! The `grundy` command.

fn main() -> std::process::ExitCode {
    grundy_cli::run(grundy_cli::Catalog::builtin())
}
