//! How a game's own code fails, from methods that return no `Result`.

use std::{
    any::Any,
    error, fmt,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::Arc,
};

use crate::error::Error;

/// What a game gave to [`fail`]. Two are equal if they say the same.
#[derive(Clone, Debug)]
pub struct GameError(Arc<dyn error::Error + Send + Sync>);

impl GameError {
    /// The game's error, if it has this type.
    pub fn downcast_ref<E: error::Error + 'static>(&self) -> Option<&E> {
        self.0.downcast_ref()
    }
}

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl PartialEq for GameError {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

impl Eq for GameError {}

/// Gives up from any method of a game. Whoever asked the engine gets [`Error::Game`], and may go on using it: its
/// memo holds only finished results.
///
/// It unwinds as a panic does, so it costs a game that does not fail nothing, but it prints no message. Under
/// `panic = "abort"`, or outside an engine or an [`attempt`], it ends the program.
///
/// ```
/// use grundy::{Error, ImpartialGame, Nimber, Solver};
///
/// struct Listed(Vec<Vec<usize>>);
/// impl ImpartialGame for Listed {
///     type Position = usize;
///     type Move = usize;
///     fn moves(&self, &at: &usize) -> impl Iterator<Item = usize> {
///         self.0.get(at).unwrap_or_else(|| grundy::fail(format!("{at} is not listed"))).iter().copied()
///     }
///     fn play(&self, _: &usize, to: usize) -> impl IntoIterator<Item = usize> {
///         [to]
///     }
/// }
///
/// let mut solver = Solver::new(Listed(vec![vec![], vec![0], vec![1, 7]]));
/// assert!(matches!(solver.nimber(&2), Err(Error::Game(error)) if error.to_string() == "7 is not listed"));
/// assert_eq!(solver.nimber(&1), Ok(Nimber(1)));
/// ```
#[cold]
pub fn fail(error: impl Into<Box<dyn error::Error + Send + Sync>>) -> ! {
    resume_unwind(Box::new(GameError(error.into().into())))
}

/// Runs code that calls a game's methods itself, and turns a [`fail`] into its error. A panic goes on.
pub fn attempt<T, E: From<Error>>(work: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|unwound| Err(caught(unwound).into()))
}

#[cold]
fn caught(unwound: Box<dyn Any + Send>) -> Error {
    Error::Game(*unwound.downcast().unwrap_or_else(|panic| resume_unwind(panic)))
}
