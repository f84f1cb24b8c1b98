use grundy::{
    AlphaBeta, Bounds, Control, DenseIndex, Error, Notation, Outcome, ParseError, Score, ScoredGame,
    compare::{Comparison, Report},
    file::RESULTS,
    memo::{AnyMemo, Backend, Packed},
    proof::{Certificate, Flaw, ScoreClaim, check_score_under},
    text::Layout,
};
use grundy_testkit::{Summary, suite};

use super::{
    answer::{Answer, Board, Picture, Value, Wants},
    case::Case,
    game::{CompareSettings, Play, Tier, by_rules},
    problem::{EngineOf, Named, Problem, Stored},
};

/// What the commands need of a scored game.
pub trait Playable:
    ScoredGame<Position: Stored + Packed>
    + Notation<Self::Position, Self::Move>
    + DenseIndex<Self::Position>
    + Named
{
}
impl<
    G: ScoredGame<Position: Stored + Packed> + Notation<G::Position, G::Move> + DenseIndex<G::Position> + Named,
> Playable for G
{
}

struct Position<G: ScoredGame> {
    game: G,
    position: G::Position,
    /// The rules to search by, if their scores also tell how soon the game ends. Only the sign is then reported.
    hurried: Option<G>,
}

impl<G: Playable> Position<G> {
    /// The moves that keep the outcome, those with the best timing first.
    fn timed_moves(
        &self,
        engine: &mut EngineOf<Self>,
        outcome: Outcome,
        all: bool,
    ) -> Result<Vec<G::Move>, Error> {
        let best = if outcome == Outcome::Draw { 0 } else { engine.score(&self.position)?.into() };
        if !all {
            return engine.move_that_gets(&self.position, best).map(Vec::from_iter);
        }
        let mut moves = engine.moves_that_get(&self.position, best)?;
        let others = match outcome {
            Outcome::Loss => self.game.moves(&self.position).collect(),
            _ => engine.moves_that_get(&self.position, best.signum())?,
        };
        let others: Vec<_> = others.into_iter().filter(|chosen| !moves.contains(chosen)).collect();
        moves.extend(others);
        Ok(moves)
    }
}

impl<G: Playable> Problem for Position<G> {
    type Game = G;
    type Algorithm = AlphaBeta<G>;
    type Memo = AnyMemo<G, G::Position, Bounds>;
    type Claim = ScoreClaim;

    fn game(&self) -> &G {
        self.hurried.as_ref().unwrap_or(&self.game)
    }

    fn stored_as(&self) -> (String, &'static str) {
        (self.game.to_string(), if self.hurried.is_some() { "hurried results" } else { RESULTS })
    }

    fn memo(&self, backend: Backend, budget: Option<usize>) -> Result<Self::Memo, Error> {
        AnyMemo::new(backend, self.game.clone(), budget)
    }

    fn answer(&self, engine: &mut EngineOf<Self>, wants: Wants) -> Result<Answer, Error> {
        let Self { game, position, hurried } = self;
        let mut score = (wants.value && hurried.is_none()).then(|| engine.score(position)).transpose()?;
        let outcome = score.map_or_else(|| engine.outcome(position), |score| Ok(Outcome::of(score)))?;
        score = score.or(wants
            .value
            .then_some(Score::from(outcome == Outcome::Win) - Score::from(outcome == Outcome::Loss)));
        let moves = match (score, outcome) {
            (None, Outcome::Loss) if !wants.all_moves => Vec::new(),
            _ if hurried.is_some() => self.timed_moves(engine, outcome, wants.all_moves)?,
            _ if wants.all_moves => engine.best_moves(position)?,
            _ if !wants.one_move => Vec::new(),
            _ => Vec::from_iter(
                engine.move_that_gets(position, score.unwrap_or((outcome == Outcome::Win).into()).into())?,
            ),
        };
        let after = |chosen: &G::Move| (0, game.draw(&game.play(position, chosen.clone())));
        let picture = wants
            .picture
            .then(|| Picture { boards: Problem::boards(self), moves: moves.iter().map(after).collect() });
        let moves = moves.iter().map(|chosen| game.show_move(position, chosen)).collect();
        let are_best = score.is_some() || wants.all_moves || outcome != Outcome::Win;
        Ok(Answer {
            outcome,
            are_best,
            value: score.map(Value::Score),
            moves,
            picture: picture.unwrap_or_default(),
        })
    }

