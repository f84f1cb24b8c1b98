//! Times grundy beside the best other solvers, as whole processes, and checks that their answers agree.

mod blockgame;
mod connect4;
mod heaps;
mod numbergame;
mod process;
mod report;
mod search;
mod table;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Times grundy beside its peers. A peer that is not installed is skipped.
#[derive(Parser)]
struct Args {
    /// What to time [default: all but long and table]
    suites: Vec<Suite>,
    /// Connect Four positions, each the first word of digits on its line, in place of generated ones
    #[arg(long, value_name = "FILE")]
    connect4: Option<PathBuf>,
    /// Act as a baseline on this file
    #[arg(long, hide = true, num_args = 2)]
    baseline: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    /// The judge's problem, beside the textbook method and the best public one
    Blockgame,
    /// NUMBERGAME, beside the usual recurrence
    Numbergame,
    /// Cram and Chomp, beside igsolve
    Search,
    /// Octal games, beside ogsolve
    Heaps,
    /// Connect Four, beside connect-four-ai
    Connect4,
    /// Cram 7x7 and 6x7: a quarter of an hour, and 8 GB
    Long,
    /// The 6x6 table, with and without tiles and threads: 9 GB
    Table,
}

fn main() -> Fallible {
    let Args { mut suites, connect4, baseline } = Args::parse();
    if let [method, file] = &baseline[..] {
        return if method == numbergame::TEXTBOOK {
            numbergame::run_baseline(file)
        } else {
            blockgame::run_baseline(method, file)
        };
    }
    if suites.is_empty() {
        suites = vec![Suite::Blockgame, Suite::Numbergame, Suite::Search, Suite::Heaps, Suite::Connect4];
    }
    process::build_grundy()?;
    report::header();
    suites.into_iter().try_for_each(|suite| match suite {
        Suite::Blockgame => blockgame::run(),
        Suite::Numbergame => numbergame::run(),
        Suite::Search => search::run(),
        Suite::Heaps => heaps::run(),
        Suite::Connect4 => connect4::run(connect4.as_deref()),
        Suite::Long => search::run_long(),
        Suite::Table => table::run(),
    })
}
