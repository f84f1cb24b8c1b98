//! Connect Four positions from a file, beside connect-four-ai with no opening book.

use std::{fs, path::Path};

use grundy::{Notation, ScoredGame};
use grundy_games::Connect4;

use crate::{
    Fallible,
    process::{self, field, grundy},
    report,
};

const PEER: &str = "connect4-peer";

/// Openings of 12 to 23 random moves, none of which loses at once.
fn generate(count: usize) -> Fallible<Vec<String>> {
    let (mut random, (game, start)) = (fastrand::Rng::with_seed(1), Connect4::<u64>::default().parse("6x7")?);
    let opening = || {
        (0..random.usize(12..24)).try_fold((start, String::new()), |(board, moves), _| {
            let column = random.choice(game.sensible_moves(&board).collect::<Vec<_>>())?;
            let (next, moves) = (game.play(&board, column), moves + &game.show_move(&board, &column));
            (game.bounds(&next).lower < game.bounds(&next).upper).then_some((next, moves))
        })
    };
    Ok(std::iter::repeat_with(opening).flatten().map(|(_, moves)| moves).take(count).collect())
}

pub fn run(file: Option<&Path>) -> Fallible {
    let moves = |line: &str| {
        line.split_whitespace().find(|word| word.bytes().all(|byte| byte.is_ascii_digit())).map(String::from)
    };
    let positions = match file {
        Some(file) => fs::read_to_string(file)?.lines().filter_map(moves).collect(),
        None => generate(1000)?,
    };
    let input = tempfile::NamedTempFile::new()?;
    fs::write(&input, positions.join("\n"))?;
    let ours =
        |threads| grundy(&format!("solve connect4 --json --threads {threads} --file"), &[input.path()]);
    let (alone, paired) = (ours(1)?, ours(2)?);
    let scores = field(&alone.output, "score")?;
    assert!(scores == field(&paired.output, "score")?, "the answers depend on the threads");
    let theirs = process::is_installed(PEER).then(|| process::run(PEER, "", &[input.path()])).transpose()?;
    assert!(theirs.iter().all(|theirs| theirs.output.lines().eq(&scores)), "the answers differ");
    let work = format!("{} Connect Four positions", positions.len());
    report::row(
        &work,
        "connect-four-ai",
        theirs.map(|theirs| theirs.seconds),
        &[alone.seconds, paired.seconds],
    );
    Ok(())
}
