use std::{marker::PhantomData, sync::Arc};

use grundy::{
    Control, DenseIndex, ImpartialGame, Knowledge, Misere, Nimber, Solvable, Solver, SpragueGrundy, Sum,
    erased::{AnyGame, AnyImpartial, AnyIndex, Boxed, Holds, Keys, Opaque},
    file::{Codec, StoredFile},
    memo::{Memo, Packed},
    proof::{self, Certificate, check_nimber_under},
};
use grundy_testkit::Checks;
use smallvec::SmallVec;

use super::{
    Checked, Found, Nimbers, Oracle, Proved, Prover, Search, Searchable, Setup,
    codecs::{One, Whole},
    engine::open,
    joint::to_engine,
    memos::{Every, Hashed, Memos},
};
use crate::{
    error::Error,
    position::{Play, Position, Setting},
    proof::Claim,
};

pub(super) struct Impartial<K: Keys, M> {
    pub(super) game: AnyImpartial<K>,
    pub(super) index: AnyIndex<K::Key>,
    memos: PhantomData<fn() -> M>,
}

pub(crate) fn impartial<G: ImpartialGame + 'static, K: Holds<G::Position>, M: Memos<K::Key>>(
    game: Arc<G>,
    index: Option<AnyIndex<K::Key>>,
) -> Arc<dyn Searchable> {
    Arc::new(Impartial::<K, M> {
        game: AnyImpartial::new(game),
        index: index.unwrap_or_default(),
        memos: PhantomData,
    })
}

pub(crate) fn indexed_impartial<G, K>(game: Arc<G>) -> Arc<dyn Searchable>
where
    G: ImpartialGame + DenseIndex<G::Position> + 'static,
    K: Holds<G::Position, Key: Packed>,
{
    impartial::<G, K, Every>(game.clone(), Some(AnyIndex::new::<K, _>(game)))
}

impl<K: Keys, M: Memos<K::Key>> Searchable for Impartial<K, M> {
    fn game(&self) -> AnyGame {
        AnyGame::Impartial(AnyImpartial::new(Arc::new(self.game.clone())))
    }

    fn index(&self) -> AnyIndex<Opaque> {
        AnyIndex::new::<Boxed, K::Key>(Arc::new(self.index.clone()))
    }

    fn is_packed(&self) -> bool {
        M::IS_PACKED
    }

    fn add_checks(&self, checks: &mut Checks) {
        M::add_checks(checks);
    }

    fn check(&self, position: &Position, file: &StoredFile, control: &Control) -> Checked {
        match position.setting.play {
            // It is compiled once, since copying the sums takes most of the time whatever their keys are.
            Play::Misere => {
                Misere(AnyImpartial::<Boxed>::new(Arc::new(self.game.clone()))).check(position, file, control)
            }
            _ => self.game.check(position, file, control),
        }
    }

    fn open(&self, setting: &Setting, setup: &Setup) -> Result<Box<dyn Search>, Error> {
        let (game, index) = (self.game.clone(), self.index.clone());
        if setting.play == Play::Misere {
            // Each option of a sum of long keys is dear to copy anyway, so they do not earn an engine of their own.
            return if const { M::IS_PACKED && size_of::<K::Key>() >= 32 } {
                impartial::<_, Boxed, Hashed>(Arc::new(game), None).open(setting, setup)
            } else {
                let (memo, codec) = (M::of_sums(setup, index)?, Misere::<AnyImpartial<K>>::codec(setting));
                open::<SpragueGrundy<_>, _>(Misere(game), setup, memo, codec, |solver| {
                    Oracle::Nimbers(solver)
                })
            };
        }
        let (memo, codec) = (M::of_positions(setup, index)?, AnyImpartial::<K>::codec(setting));
        open::<SpragueGrundy<_>, _>(game, setup, memo, codec, |solver| Oracle::Nimbers(solver))
    }
}

/// What differs between normal and misere play.
trait Ending: Solvable + Sized {
    fn position(key: &Opaque) -> Self::Position;
    fn opaque(chosen: Self::Move) -> Opaque;
    fn codec(setting: &Setting) -> Arc<dyn Codec<Self::Position>>;
    fn claim(claim: proof::Claim) -> Claim;

    fn sum(keys: &[Opaque]) -> SmallVec<[Self::Position; 4]> {
        keys.iter().map(Self::position).collect()
    }

    #[inline(never)]
    fn check(&self, position: &Position, file: &StoredFile, control: &Control) -> Checked {
        let proof =
            Certificate::load_with(file, &position.setting.to_string(), &*Self::codec(&position.setting))?;
        let verdict = check_nimber_under(self, &Self::sum(&position.keys()), &proof, control);
        Ok(((Self::claim(proof.claim), proof.steps.len()), verdict))
    }
}

impl<K: Keys> Ending for AnyImpartial<K> {
    fn position(key: &Opaque) -> K::Key {
        to_engine(key)
    }

    fn opaque(chosen: Opaque) -> Opaque {
        chosen
    }

    fn codec(setting: &Setting) -> Arc<dyn Codec<K::Key>> {
        Arc::new(One(setting.clone()))
    }

    fn claim(claim: proof::Claim) -> Claim {
        Claim::Nimber(claim)
    }
}

/// Each term is a sum of one, and the solver takes a list of those as one sum.
impl<K: Keys> Ending for Misere<AnyImpartial<K>> {
    fn position(key: &Opaque) -> Sum<K::Key> {
        [to_engine(key)].into()
    }

    fn opaque((_, chosen): (usize, Opaque)) -> Opaque {
        chosen
    }

    fn codec(setting: &Setting) -> Arc<dyn Codec<Sum<K::Key>>> {
        Arc::new(Whole(setting.clone()))
    }

    fn claim(claim: proof::Claim) -> Claim {
        Claim::Misere(claim)
    }
}

impl<G: Ending, M: Memo<G::Position, Knowledge>> Nimbers for Solver<G, M> {
    fn value(&mut self, sum: &[Opaque]) -> Found<Option<Nimber>> {
        self.nimber_of_sum(&G::sum(sum)).map(Some)
    }

    fn has_value(&mut self, sum: &[Opaque], value: Nimber) -> Found<bool> {
        self.has_nimber(&G::sum(sum), value)
    }

    fn moves_to(&mut self, sum: &[Opaque], value: Nimber, all: bool) -> Found<Vec<(usize, Opaque)>> {
        let sum = G::sum(sum);
        let moves = if all {
            Solver::moves_to(self, &sum, value)?
        } else {
            Vec::from_iter(self.move_to(&sum, value)?)
        };
        Ok(moves.into_iter().map(|(place, chosen)| (place, G::opaque(chosen))).collect())
    }
}

impl<G: Ending, M: Memo<G::Position, Knowledge>> Prover for Solver<G, M> {
    fn prove(&mut self, position: &Position, outcome_only: bool) -> Found<Proved> {
        let sum = G::sum(&position.keys());
        let proof = if outcome_only { self.prove_outcome(&sum) } else { self.prove_nimber(&sum) }?;
        Ok(((G::claim(proof.claim), proof.steps.len()), proof.to_bytes(&*G::codec(&position.setting))))
    }
}
