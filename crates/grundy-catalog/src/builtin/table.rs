//! Whole-board tables of placement games.

use std::path::{Path, PathBuf};

use blockgame::{Pieces, Placement, Table, TableBuilder, TableKind};
use grundy::{
    Control, Nimber, Outcome, Sum,
    compare::{Measurement, Solved},
    erased::{Opaque, Repacked},
    file::FileError,
    text::parse_size,
};

use crate::{
    answer::{Answer, GameValue, Wants},
    error::Error,
    game::Game,
    position::{Play, Position},
    rules::Notated,
    search::Nimbers,
    solve::{Settings, explain_sum},
};

/// A table to be built: of every position of one board.
pub struct WholeTable {
    game: Placement<u128>,
    kind: TableKind,
}

impl WholeTable {
    /// For this game on a board of this size, such as `5x5`. It holds each value if `nimbers`, or else each outcome.
    pub fn new(game: &Game, size: &str, nimbers: bool) -> Result<Self, Error> {
        let (rows, columns) = parse_size(size)?;
        let kind = TableKind { misere: game.play == Play::Misere, nimbers };
        Ok(Self { game: Placement::new(pieces(game)?, rows, columns)?, kind })
    }

    /// The name of its rules in files.
    pub fn rules(&self) -> String {
        self.kind.rules(&self.game)
    }

    /// Fails unless it could be [saved](Table::save) at this path.
    pub fn check_writable(&self, path: &Path) -> Result<(), Error> {
        Ok(self.kind.check_writable(path, &self.game)?)
    }

    /// Solves every position, within the memory and under the control of these settings.
    pub fn build(&self, settings: &Settings) -> Result<Table, Error> {
        Ok(builder(self.kind, settings.memory, &settings.control).build(&self.game)?)
    }
}

fn builder(kind: TableKind, budget: Option<usize>, control: &Control) -> TableBuilder {
    TableBuilder { kind, budget, control: control.clone(), ..TableBuilder::default() }
}

fn pieces(game: &Game) -> Result<Pieces, Error> {
    let refused = || {
        Error::NotApplicable(format!("tables are for blockgame, cram and pieces:LIST, not {}", game.name()))
    };
    game.readers().and_then(|readers| readers.pieces.clone()).ok_or_else(refused)
}

/// A position's rules, if they are one board that a table could hold.
fn board(position: &Position) -> Option<&Placement> {
    let [rules] = &position.setting.rules[..] else { return None };
    Some(&rules.downcast::<Notated<Placement, u64, u64, Repacked<u64>>>()?.game)
}

/// Answers from a saved table. It is opened at the first position, whose size says which table it must be.
pub struct Lookup {
    path: PathBuf,
    open: Option<Open>,
}

struct Open {
    rules: Placement,
    table: Table,
}

impl Lookup {
    /// For positions of this game, in the file at this path.
    pub fn new(game: &Game, path: impl Into<PathBuf>) -> Result<Self, Error> {
        pieces(game).map(|_| Self { path: path.into(), open: None })
    }

    /// Looks one position up. A table of outcomes gives no value.
    pub fn answer(&mut self, position: &Position, wants: Wants) -> Result<Answer, Error> {
        let misere = position.setting.play == Play::Misere;
        if let (None, Some(rules)) = (&self.open, board(position)) {
            self.open = Some(Open { table: Table::open(&self.path, rules, misere)?, rules: rules.clone() });
        }
        let refused = |cause| Err(Error::OtherRules(self.path.clone(), cause));
        let Some(open) = &mut self.open else {
            return refused(format!("no table is for {}", position.setting));
        };
        let kind = open.table.kind();
        if board(position) != Some(&open.rules) || misere != kind.misere {
            return refused(format!(
                "it is a table for {}, not for {}",
                kind.rules(&open.rules),
                position.setting
            ));
        }
        if position.terms.len() > 1 && (misere || !kind.nimbers) {
            return Err(Error::NotApplicable(
                "only a table of nimbers under normal play can answer a sum".into(),
            ));
        }
        Ok(explain_sum(open, position, wants)?)
    }
}

impl Open {
    fn nimber(&self, sum: impl Iterator<Item = u64>) -> Result<Option<Nimber>, FileError> {
        sum.map(|free| self.table.value(free)).sum()
    }

    /// A table of outcomes is asked only about one board and the value zero.
    fn has(&self, sum: &[u64], value: Nimber) -> Result<bool, FileError> {
        match self.nimber(sum.iter().copied())? {
            Some(nimber) => Ok(nimber == value),
            None => Ok(self.table.outcome(sum[0])? == Outcome::Loss),
        }
    }
}

fn boards(sum: &[Opaque]) -> Sum<u64> {
    sum.iter().map(|free| *free.get()).collect()
}

impl Nimbers<FileError> for Open {
    fn value(&mut self, sum: &[Opaque]) -> Result<Option<Nimber>, FileError> {
        self.nimber(sum.iter().map(|free| *free.get()))
    }

    fn has_value(&mut self, sum: &[Opaque], value: Nimber) -> Result<bool, FileError> {
        self.has(&boards(sum), value)
    }

    fn moves_to(
        &mut self,
        sum: &[Opaque],
        value: Nimber,
        all: bool,
    ) -> Result<Vec<(usize, Opaque)>, FileError> {
        let (sum, mut found) = (boards(sum), Vec::new());
        for chosen in sum.moves(&self.rules) {
            if (all || found.is_empty()) && self.has(&sum.after(&self.rules, chosen), value)? {
                found.push((chosen.0, Opaque::new(chosen.1)));
            }
        }
        Ok(found)
    }
}

pub(crate) fn fits_a_table(position: &Position) -> bool {
    board(position).is_some() && position.terms.len() == 1
}

/// The values of positions of one board that each [fit a table](fits_a_table), for a comparison.
pub(crate) fn tabulate(
    positions: &[&Position],
    budget: Option<usize>,
    control: &Control,
) -> Solved<Option<GameValue>> {
    let (rules, misere) =
        (board(positions[0]).expect("it fits a table"), positions[0].setting.play == Play::Misere);
    let table = builder(TableKind { misere, nimbers: true }, budget, control).build(rules)?;
    let measured =
        Measurement { entries: table.positions(), bytes: table.size() as u64, ..Measurement::default() };
    let mut open = Open { rules: rules.clone(), table };
    Ok((
        positions.iter().map(|position| explain_sum(&mut open, position, Wants::VALUE).ok()?.value).collect(),
        measured,
    ))
}
