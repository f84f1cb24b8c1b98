//! Answers from a whole-board table.

use std::path::Path;

use blockgame::{Pieces, Placement, Table, TableBuilder, TableKind};
use grundy::{Control, Error, Nimber, Notation, Outcome, Sum, compare::Measurement, file::FileError};

use super::{
    answer::{Answer, Wants},
    explain::{Oracle, explain},
    game::Game,
    impartial::Impartial,
};
use crate::failure::Failure;

/// A saved table, opened at the first position, whose size says which table it must be.
pub struct Lookup<'a> {
    game: &'a Game,
    path: &'a Path,
    reader: Placement,
    open: Option<Open>,
}

struct Open {
    rules: Placement,
    table: Table,
}

impl<'a> Lookup<'a> {
    pub fn new(game: &'a Game, path: &'a Path) -> Result<Self, Failure> {
        Ok(Self { game, path, reader: Placement::new(game.table_pieces()?, 1, 1)?, open: None })
    }

    /// The outer error is the file's, and the inner one is this position's alone.
    pub fn answer(&mut self, text: &str, wants: Wants) -> Result<Result<Answer, Failure>, FileError> {
        let parse = |terms: Vec<&str>| terms.into_iter().map(|term| self.reader.parse(term)).collect();
        let terms: Vec<_> = match self.reader.layout().terms(text).and_then(parse) {
            Ok(terms) => terms,
            Err(cause) => return Ok(Err(self.game.bad_position(cause))),
        };
        let rules = &terms[0].0;
        let open = match &mut self.open {
            Some(open) => open,
            none => none.insert(Open {
                table: Table::open(self.path, rules, self.game.play.misere)?,
                rules: rules.clone(),
            }),
        };
        let TableKind { misere, nimbers } = open.table.kind();
        if let Some((other, _)) = terms.iter().find(|term| term.0 != open.rules) {
            return Ok(Err(FileError::new(
                self.path,
                format!("it is a table for {}, not for {other}", open.rules),
            )
            .into()));
        }
        if terms.len() > 1 && (misere || !nimbers) {
            return Ok(Err(Failure::input("only a table of nimbers under normal play can answer a sum")));
        }
        explain(rules, &terms.iter().map(|term| term.1).collect(), open, wants, misere).map(Ok)
    }
}

impl Oracle<Placement> for Open {
    type Error = FileError;

    fn outcome(&mut self, sum: &[u64]) -> Result<Outcome, FileError> {
        match self.nimber(sum)? {
            Some(nimber) => Ok(if nimber == Nimber::ZERO { Outcome::Loss } else { Outcome::Win }),
            None => self.table.outcome(sum[0]),
        }
    }

    fn nimber(&mut self, sum: &[u64]) -> Result<Option<Nimber>, FileError> {
        sum.iter().map(|&free| self.table.value(free)).sum()
    }

    fn winning_moves(&mut self, sum: &[u64], all: bool) -> Result<Vec<(usize, u64)>, FileError> {
        let (rules, sum, mut winning) = (self.rules.clone(), Sum::from_iter(sum.iter().copied()), Vec::new());
        for chosen in sum.moves(&rules) {
            if (all || winning.is_empty()) && self.outcome(&sum.after(&rules, chosen))? == Outcome::Loss {
                winning.push(chosen);
            }
        }
        Ok(winning)
    }
}

impl Game {
    pub fn table_pieces(&self) -> Result<Pieces, Failure> {
        self.pieces.clone().ok_or_else(|| {
            Failure::input(format!("tables are for blockgame, cram and pieces:LIST, not {}", self.name))
        })
    }
}

/// A placement game whose comparisons include the table.
pub fn with_table(game: Placement) -> Impartial<Placement> {
    Impartial {
        game,
        other_methods: |comparison, budget| {
            comparison.method("whole-board table", |game, positions, control| {
                tabulate(game, positions, false, budget, control)
            });
        },
        other_misere_methods: |comparison, budget| {
            comparison.method("whole-board table", |game, sums, control| {
                let alone = sums
                    .iter()
                    .map(|sum| if let [(_, free)] = sum[..] { Some(free) } else { None })
                    .collect::<Option<Vec<_>>>();
                let alone = alone.ok_or_else(|| Error::Unsupported("misere values do not add".into()))?;
                tabulate(&game.0.rules()[0], &alone, true, budget, control)
            });
        },
    }
}

fn tabulate(
    game: &Placement,
    positions: &[u64],
    misere: bool,
    budget: Option<usize>,
    control: &Control,
) -> Result<(Vec<Nimber>, Measurement), Error> {
    let builder = TableBuilder {
        kind: TableKind { misere, nimbers: true },
        budget,
        control: control.clone(),
        ..TableBuilder::default()
    };
    let table = builder.build(game)?;
    let values = positions.iter().filter_map(|&free| table.value(free).ok()?).collect();
    Ok((
        values,
        Measurement { entries: table.positions(), bytes: table.size() as u64, ..Measurement::default() },
    ))
}
