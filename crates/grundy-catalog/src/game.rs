use std::sync::Arc;

use grundy::{ParseError, attempt, erased::Opaque, heap::HeapRules, text::Layout};

use crate::{
    catalog::Entry,
    error::Error,
    position::{Play, Position},
    rules::Rules,
    sum::Sums,
};

/// A game that was [found](crate::Catalog::find) by name. It reads positions.
#[derive(Clone)]
pub struct Game {
    name: String,
    entry: Entry,
    pub(crate) play: Play,
    pub(crate) reader: Arc<Reader>,
}

pub(crate) enum Reader {
    One(Readers),
    Sum(Sums),
}

/// The rules of one game, at each width of position.
#[derive(Default)]
pub(crate) struct Readers {
    /// From the narrowest, which is the fastest. A position goes to the first that can hold it.
    pub(crate) widths: Vec<Rules>,
    /// For strips and paths that are too long for those.
    pub(crate) lines: Option<Rules>,
    pub(crate) heap: Option<HeapRules>,
    #[cfg(feature = "builtin")]
    pub(crate) pieces: Option<blockgame::Pieces>,
}

impl From<Rules> for Readers {
    fn from(rules: Rules) -> Self {
        Self { widths: vec![rules], ..Self::default() }
    }
}

impl Readers {
    /// The widest rules' error is the one that names the true limit.
    fn read_term(&self, text: &str) -> Result<(Rules, Opaque), ParseError> {
        let first = self.widths[0].parse(text);
        let read = self.widths[1..].iter().fold(first, |read, wider| read.or_else(|_| wider.parse(text)));
        read.or_else(|cause| self.lines.as_ref().and_then(|lines| lines.parse(text).ok()).ok_or(cause))
    }
}

impl Game {
    pub(crate) fn new(name: &str, entry: Entry, reader: Reader) -> Self {
        let is_scored = matches!(&reader, Reader::One(readers) if readers.widths[0].is_scored());
        Self {
            name: name.into(),
            entry,
            play: if is_scored { Play::Scored } else { Play::Normal },
            reader: reader.into(),
        }
    }

    /// Its name and parameter, as they were written.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the catalog says of it.
    pub fn entry(&self) -> &Entry {
        &self.entry
    }

    /// The same game, in which the player who cannot move wins if `misere`, and loses if not.
    pub fn with_misere(self, misere: bool) -> Result<Self, Error> {
        match (self.play, misere) {
            (Play::Scored, true) => Err(Error::NotApplicable(format!(
                "--misere is for impartial games, and in {} the two players differ or score",
                self.name
            ))),
            (Play::Scored, false) => Ok(self),
            _ => Ok(Self { play: if misere { Play::Misere } else { Play::Normal }, ..self }),
        }
    }

    /// Reads a position. Those of an impartial game add with `+`.
    pub fn read(&self, text: &str) -> Result<Position, Error> {
        let mut position = Position::new(self.play);
        attempt(|| self.read_into(&mut position, text, None)).map(|()| position)
    }

    /// Adds the terms of a text to a position, where they bear this name if they have one.
    pub(crate) fn read_into(
        &self,
        position: &mut Position,
        text: &str,
        name: Option<&str>,
    ) -> Result<(), Error> {
        let text = text.trim_matches(|mark: char| mark.is_whitespace() && mark != '\t');
        let readers = match &*self.reader {
            _ if text.trim().is_empty() && !self.takes_as_it_stands(text) => {
                let of_term = name.map(|name| format!(" of {name}")).unwrap_or_default();
                return Err(self.bad_position(ParseError::new(format!("the position{of_term} is empty"))));
            }
            Reader::Sum(sums) => return sums.read_into(position, text, self),
            Reader::One(readers) => readers,
        };
        let mut add = |text| {
            readers.read_term(text).and_then(|(rules, term)| position.push(rules, term, name.zip(Some(text))))
        };
        let is_sum =
            || text.split('+').all(|term| !term.trim().is_empty() && readers.read_term(term.trim()).is_ok());
        let added = match self.play {
            Play::Scored => add(text).map_err(|cause| {
                if is_sum() {
                    ParseError::new("only positions of an impartial game add with +")
                } else {
                    cause
                }
            }),
            _ => readers.widths[0].text().terms(text).and_then(|terms| terms.into_iter().try_for_each(add)),
        };
        added.map_err(|cause| self.bad_position(cause))
    }

    /// A user's position may be any text, even what would otherwise be a heading, a blank or an open bracket.
    pub(crate) fn takes_as_it_stands(&self, text: &str) -> bool {
        self.readers().map(|readers| &readers.widths[0]).is_some_and(|rules| {
            let is_as_printed =
                |(rules, position): (Rules, _)| rules.text().show(&position).eq_ignore_ascii_case(text);
            let reads = || Ok::<_, grundy::Error>(rules.parse(text).is_ok_and(is_as_printed));
            !rules.text().is_built_in() && self.layout() == Layout::Line && attempt(reads) == Ok(true)
        })
    }

    /// What kind of text its positions are.
    pub fn layout(&self) -> Layout {
        self.readers().map_or(Layout::Line, |readers| readers.widths[0].text().layout())
    }

    /// The usual spelling of a position, if reading it took a choice that its writer should see.
    pub fn reading(&self, text: &str) -> Option<String> {
        match &*self.reader {
            Reader::One(readers) => readers.widths[0].text().reading(text),
            Reader::Sum(sums) => sums.reading(text),
        }
    }

    /// An error that gives this cause, and the game's example.
    pub fn bad_position(&self, cause: ParseError) -> Error {
        Error::Position {
            cause,
            game: self.name.clone(),
            example: self.entry.example.as_deref().map(Into::into),
        }
    }

    pub(crate) fn readers(&self) -> Option<&Readers> {
        if let Reader::One(readers) = &*self.reader { Some(readers) } else { None }
    }
}
