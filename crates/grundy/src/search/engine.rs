use std::{
    fmt::Debug,
    sync::{
        Arc,
        atomic::{AtomicI64, Ordering::Relaxed},
    },
};

use serde::{Deserialize, Serialize};

use super::{
    path::Path,
    pool::{Pool, Task},
};
use crate::{
    control::Control,
    error::{Error, Limit},
    game::{Hooks, Value},
    memo::{Fact, HashMemo, Memo, Usage},
    memory::owned_bytes,
};

/// Work between polls, in memo lookups: a few tens of microseconds.
const FUEL: isize = 2000;
/// A node costs about this many lookups, besides those of its options.
const NODE_FUEL: isize = 8;
/// On a longer path, each extra thread would mostly repeat it on a stack of its own.
const DEEP: usize = 2048;
const STACK_SEGMENT: usize = 16 << 20;
const STACK_RED_ZONE: usize = 256 << 10;

/// A search algorithm on a game: [`SpragueGrundy`](crate::SpragueGrundy) or [`AlphaBeta`](crate::AlphaBeta).
/// It is not for implementing elsewhere.
pub trait Algorithm: Send + Sized {
    /// The rules.
    type Game: Send + Sync;
    /// The memo's key.
    type Position: Value;
    /// One move.
    type Move: Value;
    /// The memo's value.
    type Fact: Fact;
    /// A position's exact value.
    type Answer: Copy + Debug + Eq + Send;

    /// Finds a position's exact value.
    fn solve<M: Memo<Self::Position, Self::Fact>>(
        engine: &mut Engine<Self, M>,
        position: &Self::Position,
    ) -> Result<Self::Answer, Error>;

    /// A result that took fewer nodes is stored with a cost of zero.
    #[doc(hidden)]
    fn cheap_below(_game: &Self::Game) -> u64 {
        0
    }
    #[doc(hidden)]
    type Question: Copy + Send;
    #[doc(hidden)]
    fn new() -> Self;
    /// `owned` is what one position owns on the heap.
    #[doc(hidden)]
    fn buffered_bytes(&self, owned: usize) -> usize;
    #[doc(hidden)]
    fn answers(fact: Self::Fact, question: Self::Question) -> bool;
    /// Learns enough of a canonical position to answer the question, which `known` does not.
    #[doc(hidden)]
    fn explore<M: Memo<Self::Position, Self::Fact>>(
        engine: &mut Engine<Self, M>,
        position: &Self::Position,
        question: Self::Question,
        known: Self::Fact,
    ) -> Result<Self::Fact, Halt>;
}

/// The recursion is unwinding. The reason waits in the engine, so that results stay small.
#[derive(Debug)]
pub struct Halt;

enum Reason<F> {
    Failed(Error),
    /// Another thread has answered the question at this depth.
    Answered(usize, F),
}

/// The work that an engine has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stats {
    /// Times that a position's options were listed, on all threads.
    pub nodes: u64,
    /// What the memo holds.
    pub memo: Usage,
}

/// A game, an algorithm and a memo. Use it as a [`Solver`](crate::Solver) or a [`Negamax`](crate::Negamax).
///
/// Depth is limited only by memory: the stack grows as needed, up to a third of what the process may use.
/// After an error, a [`fail`](crate::fail) or a panic in the game's code, it can be used again.
pub struct Engine<A: Algorithm, M> {
    pub(crate) game: Arc<A::Game>,
    pub(crate) buffers: A,
    pub(crate) memo: M,
    pub(crate) control: Control,
    pub(crate) hooks: Hooks,
    pub(super) nodes: u64,
    pub(super) mode: Mode,
    path: Path<A::Position, A::Question>,
    fuel: isize,
    reported_nodes: u64,
    /// What is left of the nodes that all threads may search.
    pub(super) node_budget: Option<Arc<AtomicI64>>,
    stack_bytes: usize,
    reason: Option<Reason<A::Fact>>,
}

pub(super) enum Mode {
    /// Not inside a batch.
    Idle,
    /// Taking the job for a small one, for so many more polls. Then it begins again, on threads if it can.
    Trial(u64),
    /// On one thread until this job ends, because it went deep.
    Deep,
    Sequential,
    Parallel(Task),
}

impl Mode {
    #[inline]
    fn pool(&self) -> Option<&Pool> {
        if let Self::Parallel(task) = self { Some(&task.pool) } else { None }
    }
}

impl<A: Algorithm> Engine<A, HashMemo<A::Position, A::Fact>> {
    /// An engine with a [`HashMemo`], which suits any position type and uses one thread.
    pub fn new(game: A::Game) -> Self {
        Self::with_memo(game, HashMemo::default())
    }
}

impl<A: Algorithm, M: Memo<A::Position, A::Fact>> Engine<A, M> {
    /// An engine with this memo, which must hold nothing but facts about these rules.
    pub fn with_memo(game: A::Game, memo: M) -> Self {
        Self::assemble(Arc::new(game), memo, Control::default())
    }

