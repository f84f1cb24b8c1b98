use std::{marker::PhantomData, sync::Arc};

use grundy::{
    AlphaBeta, Bounds, Control, DenseIndex, Negamax, Outcome, Score, ScoredGame,
    erased::{AnyGame, AnyIndex, AnyScored, Boxed, Holds, Keys, Opaque},
    file::StoredFile,
    memo::{Memo, Packed},
    proof::{Certificate, check_score_under},
};
use grundy_testkit::Checks;

use super::{
    Checked, Found, Oracle, Proved, Scores, Search, Searchable, Setup,
    codecs::One,
    engine::open,
    memos::{Every, Memos},
};
use crate::{
    error::Error,
    position::{Position, Setting},
    proof::Claim,
};

struct Scored<K: Keys, M> {
    game: AnyScored<K>,
    index: AnyIndex<K::Key>,
    memos: PhantomData<fn() -> M>,
}

pub(crate) fn scored<G: ScoredGame + 'static, K: Holds<G::Position>, M: Memos<K::Key>>(
    game: Arc<G>,
    index: Option<AnyIndex<K::Key>>,
) -> Arc<dyn Searchable> {
    Arc::new(Scored::<K, M> {
        game: AnyScored::new(game),
        index: index.unwrap_or_default(),
        memos: PhantomData,
    })
}

pub(crate) fn indexed_scored<G, K>(game: Arc<G>) -> Arc<dyn Searchable>
where
    G: ScoredGame + DenseIndex<G::Position> + 'static,
    K: Holds<G::Position, Key: Packed>,
{
    scored::<G, K, Every>(game.clone(), Some(AnyIndex::new::<K, _>(game)))
}

impl<K: Keys, M: Memos<K::Key>> Searchable for Scored<K, M> {
    fn game(&self) -> AnyGame {
        AnyGame::Scored(AnyScored::new(Arc::new(self.game.clone())))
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
        let proof =
            Certificate::load_with(file, &position.setting.to_string(), &One(position.setting.clone()))?;
        let verdict = check_score_under(&self.game, position.terms[0].1.get(), &proof, control);
        Ok(((Claim::Score(proof.claim), proof.steps.len()), verdict))
    }

    fn open(&self, setting: &Setting, setup: &Setup) -> Result<Box<dyn Search>, Error> {
        let memo = M::of_positions(setup, self.index.clone())?;
        open::<AlphaBeta<_>, _>(self.game.clone(), setup, memo, Arc::new(One(setting.clone())), |engine| {
            Oracle::Scores(engine)
        })
    }
}

impl<K: Keys, M: Memo<K::Key, Bounds>> Scores for Negamax<AnyScored<K>, M> {
    fn score(&mut self, position: &Opaque) -> Found<Score> {
        Negamax::score(self, position.get())
    }

    fn outcome(&mut self, position: &Opaque) -> Found<Outcome> {
        Negamax::outcome(self, position.get())
    }

    fn is_at_least(&mut self, position: &Opaque, score: Score) -> Found<bool> {
        Negamax::is_at_least(self, position.get(), score)
    }

    fn moves_that_get(&mut self, position: &Opaque, score: i64, all: bool) -> Found<Vec<Opaque>> {
        let position = position.get();
        if all {
            Negamax::moves_that_get(self, position, score)
        } else {
            self.move_that_gets(position, score).map(Vec::from_iter)
        }
    }

    fn prove(&mut self, position: &Position, outcome_only: bool) -> Found<Proved> {
        let start = position.terms[0].1.get();
        // Where a win scores 1, the outcome says it all, and showing that nothing scores 2 is a long proof.
        let Bounds { lower, upper } = self.game().bounds(start);
        let is_outcome = outcome_only || (lower >= -1 && upper <= 1);
        let proof = if is_outcome { self.prove_outcome(start) } else { self.prove_score(start) }?;
        Ok(((Claim::Score(proof.claim), proof.steps.len()), proof.to_bytes(&One(position.setting.clone()))))
    }
}
