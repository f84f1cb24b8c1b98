//! Sums across games, such as `cram(4x5) + (kayles(27) - nim(3))`. An impartial game is its own negative, so signs
//! and brackets change nothing, but they must be well formed.

use std::sync::{Mutex, PoisonError};

use grundy::{ParseError, text::unpadded};

use crate::{
    catalog::{Catalog, name_and_parameter},
    error::Error,
    game::Game,
    position::{MAX_RULES, Play, Position},
};

const SIGNS: [char; 3] = ['+', '-', '−'];

pub(crate) struct Sums {
    catalog: Catalog,
    /// A game that is named again keeps its rules, and so what was found under them.
    found: Mutex<Vec<Game>>,
}

impl Sums {
    pub(crate) fn new(catalog: Catalog) -> Self {
        Self { catalog, found: Mutex::default() }
    }

    pub(crate) fn read_into(&self, position: &mut Position, text: &str, sum: &Game) -> Result<(), Error> {
        for (name, term) in terms(text).map_err(|cause| sum.bad_position(cause))? {
            if name.eq_ignore_ascii_case("sum") && !self.catalog.has(name) {
                return Err(sum.bad_position(ParseError::new(
                    "a sum within a sum needs only its brackets, not the word sum",
                )));
            }
            let game = self.find(name)?;
            if game.play == Play::Scored {
                let cause =
                    format!("only impartial games add, and in {name} the two players differ or score");
                return Err(Error::NotApplicable(cause));
            }
            game.read_into(position, term, Some(name))?;
        }
        Ok(())
    }

    pub(crate) fn reading(&self, text: &str) -> Option<String> {
        let terms = terms(text).ok()?;
        let readings: Vec<_> =
            terms.iter().map(|&(name, term)| self.find(name).ok()?.reading(term)).collect();
        let spelled = terms
            .iter()
            .zip(&readings)
            .map(|((name, term), read)| format!("{name}({})", read.as_deref().unwrap_or(term)));
        readings.iter().any(Option::is_some).then(|| spelled.collect::<Vec<_>>().join(" + "))
    }

    fn find(&self, name: &str) -> Result<Game, Error> {
        let mut found = self.found.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(game) = found.iter().find(|game| game.name() == name) {
            return Ok(game.clone());
        }
        let game = self.catalog.find_term(name)?;
        found.truncate(MAX_RULES);
        found.insert(0, game.clone());
        Ok(game)
    }
}

/// Each term's game and position.
fn terms(text: &str) -> Result<Vec<(&str, &str)>, ParseError> {
    let (mut terms, mut rest, mut open) = (Vec::new(), unpadded(text), 0usize);
    loop {
        loop {
            rest = rest.strip_prefix(&SIGNS[1..]).unwrap_or(rest).trim_start();
            let Some(inside) = rest.strip_prefix('(') else { break };
            (rest, open) = (inside.trim_start(), open + 1);
        }
        let (name, position, after) = first_term(rest)?;
        terms.push((name, position));
        rest = after.trim_start();
        while open > 0
            && let Some(after) = rest.strip_prefix(')')
        {
            (rest, open) = (after.trim_start(), open - 1);
        }
        match rest.strip_prefix(SIGNS) {
            Some(next) => rest = next.trim_start(),
            None if !rest.is_empty() => {
                return Err(ParseError::expected("joined to the sum by +", rest));
            }
            None if open > 0 => return Err(ParseError::new("a bracket of the sum is not closed")),
            None => return Ok(terms),
        }
    }
}

/// The game, the position, and what follows.
fn first_term(text: &str) -> Result<(&str, &str, &str), ParseError> {
    let is_name = |game: &str| {
        let name = name_and_parameter(game.trim()).0;
        name.starts_with(char::is_alphanumeric)
            && name.ends_with(char::is_alphanumeric)
            && name.chars().all(|mark| mark.is_alphanumeric() || " -_'’.".contains(mark))
    };
    let (name, inside) =
        text.split_once('(').filter(|&(name, _)| is_name(name)).ok_or_else(|| match text {
            "" => ParseError::new("a term of the sum is empty"),
            _ => ParseError::expected(
                "a term: write GAME(POSITION), and quote a whole sum as one argument",
                text,
            ),
        })?;
    let mut depth = 1;
    let end = inside.bytes().position(|mark| {
        depth += isize::from(mark == b'(') - isize::from(mark == b')');
        depth == 0
    });
    let end = end.ok_or_else(|| ParseError::expected("a term: its bracket is not closed", text))?;
    Ok((name.trim(), &inside[..end], &inside[end + 1..]))
}
