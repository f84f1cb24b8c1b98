//! NUMBERGAME, beside the usual recurrence over three rows.

use std::fs;

use crate::{
    Fallible,
    process::{self, field, grundy},
    report,
};

pub const TEXTBOOK: &str = "three-rows";

pub fn run_baseline(file: &str) -> Fallible {
    let numbers = fs::read_to_string(file)?.split(',').map(str::parse).collect::<Result<Vec<i32>, _>>()?;
    // By where they start, the scores of the ranges two shorter, one shorter, and of this length.
    let mut rows = [vec![0; numbers.len() + 1], numbers.clone(), vec![0; numbers.len() + 1]];
    for length in 2..=numbers.len() {
        let [dropped, taken, row] = &mut rows;
        for start in 0..=numbers.len() - length {
            let take = (numbers[start] - taken[start + 1]).max(numbers[start + length - 1] - taken[start]);
            row[start] = take.max(-dropped[start]).max(-dropped[start + 2]);
        }
        rows.rotate_left(1);
    }
    println!("{}", rows[1][0]);
    Ok(())
}

pub fn run() -> Fallible {
    let mut random = fastrand::Rng::with_seed(1);
    for count in [12_000, 120_000] {
        let numbers: Vec<_> = (0..count).map(|_| random.i32(-1000..=1000).to_string()).collect();
        let file = tempfile::NamedTempFile::new()?;
        fs::write(&file, numbers.join(","))?;
        let ours = grundy("solve numbergame --json --file", &[file.path()])?;
        let theirs =
            process::run(std::env::current_exe()?, &format!("--baseline {TEXTBOOK}"), &[file.path()])?;
        assert_eq!(field(&ours.output, "score")?, [theirs.output.trim()], "the answers differ");
        report::row(&format!("NUMBERGAME, {count} numbers"), TEXTBOOK, Some(theirs.seconds), &[ours.seconds]);
    }
    Ok(())
}
