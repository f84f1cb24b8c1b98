use std::{
    fmt::Display,
    sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard},
};

use serde::{Deserialize, Serialize};

use super::{container::decode, sections::Pieces};
use crate::{control::Control, error::Error};

/// A table that can be taken up again where it was left.
pub trait Resumable: Send + Sync + 'static {
    /// What a checkpoint keeps of it. It may borrow, so that a large table is not copied.
    type Saved<'a>: Serialize + Deserialize<'a>;

    /// What has been computed so far.
    fn save(&self) -> Self::Saved<'_>;

    /// Goes on from there instead, or returns false if no such table could have saved that.
    fn restore(&mut self, saved: Self::Saved<'_>) -> bool;
}

/// A table that a game builds in its `prepare` hook. Clones share it, and a [`Checkpoint`](super::Checkpoint)
/// keeps it.
///
/// ```
/// use grundy::{Control, file::{Prepared, Resumable}};
///
/// #[derive(Default)]
/// struct Squares(Vec<u64>);
/// impl Resumable for Squares {
///     type Saved<'a> = Vec<u64>;
///     fn save(&self) -> Vec<u64> {
///         self.0.clone()
///     }
///     fn restore(&mut self, saved: Vec<u64>) -> bool {
///         self.0 = saved;
///         true
///     }
/// }
///
/// let squares = Prepared::<Squares>::default();
/// squares.build("squares", &Control::default(), |table| {
///     let done = table.0.len() as u64;
///     table.0.extend((done < 10).then_some(done * done));
///     Ok((done < 10).then_some((done, 10)))
/// })?;
/// assert_eq!(squares.read().0[9], 81);
/// # Ok::<(), grundy::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Prepared<T>(Arc<RwLock<T>>);

impl<T> Clone for Prepared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Resumable> Prepared<T> {
    /// Shares this table.
    pub fn new(table: T) -> Self {
        Self(Arc::new(RwLock::new(table)))
    }

    /// The table as it stands.
    #[inline]
    pub fn read(&self) -> RwLockReadGuard<'_, T> {
        self.0.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// Calls `step` until it returns `None`, or the control stops it. Until then, each call does a few milliseconds
    /// of work, leaves the table true, and returns how much is done of what total.
    ///
    /// `name` tells the table from the others in the control's checkpoint.
    pub fn build(
        &self,
        name: impl Display,
        control: &Control,
        mut step: impl FnMut(&mut T) -> Result<Option<(u64, u64)>, Error>,
    ) -> Result<(), Error> {
        loop {
            // It is asked before each step, because it waits for a save, which the next step would keep waiting.
            self.join_checkpoint(&name, control)?;
            let Some((done, total)) = step(&mut self.write())? else { return Ok(()) };
            control.step(done, total)?;
        }
    }

    fn join_checkpoint(&self, name: &dyn Display, control: &Control) -> Result<(), Error> {
        let Some(sections) = control.sections() else { return Ok(()) };
        let name = name.to_string();
        let mut load = |pieces: &Pieces| match pieces
            .first()
            .and_then(|piece| decode(piece))
            .is_some_and(|saved| self.write().restore(saved))
        {
            true => Ok(()),
            false => Err(Error::Unsupported(
                format!("the checkpoint's section {name:?} is not such a table").into(),
            )),
        };
        let table = self.clone();
        sections.adopt(
            &name,
            &mut load,
            Box::new(move || Ok(vec![postcard::to_stdvec(&table.read().save())?.into()])),
        )
    }

    fn write(&self) -> RwLockWriteGuard<'_, T> {
        self.0.write().unwrap_or_else(PoisonError::into_inner)
    }
}
