use super::index::StepIndex;
use crate::{
    error::{Error, Unsupported},
    game::Value,
    memory::owned_bytes,
};

/// The steps of a proof that is being written. Each is added after those that it leans on.
pub(super) struct Steps<P, C> {
    list: Vec<(P, C)>,
    index: StepIndex,
    depth: usize,
    /// What the positions own on the heap.
    owned: usize,
}

/// More than a prover's frames take for one step.
const STACK_PER_STEP: usize = 1500;

impl<P: Value, C: Copy> Steps<P, C> {
    pub(super) fn new() -> Self {
        Self { list: Vec::new(), index: StepIndex::with_capacity(0), depth: 0, owned: 0 }
    }

    pub(super) fn about(&self, position: &P) -> impl Iterator<Item = C> {
        self.index.about(&self.list, position).map(|step| self.list[step].1)
    }

    /// Adds a step, once `justify` has added what it needs. `steps` finds this list in the prover.
    #[inline(never)]
    pub(super) fn add<T>(
        prover: &mut T,
        steps: fn(&mut T) -> &mut Self,
        step: (&P, C),
        justify: &dyn Fn(&mut T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let this = steps(prover);
        this.owned += owned_bytes(step.0);
        let bytes = 2 * size_of_val(&this.list[..]) + this.index.bytes() + this.depth * STACK_PER_STEP;
        Error::check_working_set("the proof", bytes + this.owned)?;
        this.depth += 1;
        stacker::maybe_grow(256 << 10, 16 << 20, || justify(prover))?;
        let this = steps(prover);
        this.depth -= 1;
        this.list.push((step.0.clone(), step.1));
        this.index.update(&this.list);
        Ok(())
    }

    /// The steps, each before those that it leans on.
    pub(super) fn finish(mut self) -> Vec<(P, C)> {
        self.list.reverse();
        self.list
    }
}

pub(super) fn broken_hook() -> Error {
    Error::Unsupported(Unsupported::BrokenHook)
}
