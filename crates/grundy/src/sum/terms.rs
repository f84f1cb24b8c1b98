use std::fmt;

use super::parts::Sum;
use crate::{
    control::Control,
    error::{Error, ParseError},
    game::{DenseIndex, Hooks, ImpartialGame, Notation, Options},
    nimber::Nimber,
    text::Layout,
};

const MAX_RULES: usize = 256;

type Term<G> = (u32, <G as ImpartialGame>::Position);

/// Several sets of rules as one game, for a sum such as `4x4+3x40`. A position names its rules by their place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Terms<G>(Vec<G>);

impl<G> Terms<G> {
    /// These sets of rules. It panics if there are none.
    pub fn new(rules: Vec<G>) -> Self {
        assert!(!rules.is_empty(), "a sum has rules");
        Self(rules)
    }

    /// The distinct sets of rules: at least one.
    pub fn rules(&self) -> &[G] {
        &self.0
    }

    #[inline]
    fn of<P>(&self, position: &(u32, P)) -> &G {
        &self.0[position.0 as usize]
    }
}

impl<G: ImpartialGame + Notation<G::Position, G::Move> + Eq> Terms<G> {
    /// Reads positions of `game` that are joined by `+`.
    pub fn parse_sum(game: &G, text: &str) -> Result<(Self, Sum<Term<G>>), ParseError> {
        let mut terms = Self(Vec::new());
        let sum = game
            .layout()
            .terms(text)?
            .into_iter()
            .map(|term| terms.admit(game.parse(term)?))
            .collect::<Result<_, _>>()?;
        Ok((terms, sum))
    }

    fn admit(&mut self, (rules, position): (G, G::Position)) -> Result<(u32, G::Position), ParseError> {
        let place = self.0.iter().position(|known| *known == rules).unwrap_or_else(|| {
            self.0.push(rules);
            self.0.len() - 1
        });
        match place < MAX_RULES {
            true => Ok((place as u32, position)),
            false => Err(ParseError::new(format!(
                "the sum passes the limit of {MAX_RULES} different boards or graphs"
            ))),
        }
    }
}

impl<G: ImpartialGame> Terms<G> {
    /// The bare positions, if there is only one set of rules.
    fn untagged(&self, parts: &[(u32, G::Position)]) -> Option<Sum<G::Position>> {
        (self.0.len() == 1).then(|| parts.iter().map(|part| part.1.clone()).collect())
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: ImpartialGame> ImpartialGame for Terms<G> {
    type Position = (u32, G::Position);
    type Move = G::Move;

    const PRUNES: bool = G::PRUNES;

    fn moves(&self, position: &Self::Position) -> impl Iterator<Item = G::Move> {
        self.of(position).moves(&position.1)
    }

    fn play(&self, position: &Self::Position, chosen: G::Move) -> impl IntoIterator<Item = Self::Position> {
        self.of(position).play(&position.1, chosen).into_iter().map(|part| (position.0, part))
    }

    fn split(&self, position: Self::Position) -> impl IntoIterator<Item = Self::Position> {
        self.of(&position).split(position.1).into_iter().map(move |part| (position.0, part))
    }

    fn canonical(&self, position: Self::Position) -> Self::Position {
        (position.0, self.of(&position).canonical(position.1))
    }

    fn known_value(&self, position: &Self::Position) -> Option<Nimber> {
        self.of(position).known_value(&position.1)
    }

    fn prepare(&self, position: &Self::Position, control: &Control) -> Result<(), Error> {
        self.of(position).prepare(&position.1, control)
    }

    fn known_misere_value(&self, parts: &[Self::Position]) -> Option<Nimber> {
        self.0[0].known_misere_value(&self.untagged(parts)?)
    }

    fn misere_moves(&self, parts: &[Self::Position], place: usize) -> impl Iterator<Item = G::Move> {
        let limit = crate::game::MAX_MOVES + 1;
        let moves: Vec<_> = match self.untagged(parts) {
            Some(parts) => self.0[0].misere_moves(&parts, place).take(limit).collect(),
            None => self.moves(&parts[place]).take(limit).collect(),
        };
        moves.into_iter()
    }

    fn difficulty(&self, position: &Self::Position) -> u32 {
        self.of(position).difficulty(&position.1)
    }

    fn moves_toward(&self, position: &Self::Position, value: Nimber) -> impl Iterator<Item = G::Move> {
        self.of(position).moves_toward(&position.1, value)
    }

    fn expand(&self, position: &Self::Position, options: &mut Options<Self::Position>) {
        options.add_wrapped(|inner| self.of(position).expand(&position.1, inner), |part| (position.0, part));
    }

    fn prunes(&self) -> bool {
        self.0.iter().any(G::prunes)
    }

    fn first_known(&self, parts: &[Self::Position], places: &[u32]) -> Option<(usize, Nimber)> {
        crate::game::first_known(parts, places, |part| self.known_value(part))
    }

    fn has_moves(&self, position: &Self::Position) -> bool {
        self.of(position).has_moves(&position.1)
    }

    fn expand_plainly(&self, position: &Self::Position, hooks: Hooks, options: &mut Options<Self::Position>) {
        let expand = |inner: &mut _| self.of(position).expand_plainly(&position.1, hooks, inner);
        options.add_wrapped(expand, |part| (position.0, part));
    }
}

impl<G: DenseIndex<P>, P> DenseIndex<(u32, P)> for Terms<G> {
    fn slots(&self) -> Option<usize> {
        let longest = self.0.iter().try_fold(0, |longest, rules| Some(rules.slots()?.max(longest)))?;
        longest.checked_mul(self.0.len())
    }

    fn index(&self, position: &(u32, P)) -> usize {
        self.of(position).index(&position.1).saturating_mul(self.0.len()).saturating_add(position.0 as usize)
    }

    fn is_compact(&self) -> bool {
        self.0.iter().all(G::is_compact)
    }
}

impl<G> Notation<(u32, G::Position), G::Move> for Terms<G>
where
    G: ImpartialGame + Notation<G::Position, G::Move> + Clone + Eq,
{
    fn parse(&self, text: &str) -> Result<(Self, (u32, G::Position)), ParseError> {
        let mut terms = self.clone();
        let position = terms.admit(self.0[0].parse(text)?)?;
        Ok((terms, position))
    }

    fn layout(&self) -> Layout {
        self.0[0].layout()
    }

    fn reading(&self, text: &str) -> Option<String> {
        self.0[0].reading(text)
    }

    fn show(&self, position: &(u32, G::Position)) -> String {
        self.of(position).show(&position.1)
    }

    fn parse_move(&self, position: &(u32, G::Position), text: &str) -> Result<G::Move, ParseError> {
        self.of(position).parse_move(&position.1, text)
    }

    fn show_move(&self, position: &(u32, G::Position), chosen: &G::Move) -> String {
        self.of(position).show_move(&position.1, chosen)
    }

    fn samples(&self) -> Vec<String> {
        self.0[0].samples()
    }

    fn draw(&self, position: &(u32, G::Position)) -> Vec<String> {
        self.of(position).draw(&position.1)
    }

    fn regions(&self, position: &(u32, G::Position)) -> Vec<(u32, G::Position)> {
        self.of(position).regions(&position.1).into_iter().map(|region| (position.0, region)).collect()
    }
}

impl<G: fmt::Display> fmt::Display for Terms<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(G::to_string).collect::<Vec<_>>().join(" + "))
    }
}
