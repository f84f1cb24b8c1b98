//! The judge's problem, beside the textbook method and the best public one.

mod baselines;

use std::{fs, io::Write};

use baselines::Recursion;
use grundy::{DenseIndex, ImpartialGame, Outcome, Solver, memo::DenseMemo};
use tempfile::NamedTempFile;

use crate::{
    Fallible,
    process::{self, Timed, grundy, time},
    report,
};

const TEXTBOOK: &str = "textbook";
const BEST_PUBLIC: &str = "best-public";

/// The textbook clears its cache for each case. The best public method keeps it, and stores eight symmetries.
pub fn run_baseline(method: &str, file: &str) -> Fallible {
    let (input, mut answers) = (fs::read(file)?, Vec::new());
    let mut cells = input.iter().filter(|&&mark| mark == b'.' || mark == b'#');
    let boards = std::iter::from_fn(|| {
        (0..25).try_fold(0, |board, cell| Some(board | u32::from(*cells.next()? == b'#') << cell))
    });
    let mut answer = |wins| answers.extend_from_slice(if wins { b"WINNING\n" } else { b"LOSING\n" });
    if method == TEXTBOOK {
        let mut textbook = Recursion::<false>::new();
        for (case, board) in boards.enumerate() {
            if case > 0 {
                textbook.clear();
            }
            answer(textbook.wins(board));
        }
    } else {
        let mut best = Recursion::<true>::new();
        boards.for_each(|board| answer(best.wins(board)));
    }
    Ok(std::io::stdout().write_all(&answers)?)
}

fn input(count: usize, most_covered: usize) -> Fallible<NamedTempFile> {
    let (mut random, mut text) = (fastrand::Rng::with_seed(1), format!("{count}\n").into_bytes());
    for _ in 0..count {
        let mut cells = [b'.'; 25];
        cells[..random.usize(..=most_covered)].fill(b'#');
        random.shuffle(&mut cells);
        cells.chunks(5).for_each(|row| text.extend(row.iter().chain(b"\n")));
    }
    let file = NamedTempFile::new()?;
    fs::write(&file, text)?;
    Ok(file)
}

fn baseline(method: &str, file: &NamedTempFile) -> Fallible<Timed> {
    process::run(std::env::current_exe()?, &format!("--baseline {method}"), &[file.path()])
}

/// BLOCKGAME as a newcomer would write it.
#[derive(Clone)]
struct Hookless(Vec<u32>);

impl ImpartialGame for Hookless {
    type Position = u32;
    type Move = u32;

    fn moves(&self, &covered: &u32) -> impl Iterator<Item = u32> {
        self.0.iter().copied().filter(move |cells| covered & cells == 0)
    }

    fn play(&self, &covered: &u32, cells: u32) -> impl IntoIterator<Item = u32> {
        [covered | cells]
    }
}

impl DenseIndex<u32> for Hookless {
    fn slots(&self) -> Option<usize> {
        Some(1 << 25)
    }

    fn index(&self, &covered: &u32) -> usize {
        covered as usize
    }
}

pub fn run() -> Fallible {
    let mut textbook = Recursion::<false>::new();
    assert_eq!((textbook.wins(0), textbook.stored()), (false, 1_606_367));

    for (count, most_covered, methods) in
        [(50, 3, &[TEXTBOOK, BEST_PUBLIC][..]), (1_000_000, 15, &[BEST_PUBLIC])]
    {
        let file = input(count, most_covered)?;
        let ours = grundy("judge blockgame", &[file.path()])?;
        for method in methods {
            let theirs = baseline(method, &file)?;
            assert!(theirs.output == ours.output, "the answers differ");
            report::row(
                &format!("{count} boards with 0 to {most_covered} cells covered"),
                method,
                Some(theirs.seconds),
                &[ours.seconds],
            );
        }
    }

    let (theirs, ours) =
        (baseline(TEXTBOOK, &input(1, 0)?)?, grundy("solve blockgame 5x5 --memo hash --json", &[])?);
    assert_eq!(process::field(&ours.output, "nimber")?, ["0"]);
    report::row("the empty board by search, `--memo hash`", TEXTBOOK, Some(theirs.seconds), &[ours.seconds]);

    let (game, theirs) = (Hookless(baselines::placements()), time(|| Ok(Recursion::<false>::new().wins(0)))?);
    let mut ours = Vec::new();
    for threads in [1, 2] {
        let control = grundy::Control::default().with_threads(threads);
        let solver = || {
            Ok::<_, grundy::Error>(
                Solver::with_memo(game.clone(), DenseMemo::new(game.clone(), None)?)
                    .with_control(control.clone()),
            )
        };
        let timed = time(|| Ok(solver()?.outcome(&[0])?))?;
        assert_eq!(timed.output, Outcome::Loss);
        ours.push(timed.seconds);
    }
    report::row(
        "the empty board in the library: no hooks, dense memo",
        TEXTBOOK,
        Some(theirs.seconds),
        &ours,
    );
    Ok(())
}
