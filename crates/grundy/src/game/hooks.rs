use serde::{Deserialize, Serialize};

/// Which of a game's hooks a search may use. A game's own `expand` builds them in, so it is used only with both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hooks {
    /// `canonical`.
    pub symmetry: bool,
    /// `split`. The parts that `play` itself returns stay apart either way.
    pub splitting: bool,
}

impl Hooks {
    /// Both.
    pub const ALL: Self = Self { symmetry: true, splitting: true };

    /// Both, then without symmetry, without splitting, and without either.
    pub const EVERY_CHOICE: [Self; 4] = [
        Self::ALL,
        Self { symmetry: false, splitting: true },
        Self { symmetry: true, splitting: false },
        Self { symmetry: false, splitting: false },
    ];
}
