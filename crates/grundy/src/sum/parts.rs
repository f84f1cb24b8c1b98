use std::ops::Deref;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{
    error::ParseError,
    game::{Hooks, ImpartialGame, Notation, Value, for_each_part},
    sorting,
    text::{move_in_part, part_of_move},
};

/// Positions side by side. A move is a place in the list and a move in the position there.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Sum<P>(pub(super) SmallVec<[P; 4]>);

impl<P> Deref for Sum<P> {
    type Target = [P];

    #[inline]
    fn deref(&self) -> &[P] {
        &self.0
    }
}

impl<P> FromIterator<P> for Sum<P> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = P>>(parts: I) -> Self {
        Self(parts.into_iter().collect())
    }
}

impl<P, const N: usize> From<[P; N]> for Sum<P> {
    fn from(parts: [P; N]) -> Self {
        parts.into_iter().collect()
    }
}

impl<P: Value> Sum<P> {
    /// Every legal move.
    pub fn moves<C, G: ImpartialGame<C, Position = P>>(
        &self,
        game: &G,
    ) -> impl Iterator<Item = (usize, G::Move)> {
        self.iter().enumerate().flat_map(|(place, part)| game.moves(part).map(move |chosen| (place, chosen)))
    }

    /// The sum after a legal move. The other positions keep their order and their coordinates.
    pub fn after<C, G: ImpartialGame<C, Position = P>>(
        &self,
        game: &G,
        (place, chosen): (usize, G::Move),
    ) -> Self {
        let (before, after) = (self[..place].iter().cloned(), self[place + 1..].iter().cloned());
        before.chain(game.play(&self[place], chosen)).chain(after).collect()
    }

    /// Prints the positions, joined by `+`.
    pub fn show<M>(&self, game: &impl Notation<P, M>) -> String {
        self.iter().map(|part| game.show(part)).collect::<Vec<_>>().join("+")
    }

    /// Prints a move, after its place from 1 and a colon if there are several positions.
    pub fn show_move<M>(&self, game: &impl Notation<P, M>, (place, chosen): &(usize, M)) -> String {
        move_in_part(game.show_move(&self[*place], chosen), *place, self.len())
    }

    /// Reads what [`show_move`](Self::show_move) prints, or says why the move is not legal.
    pub fn parse_move<M>(&self, game: &impl Notation<P, M>, text: &str) -> Result<(usize, M), ParseError> {
        let (place, chosen) = part_of_move(text, self.len())?;
        Ok((place, game.parse_move(&self[place], chosen)?))
    }

    /// A sum of canonical parts that has the same outcome, in normal and misere play and beside any other game.
    pub(crate) fn canonical<G: ImpartialGame<Position = P>>(self, game: &G) -> Self {
        let mut sum = Self(SmallVec::new());
        for position in self.0 {
            for_each_part(game, position, Hooks::ALL, |part| sum.0.push(part));
        }
        sum.0.retain(|part| game.has_moves(part));
        sum.tidy(game, &[], &mut Brief::new());
        sum
    }

    /// Sorts canonical parts, hardest first, and drops pairs of equal parts that each last exactly one move.
    /// Unlike other equal parts, those cancel in misere play too (Conway, *On Numbers and Games*, chapter 12).
    ///
    /// `known` has the difficulties of its first parts, and `brief` keeps which parts last one move: both are dear.
    #[inline]
    pub(super) fn tidy<G: ImpartialGame<Position = P>>(
        &mut self,
        game: &G,
        mut known: &[u32],
        brief: &mut Brief<P>,
    ) {
        if self.len() < 2 {
            return;
        }
        if self.len() - known.len() > 32 {
            self.presort(game);
            known = &[];
        }
        // An insertion sort, because sums are short and nearly in order.
        let mut difficulties = SmallVec::<[u32; 8]>::from_slice(known);
        self[known.len()..].iter().for_each(|part| difficulties.push(game.difficulty(part)));
        let (difficulties, parts) = (&mut difficulties[..], &mut self.0[..]);
        for mut place in known.len().max(1)..parts.len() {
            while place > 0
                && (difficulties[place], &parts[place]) > (difficulties[place - 1], &parts[place - 1])
            {
                difficulties.swap(place, place - 1);
                parts.swap(place, place - 1);
                place -= 1;
            }
        }
        if self.windows(2).any(|pair| pair[0] == pair[1]) {
            self.drop_brief_pairs(game, brief);
        }
    }

    #[cold]
    #[inline(never)]
    fn presort<G: ImpartialGame<Position = P>>(&mut self, game: &G) {
        sorting::sort(&mut self.0);
        sorting::sort_by_key(&mut self.0, |part| game.difficulty(part));
        self.0.reverse();
    }

    #[inline(never)]
    fn drop_brief_pairs<G: ImpartialGame<Position = P>>(&mut self, game: &G, brief: &mut Brief<P>) {
        let (mut kept, parts) = (0, &mut self.0[..]);
        for place in 0..parts.len() {
            if kept > 0 && parts[kept - 1] == parts[place] && lasts_one_move(game, &parts[place], brief) {
                kept -= 1;
            } else {
                parts.swap(kept, place);
                kept += 1;
            }
        }
        self.0.truncate(kept);
    }
}

/// A few parts, each with whether it lasts exactly one move.
pub(super) type Brief<P> = SmallVec<[(P, bool); 4]>;

fn lasts_one_move<G: ImpartialGame>(game: &G, part: &G::Position, brief: &mut Brief<G::Position>) -> bool {
    if let Some(&(_, is_brief)) = brief.iter().find(|(known, _)| known == part) {
        return is_brief;
    }
    let is_brief =
        game.moves(part).all(|chosen| game.play(part, chosen).into_iter().all(|left| !game.has_moves(&left)));
    brief.truncate(15);
    brief.push((part.clone(), is_brief));
    is_brief
}
