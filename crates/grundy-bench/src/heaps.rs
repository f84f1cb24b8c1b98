//! Octal games, beside the quicker of ogsolve's two sparse-space methods.

use crate::{
    Fallible,
    process::{self, grundy},
    report,
};

const PEER: &str = "ogsolve";

pub fn run() -> Fallible {
    let methods: &[_] = if process::is_installed(PEER) { &["rc", "rc2"] } else { &[] };
    for (code, last) in [("0.6", 1_000_000), ("0.007", 200_000), ("0.56", 700_000)] {
        let ours = grundy(&format!("sequence octal:{code} --to {last} --json"), &[])?;
        let nimber =
            process::field(&grundy(&format!("solve octal:{code} {last} --json"), &[])?.output, "nimber")?;
        let mut best = None;
        for method in methods {
            let theirs = process::run(PEER, &format!("{code} -n {last} -m {method}"), &[])?;
            assert!(
                theirs.output.contains(&format!("nimber of {last}: {} ", nimber[0])),
                "the answers differ"
            );
            best = Some(theirs.seconds.min(best.unwrap_or(f64::MAX)));
        }
        report::row(&format!("octal {code} to {last}"), PEER, best, &[ours.seconds]);
    }
    Ok(())
}