    /// Sets the threads, the time limit and the observer.
    pub fn with_control(self, control: Control) -> Self {
        // The buffers hold copies of the last one.
        Self { control, buffers: A::new(), ..self }
    }

    /// Searches with only these hooks, to measure what they save. Proofs need them all.
    pub fn with_hooks(self, hooks: Hooks) -> Self {
        Self { hooks, buffers: A::new(), ..self }
    }

    /// The rules.
    pub fn game(&self) -> &Arc<A::Game> {
        &self.game
    }

    /// The limits that it works under, and the way to interrupt it.
    pub fn control(&self) -> &Control {
        &self.control
    }

    /// The memo.
    pub fn memo(&self) -> &M {
        &self.memo
    }

    /// The memo, to [merge](crate::memo::Snapshot::merge_into) what another engine has learned.
    pub fn memo_mut(&mut self) -> &mut M {
        &mut self.memo
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        Stats { nodes: self.nodes, memo: self.memo.usage() }
    }

    #[inline(never)]
    pub(crate) fn assemble(game: Arc<A::Game>, memo: M, control: Control) -> Self {
        Self {
            game,
            buffers: A::new(),
            memo,
            control,
            hooks: Hooks::ALL,
            nodes: 0,
            mode: Mode::Idle,
            path: Path::new(),
            fuel: FUEL,
            reported_nodes: 0,
            node_budget: None,
            stack_bytes: 0,
            reason: None,
        }
    }

    /// An engine for another thread.
    pub(super) fn helper(&self, memo: M) -> Self {
        Self {
            hooks: self.hooks,
            node_budget: self.node_budget.clone(),
            ..Self::assemble(self.game.clone(), memo, self.control.clone())
        }
    }

    /// Runs a recursion from its root.
    pub(crate) fn run<R>(&mut self, search: impl FnOnce(&mut Self) -> Result<R, Halt>) -> Result<R, Error> {
        if self.path.depth() > 0 {
            self.recover();
        }
        let found = search(self);
        self.path.restart();
        found.map_err(|Halt| match self.reason.take() {
            Some(Reason::Failed(error)) => error,
            _ => unreachable!("an answer is caught at the depth that asked for it"),
        })
    }

    /// Drops what a panic left half done. The memo got only finished results.
    #[cold]
    #[inline(never)]
    fn recover(&mut self) {
        while self.path.depth() > 0 {
            self.path.pop(self.mode.pool());
        }
        (self.buffers, self.stack_bytes, self.reason) = (A::new(), 0, None);
    }

    #[cold]
    pub(crate) fn fail(&mut self, error: Error) -> Halt {
        self.reason = Some(Reason::Failed(error));
        Halt
    }

    #[inline]
    pub(crate) fn recall(&self, position: &A::Position) -> A::Fact {
        Self::recall_in(&self.memo, position)
    }

    /// Most lookups are made in batches, so the rest can share one copy of the memo's code.
    #[inline(never)]
    fn recall_in(memo: &M, position: &A::Position) -> A::Fact {
        memo.get(position).unwrap_or_default()
    }

    /// Counts a node that looks up `lookups` entries.
    #[inline]
    pub(crate) fn count_node(&mut self, lookups: usize) -> Result<(), Halt> {
        self.nodes += 1;
        self.fuel -= NODE_FUEL + lookups as isize;
        if self.fuel < 0 { self.poll() } else { Ok(()) }
    }

    /// Whether the job may yet prove too small to repay any preparation.
    #[inline]
    pub(crate) fn is_on_trial(&self) -> bool {
        matches!(self.mode, Mode::Trial(_))
    }

    #[inline]
    pub(crate) fn is_at_root(&self) -> bool {
        self.path.depth() == 1
    }

    /// Whether another thread has been inside this position for a while.
    #[inline]
    pub(crate) fn is_taken(&self, position: &A::Position) -> bool {
        self.mode.pool().is_some_and(|pool| pool.is_marked(position))
    }

    /// A fact that answers `question` about a canonical position: `known`, the memo's, or a new one.
    #[inline(never)]
    pub(crate) fn ask(
        &mut self,
        position: &A::Position,
        question: A::Question,
        known: A::Fact,
    ) -> Result<A::Fact, Halt> {
        self.ask_knowing(position, question, known.merge(self.memo.get(position).unwrap_or_default()))
    }

    /// The same, where `known` has the memo's fact in it already.
    #[inline]
    pub(crate) fn ask_knowing(
        &mut self,
        position: &A::Position,
        question: A::Question,
        known: A::Fact,
    ) -> Result<A::Fact, Halt> {
        if A::answers(known, question) { Ok(known) } else { self.visit(position, question, known) }
    }

