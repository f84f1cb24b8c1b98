//! The command line.

use std::{ffi::OsString, path::PathBuf, time::Duration};

use clap::{
    Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum,
    builder::{PathBufValueParser, TypedValueParser},
};
use grundy::{
    Control, MAX_THREADS, ParseError,
    memo::{Backend, Eviction},
    parse_number,
};
use grundy_catalog::{Catalog, Error, Game, Settings};

/// Solves combinatorial games exactly.
#[derive(Parser)]
#[command(
    name = "grundy",
    version,
    after_help = format!("\
Examples:
  grundy games
  grundy solve cram 4x7 --moves
  grundy play blockgame

{EXIT_STATUS}")
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXIT_STATUS: &str =
    "Exit status: 0 done, 1 a check failed, 2 bad input or usage, 3 a limit was reached.";

/// The name that it was run by.
pub fn program() -> String {
    let path = PathBuf::from(std::env::args_os().next().unwrap_or_default());
    path.file_stem().map_or("grundy".into(), |name| name.to_string_lossy().into())
}

/// A program without the built-in games has no use for their examples, or for the commands that are only for them.
pub fn grammar(catalog: &Catalog) -> clap::Command {
    let grammar = Cli::command().display_name(program());
    if catalog.has("blockgame") {
        return grammar;
    }
    grammar.after_help(EXIT_STATUS).mut_subcommands(|command| {
        let is_useless = ["judge", "sequence", "table"].contains(&command.get_name());
        command.after_help(None).hide(is_useless)
    })
}

pub fn from_environment(catalog: &Catalog) -> Command {
    let matches = grammar(catalog).get_matches_from(std::env::args_os().map(protect));
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command
}

/// No option looks like `-5,8`, `-1.proof` or `--x/-o-/---`. A space keeps clap from taking such a word for one.
fn protect(word: OsString) -> OsString {
    let is_value = match word.as_encoded_bytes() {
        [b'-', b'0'..=b'9', ..] => true,
        [b'-', _, _, ..] => word.as_encoded_bytes().iter().all(|byte| b"-_.xoXO#/|,+ \r\n".contains(byte)),
        _ => false,
    };
    if is_value { [" ".into(), word].into_iter().collect() } else { word }
}

/// A path, without the space that [`protect`] may have put before it.
fn path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(|path| {
        let typed = path
            .to_str()
            .and_then(|text| text.strip_prefix(' '))
            .filter(|typed| protect(typed.into()) == path);
        typed.map_or(path.clone(), PathBuf::from)
    })
}

#[derive(Subcommand)]
pub enum Command {
    /// Answer an Algospot problem, in the judge's own format
    #[command(after_help = "Example:\n  grundy judge blockgame examples/blockgame.txt")]
    #[cfg(feature = "builtin")]
    Judge(Judge),
    /// Find who wins positions, and their values
    #[command(after_help = "\
Examples:
  grundy solve blockgame 4x4+4x5
  grundy solve cram ..#../...../#.... --moves
  grundy solve kayles 12 --misere --json
  grundy solve sum 'cram(4x5) + kayles(27)'
  grundy solve connect4 --file examples/connect4.txt")]
    Solve(Solve),
    /// List a heap game's values, and prove their period
    #[command(
        after_help = "Examples:\n  grundy sequence octal:0.137\n  grundy sequence grundys-game --to 1000 --plot values.svg"
    )]
    Sequence(Sequence),
    /// Solve every position of a board
    #[command(after_help = "Example:\n  grundy table cram 4x5 --nimbers --out cram.table")]
    #[cfg(feature = "builtin")]
    Table(Table),
    /// Measure memo strategies side by side
    #[command(
        after_help = "Examples:\n  grundy compare tictactoe 3x3\n  grundy compare cram 5x6 --sweep --plot memos.svg"
    )]
    Compare(Compare),
    /// Run the test suite on a game
    #[command(after_help = "Example:\n  grundy verify pieces:T4,L3 --seed 7")]
    Verify(Verify),
    /// Write a certificate of a position's value
    #[command(after_help = "Example:\n  grundy prove blockgame 5x5 --out blockgame.proof")]
    Prove(Prove),
    /// Check a certificate, without search
    #[command(after_help = "Example:\n  grundy check blockgame.proof")]
    Check(Check),
    /// Play against the perfect player
    #[command(after_help = "Examples:\n  grundy play blockgame --second\n  grundy play nim 3+4+5 --misere")]
    Play(Play),
    /// List the games, and how to write their positions
    Games {
        /// Print one JSON object a line
        #[arg(long)]
        json: bool,
    },
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  grundy completions bash > grundy.bash")]
    Completions { shell: clap_complete::Shell },
}

