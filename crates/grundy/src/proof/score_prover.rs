//! Writes the proof of a score, with the engine and its memo as an oracle.

use super::{
    certificate::{Certificate, ScoreClaim},
    steps::{Steps, broken_hook},
};
use crate::{
    error::Error,
    game::{ScoredGame, attempt},
    memo::Memo,
    negamax::Negamax,
    score::{Bounds, Outcome},
};

impl<G: ScoredGame, M: Memo<G::Position, Bounds>> Negamax<G, M> {
    /// Finds a position's score, with a proof for [`check_score`](super::check_score).
    pub fn prove_score(
        &mut self,
        position: &G::Position,
    ) -> Result<Certificate<G::Position, ScoreClaim>, Error> {
        let score = Some(self.score(position)?.into());
        attempt(|| self.certify(position, ScoreClaim { at_least: score, at_most: score }))
    }

    /// Finds a position's outcome, with a proof for [`check_score`](super::check_score).
    pub fn prove_outcome(
        &mut self,
        position: &G::Position,
    ) -> Result<Certificate<G::Position, ScoreClaim>, Error> {
        let (at_least, at_most) = match self.outcome(position)? {
            Outcome::Win => (Some(1), None),
            Outcome::Draw => (Some(0), Some(0)),
            Outcome::Loss => (None, Some(-1)),
        };
        attempt(|| self.certify(position, ScoreClaim { at_least, at_most }))
    }

    fn certify(
        &mut self,
        position: &G::Position,
        claim: ScoreClaim,
    ) -> Result<Certificate<G::Position, ScoreClaim>, Error> {
        let position = self.game.canonical(position.clone());
        let mut prover = Prover { engine: self, steps: Steps::new() };
        claim.at_least.map(|score| prover.prove_at_least(&position, score)).transpose()?;
        claim.at_most.map(|score| prover.prove_at_most(&position, score)).transpose()?;
        Ok(Certificate { claim, steps: prover.steps.finish() })
    }
}

struct Prover<'a, G: ScoredGame, M> {
    engine: &'a mut Negamax<G, M>,
    steps: Steps<G::Position, ScoreClaim>,
}

impl<G: ScoredGame, M: Memo<G::Position, Bounds>> Prover<'_, G, M> {
    /// The canonical position after a move, and the score there that would make the move get exactly `score`.
    fn child(&self, position: &G::Position, chosen: G::Move, score: i64) -> (G::Position, i64) {
        let game = &self.engine.game;
        let points = i64::from(game.points(position, &chosen));
        (game.canonical(game.play(position, chosen)), points - score)
    }

    /// Whether the rules, or a step so far, give a range for the score that `suffices`.
    fn is_proved(&self, position: &G::Position, suffices: impl Fn(&ScoreClaim) -> bool) -> bool {
        let game = &self.engine.game;
        let score = (!game.has_moves(position)).then(|| game.final_score(position).into());
        suffices(&ScoreClaim { at_least: score, at_most: score })
            || self.steps.about(position).any(|claim| suffices(&claim))
    }

    fn is_proved_at_most(&self, position: &G::Position, score: i64) -> bool {
        self.is_proved(position, |claim| claim.at_most.is_some_and(|most| most <= score))
    }

    fn prove_at_least(&mut self, position: &G::Position, score: i64) -> Result<(), Error> {
        if self.is_proved(position, |claim| claim.at_least.is_some_and(|least| least >= score)) {
            return Ok(());
        }
        self.engine.control.check()?;
        let claim = ScoreClaim { at_least: Some(score), at_most: None };
        Steps::add(self, |prover| &mut prover.steps, (position, claim), &|prover| {
            let mut children = prover
                .engine
                .listed_moves(position)?
                .into_iter()
                .map(|chosen| prover.child(position, chosen, score));
            if children.any(|(child, most)| prover.is_proved_at_most(&child, most)) {
                return Ok(());
            }
            let chosen = prover.engine.move_that_gets(position, score)?.ok_or_else(broken_hook)?;
            let (child, most) = prover.child(position, chosen, score);
            prover.prove_at_most(&child, most)
        })
    }

    fn prove_at_most(&mut self, position: &G::Position, score: i64) -> Result<(), Error> {
        if self.is_proved_at_most(position, score) {
            return Ok(());
        }
        let claim = ScoreClaim { at_least: None, at_most: Some(score) };
        Steps::add(self, |prover| &mut prover.steps, (position, claim), &|prover| {
            let moves = Some(prover.engine.listed_moves(position)?).filter(|moves| !moves.is_empty());
            moves.ok_or_else(broken_hook)?.into_iter().try_for_each(|chosen| {
                let (child, least) = prover.child(position, chosen, score);
                prover.prove_at_least(&child, least)
            })
        })
    }
}
