//! How `suite!` finds out which traits a game has. Each capability has a method on the suite, which exists
//! only if the game has the trait, and a fallback that method lookup reaches only otherwise.

use grundy::{
    Algorithm, DenseIndex, ImpartialGame, Notation, ScoredGame,
    erased::{AnyGame, AnyImpartial, AnyScored},
    memo::Packed,
};

use crate::suite::{Impartial, Scored, Suite};

/// The test suite for a game of either trait.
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

pub trait IsImpartial<G: ImpartialGame + 'static> {
    fn suite(self, starts: Vec<G::Position>) -> Suite<Impartial<G>>;
}

impl<G: ImpartialGame + 'static> IsImpartial<G> for Game<G> {
    fn suite(self, starts: Vec<G::Position>) -> Suite<Impartial<G>> {
        Suite::new(self.0, |game| AnyGame::Impartial(AnyImpartial::new(game)), starts)
    }
}

pub trait IsScored<G: ScoredGame + 'static> {
    fn suite(self, starts: Vec<G::Position>) -> Suite<Scored<G>>;
}

impl<G: ScoredGame + 'static> IsScored<G> for Game<G> {
    fn suite(self, starts: Vec<G::Position>) -> Suite<Scored<G>> {
        Suite::new(self.0, |game| AnyGame::Scored(AnyScored::new(game)), starts)
    }
}

macro_rules! capability {
    ($has:ident, $lacks:ident, $method:ident::<$($types:ty),*>, $($bound:tt)*) => {
        pub trait $has<A> {
            fn $method(&self) -> fn(Suite<A>) -> Suite<A>;
        }
        impl<A: Algorithm<Game: 'static, Position: 'static, Move: 'static>> $has<A> for Suite<A> where $($bound)* {
            fn $method(&self) -> fn(Suite<A>) -> Suite<A> {
                |mut suite| {
                    suite.0.$method::<$($types),*>();
                    suite
                }
            }
        }
        pub trait $lacks<A> {
            fn $method(&self) -> fn(Suite<A>) -> Suite<A> {
                |suite| suite
            }
        }
        impl<A> $lacks<A> for &Suite<A> {}
    };
}
capability!(HasNotation, LacksNotation, notation::<A::Game, A::Position, A::Move>, A::Game: Notation<A::Position, A::Move>);
capability!(HasIndex, LacksIndex, dense_index::<A::Game, A::Position>, A::Game: DenseIndex<A::Position>);
capability!(HasPacking, LacksPacking, packing::<A::Position>, A::Position: Packed);
