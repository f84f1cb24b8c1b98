//! [`Search`] for any engine.

use std::sync::Arc;

use grundy::{
    Algorithm, Engine, ParseError, Stats,
    compare::Measurement,
    file::Codec,
    memo::{Backend, Counted, Memo, Recorder, Recording, Snapshot},
};

use super::{Delivery, Explain, Found, Oracle, Record, Search, Setup};
use crate::{error::Error, position::Position};

/// One type serves to solve, to save and to measure, so that the engine is compiled once.
type Wrapped<A, M> = Recorder<Counted<M>, <A as Algorithm>::Position, <A as Algorithm>::Fact>;

struct Open<A: Algorithm, M> {
    engine: Engine<A, Wrapped<A, M>>,
    oracle: AsOracle<A, M>,
    codec: Arc<dyn Codec<A::Position>>,
}

type AsOracle<A, M> = fn(&mut Engine<A, Wrapped<A, M>>) -> Oracle<'_>;

pub(super) fn open<A: Algorithm + 'static, M: Memo<A::Position, A::Fact> + 'static>(
    game: A::Game,
    setup: &Setup,
    memo: M,
    codec: Arc<dyn Codec<A::Position>>,
    oracle: AsOracle<A, M>,
) -> Result<Box<dyn Search>, Error> {
    let (memo, budget) = (Counted::when(setup.counts_hits, memo), setup.budget);
    let mut control = setup.control.clone();
    let memo = match &setup.record {
        Record::Nowhere => Recorder::new(memo, None),
        &Record::Above(cost) => {
            Recorder::new(memo, Some(Recording::with_codec(cost, usize::MAX, budget, codec.clone())))
        }
        Record::In(checkpoint, section) => {
            control = control.with_checkpoint(checkpoint);
            checkpoint.record(section, memo, codec.clone(), budget, &control)?
        }
    };
    if setup.backend == Backend::Hash {
        control = control.with_threads(1);
    }
    Ok(Box::new(Open {
        engine: Engine::with_memo(game, memo).with_control(control).with_hooks(setup.hooks),
        oracle,
        codec,
    }))
}

impl<A: Algorithm, M: Memo<A::Position, A::Fact>> Search for Open<A, M> {
    fn oracle(&mut self) -> Oracle<'_> {
        (self.oracle)(&mut self.engine)
    }

    fn batch(&mut self, positions: &[&Position], answer: &Explain, deliver: &mut Delivery) {
        let oracle = self.oracle;
        self.engine.batch(positions, |engine, position| answer(oracle(engine), position), deliver);
    }

    fn within(&mut self, nodes: u64, question: &mut dyn FnMut(Oracle) -> Found<()>) -> Found<bool> {
        Ok(self.engine.within(nodes, |engine| question((self.oracle)(engine)))?.is_some())
    }

    fn stats(&self) -> Stats {
        self.engine.stats()
    }

    fn measurement(&mut self) -> Measurement {
        Measurement::of(
            self.engine.stats(),
            self.engine.memo_mut().inner().hit_rate(),
            self.engine.memo().peak_bytes(),
        )
    }

    fn flush(&mut self) {
        self.engine.memo_mut().flush();
    }

    fn export(&mut self) -> Option<Vec<u8>> {
        self.engine.memo_mut().flush().map(Recording::to_bytes)
    }

    fn merge(&mut self, results: &[u8]) -> Result<(), Error> {
        let snapshot = Snapshot::from_bytes("", results, &*self.codec);
        let snapshot = snapshot.ok_or_else(|| ParseError::new("the results are not those of this game"))?;
        Ok(snapshot.merge_into(self.engine.memo_mut(), "")?)
    }
}
