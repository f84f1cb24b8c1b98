//! The command line, for the built-in games or for your own: arguments, streams, signals and printing. Every answer
//! comes from [`grundy_catalog`].
//!
//! ```no_run
//! # struct Takeaway;
//! # impl grundy::ImpartialGame for Takeaway {
//! #     type Position = u32;
//! #     type Move = u32;
//! #     fn moves(&self, &heap: &u32) -> impl Iterator<Item = u32> { 1..=heap.min(3) }
//! #     fn play(&self, &heap: &u32, take: u32) -> impl IntoIterator<Item = u32> { [heap - take] }
//! # }
//! fn main() -> std::process::ExitCode {
//!     grundy_cli::run(grundy_cli::Catalog::new().impartial("takeaway", Takeaway))
//! }
//! ```
//!
//! With `default-features = false`, the built-in games are not compiled. With them, begin at `Catalog::builtin()`.

mod args;
mod commands;
mod exit;
mod render;
mod signals;
mod watch;

use std::{
    io::{BufWriter, Write},
    process::ExitCode,
};

use args::Command;
use exit::{Exit, Status};
pub use grundy_catalog::{Catalog, Entry, Rules};

/// Does what the process's arguments ask, with these games, and returns its exit status.
pub fn run(catalog: Catalog) -> ExitCode {
    let command = args::from_environment(&catalog);
    let mut out = BufWriter::with_capacity(64 << 10, std::io::stdout().lock());
    let result = grundy::attempt(|| dispatch(command, &catalog, &mut out));
    // The answers so far go out before the reason that there are no more.
    let flushed = out.flush().map_err(Exit::from);
    result.and_then(|status| flushed.map(|()| status)).unwrap_or_else(|exit| exit.report()).into()
}

fn dispatch(command: Command, catalog: &Catalog, out: &mut dyn Write) -> Result<Status, Exit> {
    match command {
        #[cfg(feature = "builtin")]
        Command::Judge(args) => commands::judge(&args, out),
        Command::Solve(args) => commands::solve(&args, catalog, out),
        Command::Sequence(args) => commands::sequence(&args, catalog, out),
        #[cfg(feature = "builtin")]
        Command::Table(args) => commands::table(&args, catalog, out),
        Command::Compare(args) => commands::compare(&args, catalog, out),
        Command::Verify(args) => commands::verify(&args, catalog, out),
        Command::Prove(args) => commands::prove(&args, catalog, out),
        Command::Check(args) => commands::check(&args, catalog, out),
        Command::Play(args) => commands::play(&args, catalog, out),
        Command::Games { json } => commands::games(json, catalog, out),
        Command::Completions { shell } => commands::completions(shell, catalog, out),
    }
}
