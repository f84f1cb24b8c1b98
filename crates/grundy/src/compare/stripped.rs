use std::{borrow::Cow, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    game::{
        Child, ImpartialGame, MiserePlay, Options, ScoredGame, Solvable, expand_children, expand_options,
    },
    nimber::Nimber,
    score::{Bounds, Score},
    sum::Misere,
};

/// Which of a game's hooks a search may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hooks {
    /// `canonical`.
    pub symmetry: bool,
    /// `split`. The parts that `play` itself returns stay apart either way.
    pub splitting: bool,
}

impl Hooks {
    /// Both.
    pub const ALL: Self = Self { symmetry: true, splitting: true };
}

/// A game with some hooks switched off. Its own `expand` builds them in, so it is used only with all of them.
#[derive(Debug)]
pub struct Stripped<G> {
    pub(super) game: Arc<G>,
    pub(super) hooks: Hooks,
}

impl<G: ImpartialGame> Solvable for Stripped<Misere<G>> {
    type Convention = MiserePlay;

    const FINISHED: Nimber = Misere::<G>::FINISHED;

    fn addends(sum: &[Self::Position]) -> Cow<'_, [Self::Position]> {
        Misere::<G>::addends(sum)
    }

    fn locate(sum: &[Self::Position], chosen: (usize, Self::Move)) -> (usize, Self::Move) {
        Misere::<G>::locate(sum, chosen)
    }
}

impl<C, G: ImpartialGame<C>> ImpartialGame<C> for Stripped<G> {
    type Position = G::Position;
    type Move = G::Move;

    const PRUNES: bool = G::PRUNES;

    fn moves(&self, position: &G::Position) -> impl Iterator<Item = G::Move> {
        self.game.moves(position)
    }

    fn play(&self, position: &G::Position, chosen: G::Move) -> impl IntoIterator<Item = G::Position> {
        self.game.play(position, chosen)
    }

    fn split(&self, position: G::Position) -> impl IntoIterator<Item = G::Position> {
        let (split, whole) = if self.hooks.splitting {
            (Some(self.game.split(position)), None)
        } else {
            (None, Some(position))
        };
        split.into_iter().flatten().chain(whole)
    }

    fn canonical(&self, position: G::Position) -> G::Position {
        if self.hooks.symmetry { self.game.canonical(position) } else { position }
    }

    fn known_value(&self, position: &G::Position) -> Option<Nimber> {
        self.game.known_value(position)
    }

    fn difficulty(&self, position: &G::Position) -> u32 {
        self.game.difficulty(position)
    }

    fn expand(&self, position: &G::Position, options: &mut Options<G::Position>) {
        if self.hooks == Hooks::ALL {
            self.game.expand(position, options)
        } else {
            expand_options(self, position, options)
        }
    }
}

impl<G: ScoredGame> ScoredGame for Stripped<G> {
    type Position = G::Position;
    type Move = G::Move;

    const PRUNES: bool = G::PRUNES;
    const CHEAP_BELOW: u64 = G::CHEAP_BELOW;

    fn moves(&self, position: &G::Position) -> impl Iterator<Item = G::Move> {
        self.game.moves(position)
    }

    fn play(&self, position: &G::Position, chosen: G::Move) -> G::Position {
        self.game.play(position, chosen)
    }

    fn final_score(&self, position: &G::Position) -> Score {
        self.game.final_score(position)
    }

    fn points(&self, position: &G::Position, chosen: &G::Move) -> Score {
        self.game.points(position, chosen)
    }

    fn canonical(&self, position: G::Position) -> G::Position {
        if self.hooks.symmetry { self.game.canonical(position) } else { position }
    }

    fn bounds(&self, position: &G::Position) -> Bounds {
        self.game.bounds(position)
    }

    fn sensible_moves(&self, position: &G::Position) -> impl Iterator<Item = G::Move> {
        self.game.sensible_moves(position)
    }

    fn priority(&self, position: &G::Position, chosen: &G::Move) -> i32 {
        self.game.priority(position, chosen)
    }

    fn expand(&self, position: &G::Position, children: &mut Vec<Child<G::Position>>) {
        if self.hooks == Hooks::ALL {
            self.game.expand(position, children)
        } else {
            expand_children(self, position, children)
        }
    }
}