#[cfg(feature = "builtin")]
#[derive(Clone, Copy, ValueEnum)]
pub enum JudgeProblem {
    Blockgame,
    Tictactoe,
    Numbergame,
}

#[cfg(feature = "builtin")]
#[derive(Args)]
pub struct Judge {
    #[arg(ignore_case = true)]
    pub problem: JudgeProblem,
    /// The input; standard input by default
    #[arg(value_parser = path())]
    pub file: Option<PathBuf>,
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub rules: Rules,
    /// Positions of an impartial game add with +
    #[arg(value_name = "POSITION")]
    pub positions: Vec<String>,
    /// Read positions from a file, one a line, or from standard input with -
    #[arg(long, value_parser = path())]
    pub file: Option<PathBuf>,
    /// Find only who wins, which is often much quicker
    #[arg(long)]
    pub outcome: bool,
    /// List every best move, and draw the regions of a board
    #[arg(long)]
    pub moves: bool,
    /// Draw one position's regions and best moves in this file
    #[arg(long, value_name = "FILE", conflicts_with = "file", value_parser = path())]
    pub svg: Option<PathBuf>,
    /// Look the answers up in a file that the table command wrote
    #[cfg(feature = "builtin")]
    #[arg(long, value_name = "FILE", conflicts_with = "checkpoint", value_parser = path())]
    pub table: Option<PathBuf>,
    /// Save progress to this file, and resume from it if it exists
    #[arg(long, value_name = "FILE", value_parser = path())]
    pub checkpoint: Option<PathBuf>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Args)]
pub struct Sequence {
    /// kayles, grundys-game, octal:CODE or subtraction:SET
    pub game: String,
    /// List every value up to this heap, rather than stop when a period is proved
    #[arg(long, value_name = "N", value_parser = parse_whole)]
    pub to: Option<u64>,
    /// Plot the values in this SVG file
    #[arg(long, value_name = "FILE", value_parser = path())]
    pub plot: Option<PathBuf>,
    /// Save progress to this file, and resume from it if it exists
    #[arg(long, value_name = "FILE", value_parser = path())]
    pub checkpoint: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub limits: Limits,
}

#[cfg(feature = "builtin")]
#[derive(Args)]
pub struct Table {
    #[command(flatten)]
    pub rules: Rules,
    /// The board's rows and columns, such as 5x5
    #[arg(value_name = "RxC")]
    pub size: String,
    /// Find every value, not just every outcome
    #[arg(long)]
    pub nimbers: bool,
    /// Save the table, for `grundy solve --table`
    #[arg(long, value_name = "FILE", value_parser = path())]
    pub out: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Compare {
    #[command(flatten)]
    pub rules: Rules,
    /// Solved together in each run. The time limit is for one run
    #[arg(value_name = "POSITION", required = true)]
    pub positions: Vec<String>,
    /// Also measure each memo without symmetry and without splitting
    #[arg(long)]
    pub hooks: bool,
    /// Measure the bounded memo in ever less memory, under each choice of --evict
    #[arg(long, conflicts_with = "hooks")]
    pub sweep: bool,
    /// Plot time against memory in this SVG file
    #[arg(long, value_name = "FILE", value_parser = path())]
    pub plot: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub limits: Limits,
}

#[derive(Args)]
pub struct Verify {
    /// One of those that the games command lists
    pub game: String,
    /// Where the random games begin; the game's own samples by default
    #[arg(value_name = "POSITION")]
    pub positions: Vec<String>,
    /// Chooses the random games
    #[arg(long, default_value_t = 0, value_name = "N", value_parser = parse_whole)]
    pub seed: u64,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Prove {
    #[command(flatten)]
    pub rules: Rules,
    pub position: String,
    /// Where to write the certificate
    #[arg(long, value_name = "FILE", value_parser = path())]
    pub out: PathBuf,
    /// Prove only who wins
    #[arg(long)]
    pub outcome: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Args)]
pub struct Check {
    /// A file that the prove command wrote
    #[arg(value_parser = path())]
    pub file: PathBuf,
    /// Give up after this long, such as 90s, 10m or 2h
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub time_limit: Option<Duration>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    pub rules: Rules,
    /// Where to begin; the game's example by default
    pub position: Option<String>,
    /// Let the computer begin
    #[arg(long)]
    pub second: bool,
    #[command(flatten)]
    pub search: Search,
}

#[derive(Args)]
pub struct Rules {
    /// One of those that the games command lists
    pub game: String,
    /// The player who cannot move wins
    #[arg(long)]
    pub misere: bool,
}

impl Rules {
    pub fn find(&self, catalog: &Catalog) -> Result<Game, Error> {
        catalog.find(&self.game)?.with_misere(self.misere)
    }
}

#[derive(Args)]
pub struct Search {
    /// Where to keep results
    #[arg(long, value_enum, default_value_t = MemoChoice::Auto, ignore_case = true)]
    memo: MemoChoice,
    /// Which results a full bounded memo forgets
    #[arg(long, value_enum, default_value_t = EvictionChoice::Cheapest, ignore_case = true)]
    evict: EvictionChoice,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, ValueEnum)]
