use ahash::AHashMap;
use grundy::{
    Bounds, Control, Error, Negamax, Outcome, Score, ScoredGame,
    erased::{AnyScored, Opaque},
};

use crate::{
    backends::{Backend, hash},
    checks::Rules,
    failure::{Broken, Check, Law},
    plain::{Answer, PLAIN_BUDGET, PLAIN_DEPTH, Plain, Show, Stop, same_set, sorted},
};

pub(crate) struct PlainScored {
    game: AnyScored,
    /// Each position's score and the size of its tree; `None` while it is being solved.
    solved: AHashMap<Opaque, Option<(i64, u64)>>,
    budget: usize,
    transpositions: u64,
}

impl PlainScored {
    pub(crate) fn new(game: AnyScored) -> Self {
        Self { game, solved: AHashMap::new(), budget: 0, transpositions: 0 }
    }

    /// Minimax with no hook and no pruning.
    fn explore(&mut self, position: &Opaque, depth: usize) -> Result<(i64, u64), Stop> {
        if let Some((held, &known)) = self.solved.get_key_value(position) {
            // In a large game, comparing at every one would take most of the suite's time.
            self.transpositions += 1;
            let is_sampled = self.transpositions < 20_000 || self.transpositions.is_multiple_of(17);
            Law::Equality.require(!is_sampled || self.plays_alike(held, position), || {
                format!("{held:?} equals {position:?}, which plays differently")
            })?;
            return known.ok_or_else(Stop::cycle);
        }
        self.budget = self.budget.checked_sub(1).filter(|_| depth < PLAIN_DEPTH).ok_or(Stop::TooLarge)?;
        self.solved.insert(position.clone(), None);
        let gains = self.gains(position, depth).inspect_err(|_| _ = self.solved.remove(position))?;
        let score = gains
            .iter()
            .map(|&(_, gain, _)| gain)
            .max()
            .unwrap_or_else(|| self.game.final_score(position).into());
        let found = (score, gains.iter().fold(1u64, |total, &(_, _, size)| total.saturating_add(size)));
        self.solved.insert(position.clone(), Some(found));
        Ok(found)
    }

    /// Each move, what it gets, and the size of the tree after it.
    fn gains(&mut self, position: &Opaque, depth: usize) -> Result<Vec<(Opaque, i64, u64)>, Stop> {
        let moves: Vec<_> = self.game.moves(position).collect();
        let gain = |chosen: Opaque| {
            let (reply, size) = self.explore(&self.game.play(position, chosen.clone()), depth + 1)?;
            Ok((chosen.clone(), i64::from(self.game.points(position, &chosen)) - reply, size))
        };
        moves.into_iter().map(gain).collect()
    }

    fn plays_alike(&self, a: &Opaque, b: &Opaque) -> bool {
        let moves = |position| {
            self.game.moves(position).map(move |chosen| (self.game.points(position, &chosen), chosen))
        };
        moves(a).eq(moves(b))
            && (moves(a).next().is_some() || self.game.final_score(a) == self.game.final_score(b))
    }

    fn score(&mut self, position: &Opaque) -> Result<(i64, u64), Stop> {
        self.budget = 4 * PLAIN_BUDGET;
        self.explore(position, 0)
    }

    fn best_moves(&mut self, position: &Opaque) -> Result<Vec<Opaque>, Stop> {
        let (score, _) = self.score(position)?;
        Ok(sorted(
            self.gains(position, 0)?
                .into_iter()
                .filter(|&(_, gain, _)| gain == score)
                .map(|(chosen, ..)| chosen),
        ))
    }
}

impl Plain for PlainScored {
    fn solve(&mut self, position: &Opaque) -> Result<(Answer, u64), Stop> {
        self.score(position).map(|(score, size)| (score.into(), size))
    }

    fn search(&self, backend: &Backend, rules: &Rules, position: &Opaque) -> Option<Result<Answer, Error>> {
        Some(Negamax::with_memo(self.game.clone(), backend.make(rules)?).score(position).map(Answer::from))
    }

    fn check_moves(&self, position: &Opaque, show: Show) -> Check {
        let game = &self.game;
        let legal: Vec<_> = game.moves(position).collect();
        let illegal = game.sensible_moves(position).find(|chosen| !legal.contains(chosen));
        Law::CandidateMoves
            .require(illegal.is_none(), || format!("sensible_moves lists {illegal:?}, which is not legal"))?;
        let mut children = Vec::new();
        game.expand(position, &mut children);
        let expanded = children.into_iter().map(|child| {
            (child.position, child.points, child.priority, child.bounds.lower, child.bounds.upper)
        });
        let expected = game.sensible_moves(position).map(|chosen| {
            let child = game.canonical(game.play(position, chosen.clone()));
            let Bounds { lower, upper } = game.bounds(&child);
            (child, game.points(position, &chosen), game.priority(position, &chosen), lower, upper)
        });
        same_set(
            Law::Expand,
            ["expand", "the default"],
            [expanded.collect(), expected.collect()],
            |(child, points, priority, lower, upper)| {
                format!(
                    "the child {} with {points} points, priority {priority} and bounds {lower} to {upper}",
                    show(child)
                )
            },
        )
    }

    fn check_hooks(&mut self, position: &Opaque, show: Show) -> Result<(), Stop> {
        let ((score, _), canonical) = (self.score(position)?, self.game.canonical(position.clone()));
        let (canonical_score, _) = self.score(&canonical)?;
        let becomes = || {
            format!(
                "{} (score {score}) becomes {} (score {canonical_score})",
                show(position),
                show(&canonical)
            )
        };
        Law::Canonical.require(score == canonical_score, becomes)?;
        let again = self.game.canonical(canonical.clone());
        Law::Canonical.require(again == canonical, || {
            format!("{} becomes {} in its turn", show(&canonical), show(&again))
        })?;
        for position in [position, &canonical] {
            self.game
                .prepare(position, &Control::default())
                .map_err(|error| Broken(Law::Bounds, error.to_string()))?;
            let Bounds { lower, upper } = self.game.bounds(position);
            Law::Bounds.require((lower.into()..=upper.into()).contains(&score), || {
                format!("{} scores {score}, not {lower} to {upper}", show(position))
            })?;
            let best = self.best_moves(position)?;
            let is_kept =
                best.is_empty() || self.game.sensible_moves(position).any(|chosen| best.contains(&chosen));
            Law::CandidateMoves.require(is_kept, || {
                format!("in {}, sensible_moves leaves out all of {best:?}", show(position))
            })?;
        }
        Ok(())
    }

    fn check_engines(&mut self, position: &Opaque, _: &Opaque) -> Result<(), Stop> {
        let ((score, _), best) = (self.score(position)?, self.best_moves(position)?);
        let mut engine = Negamax::with_memo(self.game.clone(), hash());
        Law::Engines.expect("negamax", engine.outcome(position), Outcome::of(score.signum() as Score))?;
        let gets =
            engine.move_that_gets(position, score).map(|found| found.map(|chosen| best.contains(&chosen)));
        Law::WinningMoves.expect(
            "move_that_gets' being among the best moves",
            gets,
            best.first().map(|_| true),
        )?;
        Ok(Law::WinningMoves.expect("best_moves", engine.best_moves(position).map(sorted), best)?)
    }
}
