use std::{borrow::Cow, fmt::Display, str::FromStr, sync::Arc};

use grundy::{ImpartialGame, ParseError, ScoredGame};
use serde::Serialize;

use crate::{
    error::Error,
    game::{Game, Reader, Readers},
    rules::Rules,
    sum::Sums,
};

/// Games by name.
#[derive(Clone, Default)]
pub struct Catalog(Vec<Entry>);

/// One game of a [`Catalog`], and what people are told of it.
///
/// ```
/// # use grundy::{ImpartialGame, parse_number};
/// # use grundy_catalog::{Catalog, Entry, Rules};
/// # struct TakeUpTo(u32);
/// # impl ImpartialGame for TakeUpTo {
/// #     type Position = u32;
/// #     type Move = u32;
/// #     fn moves(&self, &heap: &u32) -> impl Iterator<Item = u32> { 1..=heap.min(self.0) }
/// #     fn play(&self, &heap: &u32, take: u32) -> impl IntoIterator<Item = u32> { [heap - take] }
/// # }
/// let take = Entry::with_parameter("take:3", |most| Ok(Rules::impartial(TakeUpTo(parse_number(most, "a number")?))));
/// let catalog = Catalog::new().with(take.described("take up to this many", "a heap").with_example("21"));
/// assert_eq!(catalog.find("take:2")?.read("9")?.moves(10)?, ["1", "2"]);
/// # Ok::<(), grundy_catalog::Error>(())
/// ```
#[derive(Clone, Serialize)]
pub struct Entry {
    /// Its name, with an example of its parameter after a colon if it takes one.
    pub game: Text,
    /// A position. Play begins there by default, and so does the suite if the game has no samples.
    pub example: Option<Text>,
    /// How positions are written.
    pub positions: Option<Text>,
    /// What a move does.
    pub rules: Option<Text>,
    #[serde(skip)]
    build: Arc<Build>,
}

type Text = Cow<'static, str>;
type Build = dyn Fn(&str) -> Result<Readers, ParseError> + Send + Sync;

impl Entry {
    /// A game with one set of rules.
    pub fn new(name: &str, rules: Rules) -> Self {
        let rules = rules.named(name);
        Self::of(name.to_string().into(), move |_| Ok(rules.clone().into()))
    }

    /// A game whose name takes a parameter. `usage` has an example of it, as in `take:3`.
    pub fn with_parameter(
        usage: &str,
        build: impl Fn(&str) -> Result<Rules, ParseError> + Send + Sync + 'static,
    ) -> Self {
        let name = name_and_parameter(usage).0.to_string();
        Self::of(usage.to_string().into(), move |parameter| {
            Ok(build(parameter)?.named(&format!("{name}:{parameter}")).into())
        })
    }

    pub(crate) fn of(
        game: Text,
        build: impl Fn(&str) -> Result<Readers, ParseError> + Send + Sync + 'static,
    ) -> Self {
        Self { game, example: None, positions: None, rules: None, build: Arc::new(build) }
    }

    /// Says what a move does, and how positions are written.
    pub fn described(self, rules: impl Into<Text>, positions: impl Into<Text>) -> Self {
        Self { rules: Some(rules.into()), positions: Some(positions.into()), ..self }
    }

    /// Gives it an example.
    pub fn with_example(self, position: impl Into<Text>) -> Self {
        Self { example: Some(position.into()), ..self }
    }

    /// Letter case and punctuation do not count.
    fn is_named(&self, name: &str) -> bool {
        fn letters(game: &str) -> impl Iterator<Item = char> {
            name_and_parameter(game)
                .0
                .chars()
                .filter(|letter| letter.is_alphanumeric())
                .flat_map(char::to_lowercase)
        }
        letters(&self.game).eq(letters(name))
    }

    fn open(&self, text: &str) -> Result<Game, Error> {
        let (name, parameter) = name_and_parameter(text);
        let built = match (parameter, name_and_parameter(&self.game).1) {
            (None, Some(_)) => Err(ParseError::new(format!("{name} needs a parameter"))),
            (Some(_), None) => Err(ParseError::new(format!("{name} takes no parameter"))),
            _ => (self.build)(parameter.unwrap_or_default()),
        };
        let readers = built.map_err(|cause| Error::Parameter { cause, usage: self.game.to_string() })?;
        Ok(Game::new(text, self.clone(), Reader::One(readers)))
    }
}

pub(crate) fn name_and_parameter(game: &str) -> (&str, Option<&str>) {
    game.split_once(':').map_or((game, None), |(name, parameter)| (name.trim(), Some(parameter.trim())))
}

impl Catalog {
    /// One with no games.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an impartial game, as [`Rules::impartial`] reads and prints it.
    pub fn impartial<G>(self, name: &str, game: G) -> Self
    where
        G: ImpartialGame<Position: FromStr<Err: Display> + Display> + 'static,
    {
        self.with(Entry::new(name, Rules::impartial(game)))
    }

    /// Adds a scored game, as [`Rules::scored`] reads and prints it.
    pub fn scored<G>(self, name: &str, game: G) -> Self
    where
        G: ScoredGame<Position: FromStr<Err: Display> + Display> + 'static,
    {
        self.with(Entry::new(name, Rules::scored(game)))
    }

    /// Adds a game, in place of any of the same name.
    pub fn with(mut self, entry: Entry) -> Self {
        self.0.retain(|old| !old.is_named(&entry.game));
        self.0.push(entry);
        self
    }

    #[cfg(feature = "builtin")]
    pub(crate) fn of(entries: Vec<Entry>) -> Self {
        Self(entries)
    }

    /// Each game, and `sum` if there are several.
    pub fn entries(&self) -> Vec<Entry> {
        let sum = Some(self.sum()).filter(|_| self.0.len() > 1 && !self.has("sum"));
        self.0.iter().cloned().chain(sum).collect()
    }

    /// Whether it has a game of this name.
    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|entry| entry.is_named(name))
    }

    /// The game of this name and parameter, such as `cram` or `octal:0.137`. The positions of the game `sum` are
    /// those of any impartial games here, as in `cram(4x5) + kayles(27)`.
    pub fn find(&self, game: &str) -> Result<Game, Error> {
        if game.trim().eq_ignore_ascii_case("sum") && !self.has("sum") {
            return Ok(Game::new(game.trim(), self.sum(), Reader::Sum(Sums::new(self.clone()))));
        }
        self.find_term(game.trim())
    }

    pub(crate) fn find_term(&self, game: &str) -> Result<Game, Error> {
        let unknown = || Error::UnknownGame {
            name: name_and_parameter(game).0.into(),
            games: self.entries().iter().map(|entry| entry.game.to_string()).collect(),
        };
        self.0.iter().find(|entry| entry.is_named(game)).ok_or_else(unknown)?.open(game)
    }

    fn sum(&self) -> Entry {
        let sum = Entry::of("sum".into(), |_| Err(ParseError::new("a sum has no rules of its own")));
        let sum = sum.described(
            "move in any one of several impartial games",
            "terms such as GAME(POSITION), joined by +",
        );
        Entry {
            example: (self.has("cram") && self.has("kayles")).then_some("cram(3x4)+kayles(7)".into()),
            ..sum
        }
    }
}
