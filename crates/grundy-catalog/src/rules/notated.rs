use std::{
    any::Any,
    fmt::{self, Display},
    hash::Hasher,
    marker::PhantomData,
    sync::Arc,
};

use grundy::{
    ParseError, Value,
    erased::{Holds, Opaque},
    file::{Codec, Serde},
    text::Layout,
};
use serde::{Serialize, de::DeserializeOwned};

use super::{DynRules, NamedRules, Rules};
use crate::search::Searchable;

/// A game `G` with a [`Notation`](grundy::Notation) for positions `P` and moves `M`. An opaque position holds the key that `K` gives it.
pub(crate) struct Notated<G, P, M, K> {
    pub(crate) game: Arc<G>,
    pub(crate) hurry: Option<fn(&G) -> G>,
    pub(crate) is_built_in: bool,
    searchable: fn(Arc<G>) -> Arc<dyn Searchable>,
    types: PhantomData<fn(P, M, K)>,
}

impl<G, P: Value, M, K: Holds<P>> Notated<G, P, M, K> {
    pub(crate) fn new(game: G, searchable: fn(Arc<G>) -> Arc<dyn Searchable>) -> Self {
        Self { game: game.into(), hurry: None, is_built_in: false, searchable, types: PhantomData }
    }

    fn hide(position: P) -> Opaque {
        Opaque::new(K::key(position))
    }
}

impl<G, P, M, K> From<Notated<G, P, M, K>> for Rules
where
    Notated<G, P, M, K>: DynRules,
{
    fn from(rules: Notated<G, P, M, K>) -> Self {
        Self(Arc::new(rules))
    }
}

impl<G, P, M, K> DynRules for Notated<G, P, M, K>
where
    G: NamedRules<P, M>,
    P: Value + Serialize + DeserializeOwned + 'static,
    M: Value + 'static,
    K: Holds<P>,
{
    fn parse(self: Arc<Self>, text: &str) -> Result<(Rules, Opaque), ParseError> {
        let (game, position) = self.game.parse(text)?;
        // Most games with no board have one set of rules. Boards that are equal may yet be drawn differently.
        let is_same = !matches!(self.layout(), Layout::Board(_)) && game == *self.game;
        Ok((
            if is_same { Rules(self) } else { Self { game: game.into(), ..*self }.into() },
            Self::hide(position),
        ))
    }

    fn terms<'a>(&self, text: &'a str) -> Result<Vec<&'a str>, ParseError> {
        self.layout().terms(text)
    }

    fn show(&self, position: &Opaque) -> String {
        self.game.show(&K::position(position.get()))
    }

    fn parse_move(&self, position: &Opaque, text: &str) -> Result<Opaque, ParseError> {
        self.game.parse_move(&K::position(position.get()), text).map(Opaque::new)
    }

    fn show_move(&self, position: &Opaque, chosen: &Opaque) -> String {
        self.game.show_move(&K::position(position.get()), chosen.get())
    }

    fn layout(&self) -> Layout {
        self.game.layout()
    }

    fn reading(&self, text: &str) -> Option<String> {
        self.game.reading(text)
    }

    fn samples(&self) -> Vec<String> {
        self.game.samples()
    }

    fn draw(&self, position: &Opaque) -> Vec<String> {
        self.game.draw(&K::position(position.get()))
    }

    fn regions(&self, position: &Opaque) -> Vec<Opaque> {
        self.game.regions(&K::position(position.get())).into_iter().map(Self::hide).collect()
    }

    fn moves_are_columns(&self) -> bool {
        G::MOVES_ARE_COLUMNS
    }

    fn is_built_in(&self) -> bool {
        self.is_built_in
    }

    fn equals(&self, other: &dyn DynRules) -> bool {
        (other as &dyn Any).downcast_ref::<Self>().is_some_and(|other| other.game == self.game)
    }

    fn feed(&self, mut state: &mut dyn Hasher) {
        self.game.hash(&mut state);
    }

    fn searchable(&self) -> Arc<dyn Searchable> {
        (self.searchable)(self.game.clone())
    }

    fn hurried(&self) -> Option<Arc<dyn Searchable>> {
        Some((self.searchable)(self.hurry?(&self.game).into()))
    }
}

impl<G: Send + Sync, P: Value + Serialize + DeserializeOwned, M, K: Holds<P>> Codec<Opaque>
    for Notated<G, P, M, K>
{
    fn encode(&self, position: &Opaque, bytes: &mut Vec<u8>) -> Option<()> {
        Serde.encode(&*K::position(position.get()), bytes)
    }

    fn decode(&self, bytes: &mut &[u8]) -> Option<Opaque> {
        Serde.decode(bytes).map(Self::hide)
    }
}

impl<G: Display, P, M, K> Display for Notated<G, P, M, K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.game.fmt(f)
    }
}