enum MemoChoice {
    Auto,
    Dense,
    Hash,
    Bounded,
}

#[derive(Clone, Copy, ValueEnum)]
enum EvictionChoice {
    Cheapest,
    Oldest,
    Newest,
}

impl Search {
    pub fn settings(&self) -> Settings {
        let backend = match self.memo {
            MemoChoice::Auto => Backend::Auto,
            MemoChoice::Dense => Backend::Dense,
            MemoChoice::Hash => Backend::Hash,
            MemoChoice::Bounded => Backend::Bounded,
        };
        let eviction = match self.evict {
            EvictionChoice::Cheapest => Eviction::Cheapest,
            EvictionChoice::Oldest => Eviction::Oldest,
            EvictionChoice::Newest => Eviction::Newest,
        };
        Settings { backend, eviction, ..self.limits.settings() }
    }
}

#[derive(Args)]
pub struct Limits {
    /// The most memory for a memo or a table, such as 512M or 2G [default: a safe share]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<usize>,
    /// The most threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
    /// Give up after this long, such as 90s, 10m or 2h
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    pub time_limit: Option<Duration>,
}

impl Limits {
    /// The threads and the memory alone.
    pub fn untimed(&self) -> Settings {
        let control = self.threads.into_iter().fold(Control::default(), Control::with_threads);
        Settings { memory: self.memory, control, ..Settings::default() }
    }

    /// Those, and the time limit counted from now.
    pub fn settings(&self) -> Settings {
        let settings = self.untimed();
        Settings {
            control: self.time_limit.into_iter().fold(settings.control, Control::with_time_limit),
            ..settings
        }
    }
}

fn parse_memory(text: &str) -> Result<usize, String> {
    let bytes = parse_size::Config::new()
        .with_binary()
        .parse_size(text)
        .map_err(|error| format!("{error}; write it like 512M or 2G"))?;
    if bytes < 1024 {
        return Err("it is below the limit of 1K; write it like 512M or 2G".into());
    }
    Ok(bytes.try_into().unwrap_or(usize::MAX))
}

fn parse_whole(text: &str) -> Result<u64, ParseError> {
    parse_number(text, "a whole number")
}

fn parse_threads(text: &str) -> Result<usize, String> {
    let threads = text.parse().ok().filter(|threads| (1..=MAX_THREADS).contains(threads));
    threads.ok_or_else(|| format!("threads number from 1 to the limit of {MAX_THREADS}"))
}

/// A bare number is seconds.
fn parse_time(text: &str) -> Result<Duration, String> {
    let unit = if text.ends_with(|last: char| last.is_ascii_digit()) { "s" } else { "" };
    humantime::parse_duration(&(text.to_lowercase() + unit))
        .map_err(|error| format!("{error}; write it like 90s or 10m"))
}
