use super::search::{AlphaBeta, Range};
use crate::{
    control::Findings,
    error::{Error, Limit},
    game::{MAX_MOVES, ScoredGame},
    memo::{Fact, HashMemo, Memo},
    score::{Bounds, Outcome, Score},
    search::Engine,
    sorting,
};

/// The alpha-beta negamax engine: scores, outcomes and best moves of a [`ScoredGame`].
pub type Negamax<G, M = HashMemo<<G as ScoredGame>::Position, Bounds>> = Engine<AlphaBeta<G>, M>;

/// With at most this many possible scores, a few null windows cost less than one wide one.
const FEW_SCORES: i64 = 256;

impl<G: ScoredGame, M: Memo<G::Position, Bounds>> Negamax<G, M> {
    /// The score of a position under best play, for the player to move.
    #[inline(never)]
    pub fn score(&mut self, position: &G::Position) -> Result<Score, Error> {
        self.together(|engine| {
            let position = engine.canonical(position.clone());
            engine.game.prepare(&position, &engine.control)?;
            let mut known = engine.game.bounds(&position);
            while known.lower < known.upper {
                engine.control.note(|| Findings::Between(known));
                let window = next_window(Range::of(known));
                known = engine.run(|engine| engine.ask(&position, window, known))?;
            }
            Ok(known.lower)
        })
    }

    /// The sign of the score. It is often much quicker than finding the score.
    pub fn outcome(&mut self, position: &G::Position) -> Result<Outcome, Error> {
        self.together(|engine| match engine.is_at_least(position, 1)? {
            true => Ok(Outcome::Win),
            false => Ok(if engine.is_above(position, -1)? { Outcome::Draw } else { Outcome::Loss }),
        })
    }

    /// Whether a position's score is this or more.
    #[inline(never)]
    pub fn is_at_least(&mut self, position: &G::Position, score: Score) -> Result<bool, Error> {
        self.together(|engine| {
            engine.game.prepare(&engine.canonical(position.clone()), &engine.control)?;
            engine.is_above(position, i64::from(score) - 1)
        })
    }

    /// Every move that gets the position's score.
    pub fn best_moves(&mut self, position: &G::Position) -> Result<Vec<G::Move>, Error> {
        self.together(|engine| {
            let score = engine.score(position)?;
            engine.moves_that_get(position, score.into())
        })
    }

    /// Every move that gets at least `score`.
    pub fn moves_that_get(&mut self, position: &G::Position, score: i64) -> Result<Vec<G::Move>, Error> {
        self.together(|engine| {
            let mut moves = Vec::new();
            for chosen in engine.listed_moves(position)? {
                if engine.gets(position, &chosen, score)? {
                    moves.push(chosen);
                }
            }
            Ok(moves)
        })
    }

    /// One move that gets at least `score`, if there is any. After a search that showed there is, it costs
    /// next to nothing. Of equal moves, it prefers one that ends the game.
    pub fn move_that_gets(&mut self, position: &G::Position, score: i64) -> Result<Option<G::Move>, Error> {
        self.together(|engine| {
            let moves = engine.listed_moves(position)?;
            let promise = |chosen: &G::Move| {
                let sure_gain = Some(engine.remembered_gain(position, chosen)).filter(|&gain| gain >= score);
                let ends_game = |_| !engine.game.has_moves(&engine.game.play(position, chosen.clone()));
                (sure_gain, sure_gain.map(ends_game), engine.game.priority(position, chosen))
            };
            let promises: Vec<_> = moves.iter().map(promise).collect();
            for place in sorting::order_by(moves.len(), &|a, b| promises[b].cmp(&promises[a])) {
                let chosen = moves[place].clone();
                if engine.gets(position, &chosen, score)? {
                    return Ok(Some(chosen));
                }
            }
            Ok(None)
        })
    }

    fn canonical(&self, position: G::Position) -> G::Position {
        if self.hooks.symmetry { self.game.canonical(position) } else { position }
    }

    #[inline(never)]
    pub(crate) fn listed_moves(&self, position: &G::Position) -> Result<Vec<G::Move>, Error> {
        let moves: Vec<_> = self.game.moves(position).take(MAX_MOVES + 1).collect();
        if moves.len() > MAX_MOVES { Err(Error::Limit(Limit::Moves)) } else { Ok(moves) }
    }

    /// The least that a move is known to get, without search.
    fn remembered_gain(&self, position: &G::Position, chosen: &G::Move) -> i64 {
        let child = self.canonical(self.game.play(position, chosen.clone()));
        let known = self.game.bounds(&child).merge(self.recall(&child));
        Range::of(known).across(self.game.points(position, chosen)).low
    }

    /// Whether a move gets at least `score`.
    #[inline(never)]
    fn gets(&mut self, position: &G::Position, chosen: &G::Move, score: i64) -> Result<bool, Error> {
        let most = i64::from(self.game.points(position, chosen)) - score;
        Ok(!self.is_above(&self.game.play(position, chosen.clone()), most)?)
    }

    #[inline(never)]
    fn is_above(&mut self, position: &G::Position, score: i64) -> Result<bool, Error> {
        let position = self.canonical(position.clone());
        let known = self.game.bounds(&position);
        let found = self.run(|engine| engine.ask(&position, Range::above(score), known))?;
        Ok(Range::of(found).low > score)
    }
}

/// Bisects, but first tries halfway to an extreme: a short game is quick to find or to rule out.
fn next_window(known: Range) -> Range {
    if known.high - known.low > FEW_SCORES {
        return Range::ALL;
    }
    let middle = known.low + (known.high - known.low) / 2;
    let guess = if middle <= 0 { middle.min(known.low / 2) } else { middle.max(known.high / 2) };
    Range::above(guess.clamp(known.low, known.high - 1))
}
