//! Several sets of rules as one game, for what cannot be done term by term: misere play, and proofs.

use std::sync::Arc;

use grundy::{
    Terms, Value,
    erased::{AnyGame, Boxed, Holds, Opaque, Repacked},
};

use super::{Hashed, Searchable, impartial};
use crate::{position::Term, rules::Rules};

/// Holds the place of a term's rules, and a key of one word.
type Pair = Repacked<u128>;

/// Its positions are [`Term`]s.
pub(super) fn of(rules: &[Rules]) -> Arc<dyn Searchable> {
    let games = rules.iter().map(|rules| match rules.game() {
        AnyGame::Impartial(game) => game,
        AnyGame::Scored(_) => unreachable!("only impartial games add"),
    });
    impartial::<_, Boxed, Hashed>(Arc::new(Terms::new(games.collect())), None)
}

/// The same, a few times as fast, if all of their keys are one word. It borrows the built-in games' engine for two.
#[cfg(feature = "builtin")]
pub(super) fn packed(rules: &[Rules]) -> Option<Arc<dyn Searchable>> {
    use std::any::Any;

    use grundy::erased::AnyIndex;

    use super::{impartial::Impartial, memos::Every};

    let narrow = |rules: &Rules| {
        let searchable = rules.text().searchable();
        let narrow: &Impartial<Repacked<u64>, Every> = (&*searchable as &dyn Any).downcast_ref()?;
        Some((narrow.game.clone(), narrow.index.clone()))
    };
    let (games, indices) = rules.iter().map(narrow).collect::<Option<(Vec<_>, Vec<_>)>>()?;
    let index = AnyIndex::new::<Pair, (u32, u64)>(Arc::new(Terms::new(indices)));
    Some(impartial::<_, Pair, Every>(Arc::new(Terms::new(games)), Some(index)))
}

/// A position's [key](crate::Position::key), as an engine's own type of key.
pub(super) fn to_engine<K: Value + 'static>(key: &Opaque) -> K {
    key.downcast().cloned().unwrap_or_else(|| pack(key.get()).get::<K>().clone())
}

fn pack((place, key): &Term) -> Opaque {
    Opaque::new(Pair::key((*place, *key.get::<u64>())))
}

/// The term that a key of either form of the joint game stands for.
pub(super) fn term(key: &Opaque) -> Term {
    key.downcast().cloned().unwrap_or_else(|| {
        let (place, key): (u32, u64) = *Pair::position(key.get());
        (place, Opaque::new(key))
    })
}