    #[inline(never)]
    fn visit(
        &mut self,
        position: &A::Position,
        question: A::Question,
        known: A::Fact,
    ) -> Result<A::Fact, Halt> {
        let (depth, nodes_before) = (self.path.depth(), self.nodes);
        // Frames are far smaller than an eighth of the red zone, so not every level has to measure, and the
        // first measurement is dear.
        if depth % 8 == 0
            && depth > 8
            && stacker::remaining_stack().map_or(self.stack_bytes == 0, |left| left < STACK_RED_ZONE)
        {
            return self.visit_on_new_stack(position, question, known);
        }
        self.path.push(position, question, self.mode.pool());
        let explored = A::explore(self, position, question, known);
        self.path.pop(self.mode.pool());
        match (explored, &self.reason) {
            (Ok(fact), _) => {
                // Another thread may have stored something meanwhile.
                let fact = if matches!(self.mode, Mode::Parallel(_)) {
                    fact.merge(self.recall(position))
                } else {
                    fact
                };
                let cost = self.nodes - nodes_before;
                self.memo.put(position, fact, if cost < A::cheap_below(&self.game) { 0 } else { cost });
                Ok(fact)
            }
            (Err(Halt), &Some(Reason::Answered(at, fact))) if at == depth => Ok(fact.merge(known)),
            (Err(Halt), _) => Err(Halt),
        }
    }

    #[cold]
    #[inline(never)]
    fn visit_on_new_stack(
        &mut self,
        position: &A::Position,
        question: A::Question,
        known: A::Fact,
    ) -> Result<A::Fact, Halt> {
        self.stack_bytes += STACK_SEGMENT;
        let explored = match self.check_working_set() {
            Ok(()) => stacker::grow(STACK_SEGMENT, || self.visit(position, question, known)),
            Err(error) => Err(self.fail(error)),
        };
        self.stack_bytes -= STACK_SEGMENT;
        explored
    }

    #[inline(never)]
    fn check_working_set(&self) -> Result<(), Error> {
        let threads = if matches!(self.mode, Mode::Parallel(_)) { self.control.threads() } else { 1 };
        let owned = self.path.last().map_or(0, owned_bytes);
        // A position stands on the path, and in the frame that asked about it.
        let path_bytes = self.path.bytes() + 2 * owned * self.path.depth();
        let bytes = self.stack_bytes + path_bytes + self.buffers.buffered_bytes(owned);
        Error::check_working_set("a search this deep", bytes * threads)
    }

    /// Passes on the nodes that have not been reported yet.
    #[inline(never)]
    pub(super) fn report(&mut self) {
        let nodes = self.nodes - std::mem::replace(&mut self.reported_nodes, self.nodes);
        self.control.advance(nodes, &|| self.memo.usage());
        if let Mode::Parallel(task) = &self.mode {
            task.pool.jobs[task.job].nodes.fetch_add(nodes, Relaxed);
        }
        if let Some(budget) = &self.node_budget {
            // The next poll comes no later than the first node too many.
            let left = budget.fetch_sub(nodes as i64, Relaxed) - nodes as i64;
            self.fuel = self.fuel.min(left.clamp(-1, FUEL as i64) as isize * NODE_FUEL);
        }
    }

    /// Counts nodes that another engine has searched and reported on this one's behalf.
    pub(super) fn absorb(&mut self, nodes: u64) {
        self.nodes += nodes;
        self.reported_nodes += nodes;
    }

    #[cold]
    #[inline(never)]
    fn poll(&mut self) -> Result<(), Halt> {
        self.fuel = FUEL;
        self.report();
        if self.fuel < 0 {
            return Err(self.fail(Error::Limit(Limit::Nodes)));
        }
        let checked = self.control.check().and_then(|()| self.path.check_for_cycle());
        checked.and_then(|()| self.check_working_set()).map_err(|error| self.fail(error))?;
        match &mut self.mode {
            Mode::Trial(_) if self.path.depth() > DEEP => {
                self.mode = Mode::Deep;
                Ok(())
            }
            Mode::Trial(0) => Err(self.fail(Error::Interrupted)),
            Mode::Trial(polls) => {
                *polls -= 1;
                Ok(())
            }
            Mode::Parallel(task) if task.pool.jobs[task.job].is_done.load(Relaxed) => {
                Err(self.fail(Error::Interrupted))
            }
            Mode::Parallel(task) if task.pool.jobs[task.job].workers.load(Relaxed) > 1 => {
                let answered = self.path.mark(&task.pool).iter().enumerate().find_map(
                    |(depth, (position, question))| {
                        let fact = Some(Self::recall_in(&self.memo, position))
                            .filter(|&fact| A::answers(fact, *question))?;
                        Some(Reason::Answered(depth, fact))
                    },
                );
                self.reason = answered;
                if self.reason.is_some() { Err(Halt) } else { Ok(()) }
            }
            Mode::Parallel(_) | Mode::Idle | Mode::Deep | Mode::Sequential => Ok(()),
        }
    }
}
