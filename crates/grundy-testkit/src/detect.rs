//! How `suite!` finds out which traits a game has. Each capability has a method on the suite, which exists
//! only if the game has the trait, and a fallback that method lookup reaches only otherwise.

use grundy::{DenseIndex, ImpartialGame, Notation, ScoredGame, memo::Packed};

use crate::{impartial::Impartial, scored::Scored, subject::Subject, suite::Suite};

/// The test suite for a game of either trait. The game must be `Clone`.
///
/// `suite!(game)` plays from the samples of the game's [`Notation`]. `suite!(game, [a, b])` plays from these
/// positions, and needs no notation. Either way it checks every optional trait that the game has. It gives a
/// [`Suite`](crate::Suite): end with `.assert()`.
#[macro_export]
macro_rules! suite {
    ($game:expr) => {
        $crate::suite!($game, [])
    };
    ($game:expr, $starts:expr) => {{
        #[allow(unused_imports)]
        use $crate::detect::*;
        let suite = Game($game).suite($starts.into_iter().collect());
        let suite = (&suite).notation()(suite);
        let suite = (&suite).dense_index()(suite);
        (&suite).packing()(suite)
    }};
}

pub struct Game<G>(pub G);

pub trait IsImpartial<G: ImpartialGame<Position: 'static> + Clone + 'static> {
    fn suite(self, starts: Vec<G::Position>) -> Suite<Impartial<G>>;
}

impl<G: ImpartialGame<Position: 'static> + Clone + 'static> IsImpartial<G> for Game<G> {
    fn suite(self, starts: Vec<G::Position>) -> Suite<Impartial<G>> {
        Suite::new(self.0, starts)
    }
}

pub trait IsScored<G: ScoredGame<Position: 'static> + Clone + 'static> {
    fn suite(self, starts: Vec<G::Position>) -> Suite<Scored<G>>;
}

impl<G: ScoredGame<Position: 'static> + Clone + 'static> IsScored<G> for Game<G> {
    fn suite(self, starts: Vec<G::Position>) -> Suite<Scored<G>> {
        Suite::new(self.0, starts)
    }
}

macro_rules! capability {
    ($has:ident, $lacks:ident, $method:ident, $add:ident, $($bound:tt)*) => {
        pub trait $has<S: Subject> {
            fn $method(&self) -> fn(Suite<S>) -> Suite<S>;
        }
        impl<S: Subject> $has<S> for Suite<S> where $($bound)* {
            fn $method(&self) -> fn(Suite<S>) -> Suite<S> {
                Suite::$add
            }
        }
        pub trait $lacks<S: Subject> {
            fn $method(&self) -> fn(Suite<S>) -> Suite<S> {
                |suite| suite
            }
        }
        impl<S: Subject> $lacks<S> for &Suite<S> {}
    };
}
capability!(HasNotation, LacksNotation, notation, with_notation, S::Game: Notation<S::Position, S::Move>);
capability!(HasIndex, LacksIndex, dense_index, with_dense_index, S::Game: DenseIndex<S::Position> + Send + Sync);
capability!(HasPacking, LacksPacking, packing, with_packing, S::Position: Packed);
