use std::marker::PhantomData;

use grundy::{
    Control, DenseIndex, Error, ImpartialGame, Knowledge, Misere, Nimber, Notation, Outcome, ParseError,
    Score, Solvable, Solver, SpragueGrundy, Sum, Terms,
    compare::{Comparison, Hooks, Report},
    memo::{AnyMemo, Backend, Memo, Packed, SumMemo},
    proof::{Certificate, Claim, Flaw, check_nimber_under},
    text::Layout,
};
use grundy_testkit::{Summary, suite};

use super::{
    answer::{Answer, Board, Wants},
    case::Case,
    explain::{Oracle, explain},
    game::{CompareSettings, Play, Tier, by_rules},
    problem::{EngineOf, Named, Problem, Stored},
};

/// What the commands need of an impartial game, however it ends.
pub trait Playable: Solvable<Position: Stored> + Notation<Self::Position, Self::Move> + Named {}
impl<G: Solvable<Position: Stored> + Notation<G::Position, G::Move> + Named> Playable for G {}

/// How a game ends, and the memo that suits that.
trait Ending<G: Solvable>: Send + Sync + 'static {
    const IS_MISERE: bool;
    type Memo: Memo<G::Position, Knowledge>;
    fn memo(game: &G, backend: Backend, budget: Option<usize>) -> Result<Self::Memo, Error>;
}

struct LastWins;
struct LastLoses;

impl<G: ImpartialGame<Position: Packed> + DenseIndex<G::Position> + Clone> Ending<G> for LastWins {
    const IS_MISERE: bool = false;
    type Memo = AnyMemo<G, G::Position, Knowledge>;

    fn memo(game: &G, backend: Backend, budget: Option<usize>) -> Result<Self::Memo, Error> {
        AnyMemo::new(backend, game.clone(), budget)
    }
}

impl<G: ImpartialGame<Position: Packed> + DenseIndex<G::Position> + Clone> Ending<Misere<G>> for LastLoses {
    const IS_MISERE: bool = true;
    type Memo = SumMemo<G, G::Position, Knowledge>;

    fn memo(game: &Misere<G>, backend: Backend, budget: Option<usize>) -> Result<Self::Memo, Error> {
        SumMemo::new(backend, game.0.clone(), budget)
    }
}

struct SumOf<G: Solvable, E> {
    game: G,
    sum: Sum<G::Position>,
    ending: PhantomData<E>,
}

fn case<G: Playable, E: Ending<G>>(game: G, sum: Sum<G::Position>) -> Box<dyn Case> {
    Box::new(SumOf::<G, E> { game, sum, ending: PhantomData })
}

impl<G: Playable, E: Ending<G>> Problem for SumOf<G, E> {
    type Game = G;
    type Algorithm = SpragueGrundy<G>;
    type Memo = E::Memo;
    type Claim = Claim;

    fn game(&self) -> &G {
        &self.game
    }

    fn memo(&self, backend: Backend, budget: Option<usize>) -> Result<E::Memo, Error> {
        E::memo(&self.game, backend, budget)
    }

    fn answer(&self, solver: &mut EngineOf<Self>, wants: Wants) -> Result<Answer, Error> {
        // The solver's copy of the rules is the one that holds whatever they have prepared.
        explain(&*solver.game().clone(), &self.sum, solver, wants, E::IS_MISERE)
    }

    fn boards(&self) -> Vec<Board> {
        self.sum.iter().map(|term| Board::plain(self.game.show(term), self.game.draw(term))).collect()
    }

    fn moves(&self, most: usize) -> Vec<String> {
        self.sum.moves(&self.game).take(most).map(|chosen| self.sum.show_move(&self.game, &chosen)).collect()
    }

    fn after(&self, chosen: &str) -> Result<(Self, Score), ParseError> {
        // A misere game is one position that numbers its own parts.
        let chosen = if E::IS_MISERE {
            (0, self.game.parse_move(&self.sum[0], chosen)?)
        } else {
            self.sum.parse_move(&self.game, chosen)?
        };
        Ok((
            Self { game: self.game.clone(), sum: self.sum.after(&self.game, chosen), ending: PhantomData },
            0,
        ))
    }

    fn is_scored(&self) -> bool {
        false
    }

    fn prove(
        &self,
        solver: &mut EngineOf<Self>,
        outcome_only: bool,
    ) -> Result<Certificate<G::Position, Claim>, Error> {
        if outcome_only { solver.prove_outcome(&self.sum) } else { solver.prove_nimber(&self.sum) }
    }

