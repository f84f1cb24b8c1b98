use std::sync::Arc;

use grundy::{
    Terms,
    erased::{AnyGame, Boxed},
};

use super::{Hashed, Searchable, impartial};
use crate::rules::Rules;

/// Several sets of rules as one game, for what cannot be done term by term: misere play, and proofs.
pub(super) fn of(rules: &[Rules]) -> Arc<dyn Searchable> {
    let games = rules.iter().map(|rules| match rules.game() {
        AnyGame::Impartial(game) => game,
        AnyGame::Scored(_) => unreachable!("only impartial games add"),
    });
    impartial::<_, Boxed, Hashed>(Arc::new(Terms::new(games.collect())), None)
}
