use std::fmt;

use grundy::{
    ParseError, Score, attempt,
    erased::{AnyGame, Opaque},
    text::{move_in_part, part_of_move},
};
use smallvec::{SmallVec, smallvec};

use crate::{answer::Board, error::Error, rules::Rules};

pub(crate) const MAX_RULES: usize = 256;

/// How a game is won.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Play {
    Normal,
    Misere,
    Scored,
}

/// The place of its rules among a position's, and a position under them.
pub(crate) type Term = (u32, Opaque);

/// The distinct sets of rules in a position, and how it is won. Positions that have the same can share a memo.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Setting {
    pub(crate) rules: SmallVec<[Rules; 1]>,
    pub(crate) play: Play,
}

/// A position with its rules: one term, or a sum of several. It prints as it may be read.
#[derive(Clone)]
pub struct Position {
    pub(crate) setting: Setting,
    pub(crate) terms: SmallVec<[Term; 2]>,
    /// In a sum across games, each term's game, and its text until a move is made in it.
    names: Vec<(String, Option<String>)>,
}

impl Setting {
    /// A setting for each of its rules alone.
    pub(crate) fn apart(&self) -> impl Iterator<Item = Self> {
        self.rules.iter().map(|rules| Self { rules: [rules.clone()].into(), play: self.play })
    }
}

/// The name of the rules in files.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.rules.iter().map(|rules| rules.to_string()).collect();
        write!(f, "{}{}", if self.play == Play::Misere { "misere " } else { "" }, names.join(" + "))
    }
}

impl Position {
    pub(crate) fn new(play: Play) -> Self {
        Self { setting: Setting { rules: SmallVec::new(), play }, terms: SmallVec::new(), names: Vec::new() }
    }

    pub(crate) fn push(
        &mut self,
        rules: Rules,
        position: Opaque,
        name: Option<(&str, &str)>,
    ) -> Result<(), ParseError> {
        let known = &mut self.setting.rules;
        let place = known.iter().position(|known| *known == rules).unwrap_or(known.len());
        if place == MAX_RULES {
            return Err(ParseError::new(format!(
                "the sum passes the limit of {MAX_RULES} different games, boards or graphs"
            )));
        }
        if place == known.len() {
            known.push(rules);
        }
        self.names.extend(name.map(|(game, text)| (game.into(), Some(text.into()))));
        self.terms.push((place as u32, position));
        Ok(())
    }

    /// Whether it matters how much one wins by.
    pub fn is_scored(&self) -> bool {
        self.setting.play == Play::Scored
    }

    /// Its terms, as they are written and drawn.
    pub fn boards(&self) -> Result<Vec<Board>, Error> {
        attempt(|| Ok((0..self.terms.len()).map(|place| self.board(place)).collect()))
    }

    /// The first few legal moves. In a sum, each begins with its term's number and a colon.
    pub fn moves(&self, most: usize) -> Result<Vec<String>, Error> {
        attempt(|| {
            let games = self.games();
            let in_term = |(place, (rules, position)): (usize, &'_ Term)| {
                games[*rules as usize]
                    .moves(position)
                    .take(most)
                    .map(|chosen| (place, chosen))
                    .collect::<Vec<_>>()
            };
            Ok(self
                .terms
                .iter()
                .enumerate()
                .flat_map(in_term)
                .take(most)
                .map(|chosen| self.show_move(&chosen))
                .collect())
        })
    }

    /// The position after a move, and the points that it scores.
    pub fn after(&self, chosen: &str) -> Result<(Self, Score), Error> {
        attempt(|| {
            let (place, chosen) = part_of_move(chosen, self.terms.len())?;
            let term @ (tag, position) = &self.terms[place];
            let (game, chosen) =
                (self.rules_of(term).game(), self.rules_of(term).text().parse_move(position, chosen)?);
            let (points, mut next) = (game.points(position, &chosen), self.clone());
            let left = game.play(position, chosen);
            if let Some((game, _)) = self.names.get(place) {
                next.names.splice(place..=place, vec![(game.clone(), None); left.len()]);
            }
            next.terms.remove(place);
            next.terms.insert_many(place, left.into_iter().map(|left| (*tag, left)));
            Ok((next, points))
        })
    }

    /// Each term as a position of its own.
    pub(crate) fn each_term(&self) -> impl Iterator<Item = Self> {
        self.terms
            .iter()
            .map(|term| Self::single(self.rules_of(term).clone(), term.1.clone(), self.setting.play))
    }

    pub(crate) fn single(rules: Rules, position: Opaque, play: Play) -> Self {
        Self {
            setting: Setting { rules: [rules].into(), play },
            terms: smallvec![(0, position)],
            names: Vec::new(),
        }
    }

    pub(crate) fn rules_of(&self, term: &Term) -> &Rules {
        &self.setting.rules[term.0 as usize]
    }

    /// The moves under each set of rules.
    pub(crate) fn games(&self) -> Vec<AnyGame> {
        self.setting.rules.iter().map(|rules| rules.game()).collect()
    }

    /// A term as the search of this position takes it: with the place of its rules only if there are several.
    pub(crate) fn key(&self, term: &Term) -> Opaque {
        if self.setting.rules.len() == 1 { term.1.clone() } else { Opaque::new(term.clone()) }
    }

    pub(crate) fn keys(&self) -> SmallVec<[Opaque; 4]> {
        self.terms.iter().map(|term| self.key(term)).collect()
    }

    pub(crate) fn board(&self, place: usize) -> Board {
        let term = &self.terms[place];
        let rules = self.rules_of(term).text();
        Board {
            text: self.show(place),
            rows: rules.draw(&term.1),
            has_numbered_columns: rules.moves_are_columns(),
            ..Board::default()
        }
    }

    pub(crate) fn show_move(&self, (place, chosen): &(usize, Opaque)) -> String {
        let term = &self.terms[*place];
        move_in_part(self.rules_of(term).text().show_move(&term.1, chosen), *place, self.terms.len())
    }

    fn show(&self, place: usize) -> String {
        let shown = || self.rules_of(&self.terms[place]).text().show(&self.terms[place].1);
        let in_game = |(game, written): &(String, Option<String>)| {
            format!("{game}({})", written.clone().unwrap_or_else(shown))
        };
        self.names.get(place).map_or_else(shown, in_game)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&(0..self.terms.len()).map(|place| self.show(place)).collect::<Vec<_>>().join("+"))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} in {}", self.setting)
    }
}
