//! A command of your own. In Treblecross both players mark x on a strip, and three in a row wins.

use std::process::ExitCode;

use grundy::ImpartialGame;
use grundy_cli::Catalog;

/// A position is the length of a strip of cells that are safe to mark. A mark spoils two more on each side.
struct Treblecross;

impl ImpartialGame for Treblecross {
    type Position = u32;
    type Move = u32;

    fn moves(&self, &cells: &u32) -> impl Iterator<Item = u32> {
        1..=cells
    }

    fn play(&self, &cells: &u32, marked: u32) -> impl IntoIterator<Item = u32> {
        [marked.saturating_sub(3), (cells - marked).saturating_sub(2)].into_iter().filter(|&strip| strip > 0)
    }
}

fn main() -> ExitCode {
    grundy_cli::run(Catalog::new().impartial("treblecross", Treblecross))
}