    fn check(&self, certificate: &Certificate<G::Position, Claim>, control: &Control) -> Result<(), Flaw> {
        check_nimber_under(&self.game, &self.sum, certificate, control)
    }

    fn gives_value(claim: Claim) -> bool {
        matches!(claim, Claim::Is(1..))
    }

    fn describe(claim: Claim) -> String {
        format!("the {} {claim}", if E::IS_MISERE { "misere value" } else { "nimber" })
    }
}

impl<G: Solvable, M: Memo<G::Position, Knowledge>> Oracle<G> for Solver<G, M> {
    type Error = Error;

    fn outcome(&mut self, sum: &[G::Position]) -> Result<Outcome, Error> {
        Solver::outcome(self, sum)
    }

    fn nimber(&mut self, sum: &[G::Position]) -> Result<Option<Nimber>, Error> {
        self.nimber_of_sum(sum).map(Some)
    }

    fn winning_moves(&mut self, sum: &[G::Position], all: bool) -> Result<Vec<(usize, G::Move)>, Error> {
        if all { Solver::winning_moves(self, sum) } else { self.winning_move(sum).map(Vec::from_iter) }
    }
}

pub type ImpartialComparison<G> = Comparison<G, SpragueGrundy<G>>;

/// An impartial game, with the methods besides search that a comparison should measure.
pub struct Impartial<G: ImpartialGame> {
    pub game: G,
    pub other_methods: fn(&mut ImpartialComparison<G>, Option<usize>),
    pub other_misere_methods: fn(&mut ImpartialComparison<Misere<Terms<G>>>, Option<usize>),
}

impl<G: ImpartialGame> Impartial<G> {
    pub fn new(game: G) -> Self {
        Self { game, other_methods: |_, _| {}, other_misere_methods: |_, _| {} }
    }
}

fn compare<G: Playable, E: Ending<G>>(
    jobs: Vec<(G, G::Position)>,
    settings: &CompareSettings,
    other_methods: fn(&mut ImpartialComparison<G>, Option<usize>),
) -> Report {
    let mut comparison =
        Comparison::impartial(by_rules(jobs)).with_limits(settings.control.clone(), settings.time_limit);
    if E::IS_MISERE {
        // A misere sum is split as part of its canonical form, so the two can only go together.
        comparison = comparison.with_hooks(&[Hooks::ALL, Hooks { symmetry: false, splitting: false }]);
    }
    comparison.backends(|game, backend, budget| E::memo(game, backend, budget.or(settings.memory)));
    other_methods(&mut comparison, settings.memory);
    comparison.report()
}

impl<G> Tier for Impartial<G>
where
    G: ImpartialGame<Position: Packed + Stored>
        + Notation<G::Position, G::Move>
        + DenseIndex<G::Position>
        + Named,
{
    fn parse(&self, text: &str, Play { misere, .. }: Play) -> Result<Box<dyn Case>, ParseError> {
        if !misere
            && !text.contains('+')
            && let [term] = self.layout().terms(text)?[..]
        {
            let (game, position) = self.game.parse(term)?;
            return Ok(case::<_, LastWins>(game, [position].into()));
        }
        let (terms, sum) = Terms::parse_sum(&self.game, text)?;
        Ok(match terms.rules() {
            _ if misere => case::<_, LastLoses>(Misere(terms), [sum].into()),
            [game] => case::<_, LastWins>(game.clone(), sum.iter().map(|term| term.1.clone()).collect()),
            _ => case::<_, LastWins>(terms, sum),
        })
    }

    fn layout(&self) -> Layout {
        self.game.layout()
    }

    fn reading(&self, text: &str) -> Option<String> {
        self.game.reading(text)
    }

    fn verify(&self, seed: u64) -> Result<Summary, Box<grundy_testkit::Failure>> {
        suite!(self.game.clone()).seed(seed).run()
    }

    fn compare(
        &self,
        texts: &[String],
        misere: bool,
        settings: &CompareSettings,
    ) -> Result<Report, ParseError> {
        if misere {
            let sums = texts
                .iter()
                .map(|text| Terms::parse_sum(&self.game, text).map(|(terms, sum)| (Misere(terms), sum)));
            return Ok(compare::<_, LastLoses>(
                sums.collect::<Result<_, _>>()?,
                settings,
                self.other_misere_methods,
            ));
        }
        let terms = texts.iter().map(|text| self.layout().terms(text)).collect::<Result<Vec<_>, _>>()?;
        let terms = terms.into_iter().flatten().map(|term| self.game.parse(term));
        Ok(compare::<_, LastWins>(terms.collect::<Result<_, _>>()?, settings, self.other_methods))
    }
}
