use std::time::Duration;

use blockgame::Pieces;
use grundy::{Control, ParseError, compare::Report, heap::HeapRules, text::Layout};
use grundy_testkit::{Law, Summary};

use super::case::Case;
use crate::failure::Failure;

pub struct CompareSettings {
    pub control: Control,
    pub time_limit: Option<Duration>,
    pub memory: Option<usize>,
}

#[derive(Clone, Copy, Default)]
pub struct Play {
    pub misere: bool,
    /// Whether moves will be asked for, and not only values.
    pub shows_moves: bool,
}

/// A game at one width of position.
pub trait Tier: Sync {
    fn parse(&self, text: &str, play: Play) -> Result<Box<dyn Case>, ParseError>;
    fn layout(&self) -> Layout;
    fn reading(&self, text: &str) -> Option<String>;
    fn has_misere(&self) -> bool {
        true
    }
    fn verify(&self, seed: u64) -> Result<Summary, Box<grundy_testkit::Failure>>;
    fn compare(
        &self,
        texts: &[String],
        misere: bool,
        settings: &CompareSettings,
    ) -> Result<Report, ParseError>;
}

/// A game that the user named.
#[derive(Default)]
pub struct Game {
    /// From the narrowest, which is the fastest. A position goes to the first that can hold it.
    pub(super) tiers: Vec<Box<dyn Tier>>,
    pub(super) play: Play,
    pub name: String,
    pub example: &'static str,
    pub rules: &'static str,
    pub(super) heap_rules: Option<HeapRules>,
    pub(super) pieces: Option<Pieces>,
}

impl Game {
    pub fn with_misere(self, misere: bool) -> Result<Self, Failure> {
        if misere && !self.tiers[0].has_misere() {
            return Err(Failure::input(format!(
                "--misere is for impartial games, and in {} the two players differ or score",
                self.name
            )));
        }
        Ok(Self { play: Play { misere, ..self.play }, ..self })
    }

    pub fn showing_moves(self, shows_moves: bool) -> Self {
        Self { play: Play { shows_moves, ..self.play }, ..self }
    }

    pub fn parse(&self, text: &str) -> Result<Box<dyn Case>, Failure> {
        if text.trim().is_empty() {
            return Err(self.bad_position("the position is empty"));
        }
        self.on_first_tier(|tier| {
            tier.parse(text.trim_matches(|mark: char| mark.is_whitespace() && mark != '\t'), self.play)
        })
    }

    pub fn layout(&self) -> Layout {
        self.tiers[0].layout()
    }

    pub fn reading(&self, text: &str) -> Option<String> {
        self.tiers[0].reading(text)
    }

    pub fn compare(
        &self,
        texts: &[String],
        control: Control,
        time_limit: Option<Duration>,
        memory: Option<usize>,
    ) -> Result<Report, Failure> {
        let settings = CompareSettings { control, time_limit, memory };
        self.on_first_tier(|tier| tier.compare(texts, self.play.misere, &settings))
    }

    pub fn verify(&self, seed: u64) -> Result<Summary, Box<grundy_testkit::Failure>> {
        let (mut total, mut uncovered) = (Summary { seed, ..Summary::default() }, None);
        for tier in &self.tiers {
            match tier.verify(seed) {
                Ok(Summary { positions, solved, .. }) => {
                    (total.positions, total.solved) = (total.positions + positions, total.solved + solved)
                }
                // A piece may fit only the boards of a wider tier.
                Err(failure) if failure.law == Law::Coverage => uncovered = Some(failure),
                Err(failure) => return Err(failure),
            }
        }
        uncovered.filter(|_| total.solved == 0).map_or(Ok(total), Err)
    }

    pub fn heap_rules(&self) -> Result<HeapRules, Failure> {
        self.heap_rules.clone().ok_or_else(|| {
            let cause = if self.name.eq_ignore_ascii_case("nim") {
                "a Nim heap is its own value".into()
            } else {
                format!("a position of {} is not one heap", self.name)
            };
            Failure::input(format!(
                "{cause}; sequence is for kayles, grundys-game, octal:CODE and subtraction:SET"
            ))
        })
    }

    pub fn bad_position(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::input(format!("{cause}; a position of {} looks like {}", self.name, self.example))
    }

    /// The widest tier's error is the one that names the true limit.
    fn on_first_tier<T>(&self, attempt: impl Fn(&dyn Tier) -> Result<T, ParseError>) -> Result<T, Failure> {
        let first = attempt(&*self.tiers[0]);
        self.tiers[1..]
            .iter()
            .fold(first, |result, tier| result.or_else(|_| attempt(&**tier)))
            .map_err(|cause| self.bad_position(cause))
    }
}

/// Gathers positions under their rules.
pub fn by_rules<G: Eq, P>(jobs: Vec<(G, P)>) -> Vec<(G, Vec<P>)> {
    let mut groups: Vec<(G, Vec<P>)> = Vec::new();
    for (rules, position) in jobs {
        match groups.iter_mut().find(|group| group.0 == rules) {
            Some(group) => group.1.push(position),
            None => groups.push((rules, vec![position])),
        }
    }
    groups
}
