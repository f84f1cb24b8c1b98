use std::{borrow::Cow, ops::Range, path::Path};

use grundy::{
    Nimber, Outcome,
    file::{FileError, FileFault, Kind, StoredFile},
    memory::Allowance,
};
use memmap2::MmapMut;
use serde::{Deserialize, Serialize};

use super::layout::{Indexer, VECTOR_CELLS};
use crate::{board::Bits, placement::Placement};

/// What a [`Table`] holds for each position. The default is the outcome under normal play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableKind {
    /// Whether the player who cannot move wins.
    pub misere: bool,
    /// Whether it holds the nimber, or the misere value, and not just the outcome.
    pub nimbers: bool,
}

impl TableKind {
    /// The rules that a file of this table belongs to.
    pub fn rules<B>(self, game: &Placement<B>) -> String {
        format!("{}{game}", if self.misere { "misere " } else { "" })
    }

    /// Fails unless such a table could be [saved](Table::save) at `path`. Call it before building one.
    pub fn check_writable<B>(self, path: &Path, game: &Placement<B>) -> Result<(), FileError> {
        self.check_keeps_values(path, &self.rules(game))?;
        StoredFile::check_writable(path, Kind::Table, &self.rules(game))
    }

    fn check_keeps_values(self, path: &Path, rules: &str) -> Result<(), FileError> {
        let old = StoredFile::open(path)
            .and_then(|old| old.expect(Kind::Table, rules).and_then(|()| old.details()));
        if !self.nimbers && old.is_ok_and(|old: Description| old.kind.nimbers) {
            let cause = "it is a table of nimbers, so it will not be overwritten by one of outcomes alone";
            return Err(FileError::of(path, FileFault::HoldsMore(cause)));
        }
        Ok(())
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Description {
    pub(super) kind: TableKind,
    /// Arrays of one bit a position: whether the mover wins, or each bit of the value from the lowest.
    pub(super) planes: usize,
    /// The cell that each bit of an index stands for.
    pub(super) order: Vec<u8>,
}

impl Description {
    pub(super) fn planes<B: Bits>(kind: TableKind, game: &Placement<B>) -> usize {
        // No value passes the length of the longest game, except a finished game's misere value of 1. One
        // more code marks a position that has no value yet.
        let largest = game.longest_game().max(1);
        if kind.nimbers { (largest + 1).ilog2() as usize + 1 } else { 1 }
    }

    #[inline]
    fn plane_bytes(&self) -> usize {
        1 << (self.order.len().max(VECTOR_CELLS) - 3)
    }
}

/// The outcome or the value of every set of free cells of one board. Make one with a
/// [`TableBuilder`](super::TableBuilder).
///
/// Lookups fail only in a table that was opened from a file, when they meet a block that is corrupt or has
/// been changed since.
#[derive(Debug)]
pub struct Table {
    rules: String,
    description: Description,
    indexer: Indexer,
    storage: Storage,
}

#[derive(Debug)]
enum Storage {
    Memory { bytes: MmapMut, _allowance: Allowance },
    File(StoredFile),
}

impl Table {
    pub(super) fn in_memory<B>(game: &Placement<B>, description: Description, memory: MmapMut) -> Self {
        let (rules, indexer) = (description.kind.rules(game), Indexer::new(&description.order));
        let allowance = Allowance::default();
        allowance.hold(memory.len());
        Self {
            rules,
            description,
            indexer,
            storage: Storage::Memory { bytes: memory, _allowance: allowance },
        }
    }

    /// Opens a saved table for this game and this way of ending. It reads only what lookups need.
    pub fn open<B: Bits>(path: &Path, game: &Placement<B>, misere: bool) -> Result<Self, FileError> {
        let (file, rules) = (StoredFile::open(path)?, TableKind { misere, nimbers: false }.rules(game));
        file.expect(Kind::Table, &rules)?;
        let description: Description = file.details()?;
        let mut cells = description.order.clone();
        cells.sort_unstable();
        let fits_the_board = cells.len() < usize::BITS as usize
            && cells.into_iter().map(u32::from).eq(game.empty_board().indices())
            && (1..=8).contains(&description.planes)
            && description.kind.misere == misere
            && description.planes * description.plane_bytes() == file.body_len();
        if !fits_the_board {
            return Err(file.refuse("its layout does not fit its board"));
        }
        Ok(Self {
            rules,
            indexer: Indexer::new(&description.order),
            description,
            storage: Storage::File(file),
        })
    }

    /// Writes it to a file, atomically. Only a table for the same rules, that holds no more, is ever replaced.
    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        self.kind().check_keeps_values(path, &self.rules)?;
        StoredFile::write(path, Kind::Table, &self.rules, &self.description, &self.bytes(0..self.size())?)
    }

    /// What it holds.
    pub fn kind(&self) -> TableKind {
        self.description.kind
    }

    /// How many positions it has: every subset of the cells, reachable or not.
    pub fn positions(&self) -> u64 {
        1 << self.description.order.len()
    }

    /// Its size in bytes.
    pub fn size(&self) -> usize {
        self.description.planes * self.description.plane_bytes()
    }

    /// How many positions the mover loses.
    pub fn losing(&self) -> Result<u64, FileError> {
        let plane_bytes = self.description.plane_bytes();
        let (step, mut count) = (plane_bytes.min(1 << 20), 0);
        for start in (0..plane_bytes).step_by(step) {
            let starts = (start..self.size()).step_by(plane_bytes);
            let parts = starts.map(|start| self.bytes(start..start + step)).collect::<Result<Vec<_>, _>>()?;
            let planes: Vec<&[[u8; 8]]> = parts.iter().map(|part| part.as_chunks().0).collect();
            count += fearless_simd::dispatch!(fearless_simd::Level::new(), _ => count_clear(&planes));
        }
        // A board with fewer cells than a vector has is repeated to fill one.
        Ok(count >> VECTOR_CELLS.saturating_sub(self.description.order.len()))
    }

    /// Whether the mover wins with these cells free.
    #[inline]
    pub fn outcome(&self, free: u64) -> Result<Outcome, FileError> {
        Ok(if self.entry(free)? == 0 { Outcome::Loss } else { Outcome::Win })
    }

    /// The nimber or misere value with these cells free, or `None` in a table of outcomes.
    pub fn value(&self, free: u64) -> Result<Option<Nimber>, FileError> {
        Ok(self.kind().nimbers.then_some(Nimber(self.entry(free)?)))
    }

    #[inline(always)]
    fn entry(&self, free: u64) -> Result<u64, FileError> {
        let (index, mut entry) = (self.indexer.index(free) as usize, 0);
        for plane in 0..self.description.planes {
            let offset = plane * self.description.plane_bytes() + index / 8;
            let byte = match &self.storage {
                Storage::Memory { bytes, .. } => bytes[offset],
                Storage::File(file) => file.byte(offset)?,
            };
            entry |= u64::from(byte >> (index % 8) & 1) << plane;
        }
        Ok(entry)
    }

    fn bytes(&self, range: Range<usize>) -> Result<Cow<'_, [u8]>, FileError> {
        match &self.storage {
            Storage::Memory { bytes, .. } => Ok(bytes[range].into()),
            Storage::File(file) => file.read(range).map(Cow::from),
        }
    }
}

/// How many bits are clear in every plane.
#[inline(always)]
fn count_clear(planes: &[&[[u8; 8]]]) -> u64 {
    let mut count = 0;
    for start in (0..planes[0].len()).step_by(8) {
        let mut any = [0; 8];
        for plane in planes {
            for (any, &word) in any.iter_mut().zip(&plane[start..start + 8]) {
                *any |= u64::from_ne_bytes(word);
            }
        }
        for any in any {
            count += u64::from(any.count_zeros());
        }
    }
    count
}
