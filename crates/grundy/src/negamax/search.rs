//! Fail-soft alpha-beta. Asked with the window `(alpha, beta)`, it returns true bounds on the score that
//! are exact, or have `upper <= alpha`, or have `lower >= beta`.

use crate::{
    error::{Error, Limit},
    game::{Child, MAX_MOVES, ScoredGame},
    memo::{Fact, Memo},
    score::{Bounds, Score},
    search::{Algorithm, Engine, Halt},
};

/// The [`Algorithm`] of a [`Negamax`](super::Negamax).
pub struct AlphaBeta<G: ScoredGame> {
    /// A run of children for each node on the path.
    children: Vec<Child<G::Position>>,
}

/// Two ends in 64 bits, where adding points cannot overflow and an open end stays far from every score.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub(super) low: i64,
    pub(super) high: i64,
}

const FAR: i64 = 1 << 60;

impl Range {
    pub(super) const ALL: Self = Self { low: -FAR, high: FAR };
    const BELOW_ALL: Self = Self { low: -FAR, high: -FAR };

    /// The window that asks whether a score is above `score`.
    pub(super) fn above(score: i64) -> Self {
        Self { low: score, high: score + 1 }
    }

    #[inline]
    pub(super) fn of(bounds: Bounds) -> Self {
        Self {
            low: if bounds.lower == Score::MIN { -FAR } else { bounds.lower.into() },
            high: if bounds.upper == Score::MAX { FAR } else { bounds.upper.into() },
        }
    }

    /// The same range from the other side of a move that scores `points`.
    #[inline]
    pub(super) fn across(self, points: Score) -> Self {
        Self { low: i64::from(points) - self.high, high: i64::from(points) - self.low }
    }

    #[inline]
    fn to_bounds(self) -> Option<Bounds> {
        let fits = |end: i64, open| match Score::try_from(end) {
            Ok(Score::MIN | Score::MAX) | Err(_) => (end.abs() > FAR / 2).then_some(open),
            Ok(score) => Some(score),
        };
        Some(Bounds::new(fits(self.low, Score::MIN)?, fits(self.high, Score::MAX)?))
    }
}

impl<G: ScoredGame> Algorithm for AlphaBeta<G> {
    type Game = G;
    type Position = G::Position;
    type Move = G::Move;
    type Fact = Bounds;
    type Answer = Score;
    type Question = Range;

    #[inline]
    fn cheap_below(game: &G) -> u64 {
        game.cheap_below()
    }

    fn solve<M: Memo<G::Position, Bounds>>(
        engine: &mut Engine<Self, M>,
        position: &G::Position,
    ) -> Result<Score, Error> {
        engine.score(position)
    }

    fn new() -> Self {
        Self { children: Vec::new() }
    }

    fn buffered_bytes(&self, owned: usize) -> usize {
        2 * size_of_val(&self.children[..]) + owned * self.children.len()
    }

    #[inline]
    fn answers(known: Bounds, window: Range) -> bool {
        let known = Range::of(known);
        (known.low >= known.high) | (known.high <= window.low) | (known.low >= window.high)
    }

    #[inline]
    fn explore<M: Memo<G::Position, Bounds>>(
        engine: &mut Engine<Self, M>,
        position: &G::Position,
        window: Range,
        known: Bounds,
    ) -> Result<Bounds, Halt> {
        let (first, ends) = (engine.buffers.children.len(), Range::of(known));
        let window = match engine.game.prunes() {
            true => Range { low: window.low.max(ends.low), high: window.high.min(ends.high) },
            false => Range::ALL,
        };
        let found = engine.best_child(position, window);
        engine.buffers.children.truncate(first);
        match found?.to_bounds() {
            Some(found) => Ok(found.merge(known)),
            None => Err(engine.fail(Error::Limit(Limit::Score))),
        }
    }
}

impl<G: ScoredGame, M: Memo<G::Position, Bounds>> Engine<AlphaBeta<G>, M> {
    #[inline]
    fn best_child(&mut self, position: &G::Position, window: Range) -> Result<Range, Halt> {
        let first = self.buffers.children.len();
        match self.hooks.symmetry {
            true => self.game.expand(position, &mut self.buffers.children),
            false => self.expand_without_symmetry(position),
        }
        let end = self.buffers.children.len();
        if end - first > MAX_MOVES {
            return Err(self.fail(Error::Limit(Limit::Moves)));
        }
        self.count_node(end - first)?;
        if end == first {
            let score = self.game.final_score(position).into();
            return Ok(Range { low: score, high: score });
        }
        let mut best =
            if self.game.prunes() { self.settle_without_search(first, window) } else { Range::BELOW_ALL };
        let (mut next, end) = (first, self.buffers.children.len());
        while next < self.buffers.children.len() && best.low < window.high {
            let child = self.buffers.children[next].clone();
            // The first child usually decides, so every thread helps with it.
            if next > first && next < end && self.is_taken(&child.position) {
                self.buffers.children.push(child);
            } else {
                let rest = if self.game.prunes() {
                    Range { low: window.low.max(best.low), ..window }
                } else {
                    window
                };
                // The first child was looked up just now, and nothing has been searched since.
                let found = match next == first && self.game.prunes() {
                    true => self.ask_knowing(&child.position, rest.across(child.points), child.bounds)?,
                    false => self.ask(&child.position, rest.across(child.points), child.bounds)?,
                };
                let found = Range::of(found).across(child.points);
                best = Range { low: best.low.max(found.low), high: best.high.max(found.high) };
            }
            next += 1;
        }
        Ok(if next < self.buffers.children.len() { Range { high: FAR, ..best } } else { best })
    }

    #[cold]
    #[inline(never)]
    fn expand_without_symmetry(&mut self, position: &G::Position) {
        self.game.expand_plainly(position, self.hooks, &mut self.buffers.children);
    }

    /// Removes the children whose bounds or memo entries already answer the window, and returns the best
    /// of them. The rest are left in the order to try them.
    #[inline]
    fn settle_without_search(&mut self, first: usize, window: Range) -> Range {
        let mut best = Range::BELOW_ALL;
        let mut settle = |children: &mut Vec<Child<G::Position>>,
                          learn: &dyn Fn(&Child<G::Position>) -> Bounds| {
            let mut kept = first;
            for place in first..children.len() {
                let child = &mut children[place];
                child.bounds = learn(child);
                let seen = Range::of(child.bounds).across(child.points);
                let is_settled = (seen.low >= seen.high) | (seen.high <= window.low);
                best.low = best.low.max(seen.low);
                best.high = best.high.max(if is_settled { seen.high } else { -FAR });
                children.swap(kept, place);
                kept += usize::from(!is_settled);
            }
            children.truncate(kept);
            best.low >= window.high
        };
        let children = &mut self.buffers.children;
        if !settle(children, &|child| child.bounds) {
            children[first..].iter().for_each(|child| self.memo.prefetch(&child.position));
            children[first..].sort_unstable_by_key(|child| std::cmp::Reverse(child.priority));
            settle(children, &|child| child.bounds.merge(self.memo.get(&child.position).unwrap_or_default()));
        }
        best
    }
}