    fn boards(&self) -> Vec<Board> {
        vec![Board {
            has_numbered_columns: G::MOVES_ARE_COLUMNS,
            ..Board::plain(self.game.show(&self.position), self.game.draw(&self.position))
        }]
    }

    fn moves(&self, most: usize) -> Vec<String> {
        self.game
            .moves(&self.position)
            .take(most)
            .map(|chosen| self.game.show_move(&self.position, &chosen))
            .collect()
    }

    fn after(&self, chosen: &str) -> Result<(Self, Score), ParseError> {
        let chosen = self.game.parse_move(&self.position, chosen)?;
        let points = self.game.points(&self.position, &chosen);
        Ok((
            Self {
                game: self.game.clone(),
                position: self.game.play(&self.position, chosen),
                hurried: self.hurried.clone(),
            },
            points,
        ))
    }

    fn is_scored(&self) -> bool {
        true
    }

    fn prove(
        &self,
        engine: &mut EngineOf<Self>,
        outcome_only: bool,
    ) -> Result<Certificate<G::Position, ScoreClaim>, Error> {
        // Where a win scores 1, the outcome says it all, and showing that nothing scores 2 is a long proof.
        let Bounds { lower, upper } = self.game.bounds(&self.position);
        if outcome_only || (lower >= -1 && upper <= 1) {
            engine.prove_outcome(&self.position)
        } else {
            engine.prove_score(&self.position)
        }
    }

    fn check(
        &self,
        certificate: &Certificate<G::Position, ScoreClaim>,
        control: &Control,
    ) -> Result<(), Flaw> {
        check_score_under(&self.game, &self.position, certificate, control)
    }

    fn gives_value(claim: ScoreClaim) -> bool {
        claim.at_least == claim.at_most && claim.at_least != Some(0)
    }

    fn describe(claim: ScoreClaim) -> String {
        format!("the score {claim}")
    }
}

/// A scored game.
pub struct Scored<G> {
    pub game: G,
    /// For a game that scores only 1, 0 and -1: rules whose scores have the same signs and favour a quick win.
    pub hurry: Option<fn(&G) -> G>,
}

impl<G> Scored<G> {
    pub fn new(game: G) -> Self {
        Self { game, hurry: None }
    }
}

impl<G: Playable> Tier for Scored<G> {
    fn parse(&self, text: &str, play: Play) -> Result<Box<dyn Case>, ParseError> {
        let is_sum =
            || text.split('+').all(|term| !term.trim().is_empty() && self.game.parse(term.trim()).is_ok());
        let (game, position) = self.game.parse(text).map_err(|cause| match is_sum() {
            true => ParseError::new("only positions of an impartial game add with +"),
            false => cause,
        })?;
        let hurried = self.hurry.filter(|_| play.shows_moves).map(|hurry| hurry(&game));
        Ok(Box::new(Position { game, position, hurried }))
    }

    fn has_misere(&self) -> bool {
        false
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
        _misere: bool,
        settings: &CompareSettings,
    ) -> Result<Report, ParseError> {
        let jobs = texts.iter().map(|text| self.game.parse(text.trim())).collect::<Result<_, _>>()?;
        let mut comparison =
            Comparison::scored(by_rules(jobs)).with_limits(settings.control.clone(), settings.time_limit);
        comparison.backends(|game, backend, budget| {
            AnyMemo::new(backend, game.clone(), budget.or(settings.memory))
        });
        Ok(comparison.report())
    }
}
