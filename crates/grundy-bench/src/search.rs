//! Cram and Chomp, beside igsolve.

use std::{
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use crate::{
    Fallible,
    process::{self, field, grundy},
    report,
};

const PEER: &str = "igsolve";
const JOBS: [(&str, u32, u32); 8] = [
    ("cram", 5, 7),
    ("cram", 4, 9),
    ("cram", 3, 15),
    ("cram", 5, 8),
    ("cram", 4, 11),
    ("cram", 3, 18),
    ("cram", 5, 9),
    ("chomp", 10, 14),
];

fn peer_arguments(game: &str, rows: u32, columns: u32) -> String {
    format!("--tt hash-map {game} --rows {rows} --cols {columns}")
}

pub fn run() -> Fallible {
    let (has_peer, mut logarithms) = (process::is_installed(PEER), [0.0; 2]);
    for (game, rows, columns) in JOBS {
        let ours =
            |threads| grundy(&format!("solve {game} {rows}x{columns} --json --threads {threads}"), &[]);
        let (alone, paired) = (ours(1)?, ours(2)?);
        let nimber = field(&alone.output, "nimber")?;
        assert_eq!(nimber, field(&paired.output, "nimber")?);
        let theirs =
            has_peer.then(|| process::run(PEER, &peer_arguments(game, rows, columns), &[])).transpose()?;
        assert!(
            theirs.iter().all(|theirs| theirs.output.contains(&format!("initial position: {}\n", nimber[0]))),
            "the answers differ"
        );
        let work = format!("{game} {rows}x{columns}");
        let ratios =
            report::row(&work, PEER, theirs.map(|theirs| theirs.seconds), &[alone.seconds, paired.seconds]);
        logarithms.iter_mut().zip(ratios).for_each(|(sum, ratio)| *sum += ratio.ln());
    }
    if has_peer {
        println!(
            "| geometric mean | {PEER} | | | {} |",
            report::list(&logarithms.map(|sum| (sum / JOBS.len() as f64).exp()))
        );
    }
    Ok(())
}

pub fn run_long() -> Fallible {
    let ours = grundy("solve cram 7x7 --json --threads 2", &[])?;
    assert_eq!(field(&ours.output, "nimber")?, ["1"]);
    let (mut work, mut theirs) = ("cram 7x7", None);
    if process::is_installed(PEER) {
        let start = Instant::now();
        let mut peer =
            Command::new(PEER).args(peer_arguments("cram", 7, 7).split(' ')).stdout(Stdio::null()).spawn()?;
        while peer.try_wait()?.is_none() {
            if start.elapsed().as_secs_f64() > 5.0 * ours.seconds {
                work = "cram 7x7, with the peer stopped unfinished";
                peer.kill()?;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        theirs = Some(start.elapsed().as_secs_f64());
    }
    report::row(work, PEER, theirs, &[ours.seconds]);
    let ours = grundy("solve cram 6x7 --json --threads 2 --memory 7G", &[])?;
    assert_eq!(field(&ours.output, "nimber")?, ["5"]);
    report::row("cram 6x7 in `--memory 7G`", "", None, &[ours.seconds]);
    Ok(())
}
