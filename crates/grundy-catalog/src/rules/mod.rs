//! Where a game's types are erased. From here on its positions and moves are [`Opaque`].

mod notated;
mod plain;

use std::{
    any::Any,
    fmt::{self, Display},
    hash::{Hash, Hasher},
    str::FromStr,
    sync::Arc,
};

use grundy::{
    DenseIndex, ImpartialGame, Notation, ParseError, ScoredGame,
    erased::{AnyGame, Opaque, Same},
    file::Codec,
    memo::Packed,
    text::Layout,
};
pub(crate) use notated::Notated;
use plain::Plain;
use serde::{Serialize, de::DeserializeOwned};

use crate::search::{self, Searchable};

/// A game's rules, with its types erased. Each way to make them asks more of the game, and gives more:
///
/// | way | asks for | gives |
/// | --- | --- | --- |
/// | [`impartial`](Self::impartial), [`scored`](Self::scored) | `FromStr` and `Display` on the position | every command |
/// | `*_with_notation` | [`Notation`], `serde` on the position, and `Eq`, `Hash` and `Display` on the rules | rules for each board size, moves in its own words, pictures, samples, smaller files |
/// | `*_packed` | those, [`Packed`] and [`DenseIndex`] | the dense memo, and the faster bounded one |
#[derive(Clone)]
pub struct Rules(Arc<dyn DynRules>);

/// Rules with a [`Notation`], which can be told apart and named in files. Implement those traits and this one follows.
pub trait NamedRules<P, M>: Notation<P, M> + Eq + Hash + Display + Send + Sync + 'static {}
impl<G: Notation<P, M> + Eq + Hash + Display + Send + Sync + 'static, P, M> NamedRules<P, M> for G {}

/// A game's [`Notation`], its name and form in files, and the way to its engines.
pub(crate) trait DynRules: Any + Display + Codec<Opaque> {
    fn parse(self: Arc<Self>, text: &str) -> Result<(Rules, Opaque), ParseError>;
    fn terms<'a>(&self, text: &'a str) -> Result<Vec<&'a str>, ParseError>;
    fn show(&self, position: &Opaque) -> String;
    fn parse_move(&self, position: &Opaque, text: &str) -> Result<Opaque, ParseError>;
    fn show_move(&self, position: &Opaque, chosen: &Opaque) -> String;
    fn layout(&self) -> Layout;
    fn reading(&self, text: &str) -> Option<String>;
    fn samples(&self) -> Vec<String>;
    fn draw(&self, position: &Opaque) -> Vec<String>;
    fn regions(&self, position: &Opaque) -> Vec<Opaque>;
    fn moves_are_columns(&self) -> bool;

    fn is_built_in(&self) -> bool;
    fn equals(&self, other: &dyn DynRules) -> bool;
    fn feed(&self, state: &mut dyn Hasher);
    fn searchable(&self) -> Arc<dyn Searchable>;
    /// For a game that scores only 1, 0 and -1: rules whose scores have the same signs and favour a quick win.
    fn hurried(&self) -> Option<Arc<dyn Searchable>>;
}

impl Rules {
    /// An impartial game whose positions are read by `FromStr` and printed by `Display`, and stand in files as
    /// that text. A move prints by `Debug`, and is read by matching it against the legal ones.
    pub fn impartial<G: ImpartialGame<Position: FromStr<Err: Display> + Display> + 'static>(game: G) -> Self {
        Plain::rules::<G::Position>(search::impartial::<G, Same<G::Position>, search::Hashed>(
            game.into(),
            None,
        ))
    }

    /// The same for a scored game.
    pub fn scored<G: ScoredGame<Position: FromStr<Err: Display> + Display> + 'static>(game: G) -> Self {
        Plain::rules::<G::Position>(search::scored::<G, Same<G::Position>, search::Hashed>(game.into(), None))
    }

    /// An impartial game with a [`Notation`]. Its `Display` names the rules in files, so it must tell apart all
    /// that values depend on.
    pub fn impartial_with_notation<G>(game: G) -> Self
    where
        G: ImpartialGame<Position: Serialize + DeserializeOwned> + NamedRules<G::Position, G::Move>,
    {
        Notated::<G, G::Position, G::Move, Same<_>>::new(game, |game| {
            search::impartial::<G, Same<_>, search::Hashed>(game, None)
        })
        .into()
    }

    /// The same for a scored game.
    pub fn scored_with_notation<G>(game: G) -> Self
    where
        G: ScoredGame<Position: Serialize + DeserializeOwned> + NamedRules<G::Position, G::Move>,
    {
        Notated::<G, G::Position, G::Move, Same<_>>::new(game, |game| {
            search::scored::<G, Same<_>, search::Hashed>(game, None)
        })
        .into()
    }

    /// An impartial game with all that a built-in one has. Its index may have no slots.
    pub fn impartial_packed<G>(game: G) -> Self
    where
        G: ImpartialGame<Position: Serialize + DeserializeOwned + Packed>
            + NamedRules<G::Position, G::Move>
            + DenseIndex<G::Position>,
    {
        Notated::<G, G::Position, G::Move, Same<_>>::new(game, search::indexed_impartial::<G, Same<_>>).into()
    }

    /// The same for a scored game.
    pub fn scored_packed<G>(game: G) -> Self
    where
        G: ScoredGame<Position: Serialize + DeserializeOwned + Packed>
            + NamedRules<G::Position, G::Move>
            + DenseIndex<G::Position>,
    {
        Notated::<G, G::Position, G::Move, Same<_>>::new(game, search::indexed_scored::<G, Same<_>>).into()
    }

    /// Gives this name to rules that have none of their own.
    pub(crate) fn named(self, name: &str) -> Self {
        self.downcast::<Plain>().map_or(self.clone(), |plain| Self(Arc::new(plain.named(name))))
    }

    pub(crate) fn downcast<T: Any>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    pub(crate) fn parse(&self, text: &str) -> Result<(Self, Opaque), ParseError> {
        self.0.clone().parse(text)
    }

    pub(crate) fn game(&self) -> AnyGame {
        self.0.searchable().game()
    }

    pub(crate) fn is_scored(&self) -> bool {
        matches!(self.game(), AnyGame::Scored(_))
    }

    pub(crate) fn text(&self) -> &dyn DynRules {
        &*self.0
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&*other.0)
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.feed(state);
    }
}

/// The name of the rules in files.
impl Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
