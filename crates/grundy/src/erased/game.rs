use super::{impartial::AnyImpartial, opaque::Opaque, scored::AnyScored};
use crate::{
    game::{ImpartialGame, ScoredGame},
    score::Score,
};

/// A game of any kind, as far as playing it goes.
#[derive(Clone)]
pub enum AnyGame {
    /// One with the same moves for both players.
    Impartial(AnyImpartial),
    /// One with scores or draws.
    Scored(AnyScored),
}

impl AnyGame {
    /// Every legal move.
    pub fn moves<'a>(&'a self, position: &'a Opaque) -> Box<dyn Iterator<Item = Opaque> + 'a> {
        match self {
            Self::Impartial(game) => Box::new(game.moves(position)),
            Self::Scored(game) => Box::new(game.moves(position)),
        }
    }

    /// The parts that a legal move leaves: in a scored game, always one.
    pub fn play(&self, position: &Opaque, chosen: Opaque) -> Vec<Opaque> {
        match self {
            Self::Impartial(game) => game.play(position, chosen).into_iter().collect(),
            Self::Scored(game) => vec![game.play(position, chosen)],
        }
    }

    /// What the mover scores by making this move.
    pub fn points(&self, position: &Opaque, chosen: &Opaque) -> Score {
        match self {
            Self::Impartial(_) => 0,
            Self::Scored(game) => game.points(position, chosen),
        }
    }

    /// The positions that a memo holds for this one.
    pub fn canonical_parts(&self, position: &Opaque) -> Vec<Opaque> {
        match self {
            Self::Impartial(game) => {
                game.split(position.clone()).into_iter().map(|part| game.canonical(part)).collect()
            }
            Self::Scored(game) => vec![game.canonical(position.clone())],
        }
    }
}
