use std::ops::RangeInclusive;

use fearless_simd::Level;
use grundy::{
    Control, Error,
    memory::{self, Bytes},
};
use memmap2::MmapMut;

use super::{
    kernel::{Group, Vector},
    layout::{Indexer, VECTOR_CELLS, order_cells},
    query::{Description, Table, TableKind},
    sweep::Sweep,
};
use crate::{board::Bits, placement::Placement};

/// 16 KiB: a block and the one that it reads from fit the nearest cache.
const BLOCK_BITS: usize = 8;
/// From 256 KiB to 16 MiB. The larger a tile, the less a core reads of what another has just written.
const TILE_BITS: RangeInclusive<usize> = 12..=18;
/// Within that range, there are this many tiles to share out.
const TILE_COUNT_BITS: usize = 8;

/// How to compute a [`Table`].
#[derive(Clone, Default)]
pub struct TableBuilder {
    /// What to compute.
    pub kind: TableKind,
    /// The bytes that it may take. The default is nine tenths of [`memory::unclaimed`].
    pub budget: Option<usize>,
    /// Threads, the time limit and progress.
    pub control: Control,
    /// Sweeps the whole table as one tile. It is slower, and is there to measure what tiling gains.
    #[doc(hidden)]
    pub untiled: bool,
}

impl TableBuilder {
    /// Solves every position of the board. A table that cannot fit is refused before any work.
    pub fn build<B: Bits>(&self, game: &Placement<B>) -> Result<Table, Error> {
        self.build_on(game, Level::new())
    }

    fn build_on<B: Bits>(&self, game: &Placement<B>, level: Level) -> Result<Table, Error> {
        let cells = game.empty_board().count() as usize;
        let planes = Description::planes(self.kind, game);
        let vector_bits = cells.saturating_sub(VECTOR_CELLS);
        let plane_bytes = (size_of::<Vector>() as u128) << vector_bits;
        self.check_fits(plane_bytes.saturating_mul(planes as u128 + if self.kind.nimbers { 1 } else { 0 }))?;

        let mut placements: Vec<_> =
            game.placements(game.empty_board()).map(|cells| cells.into() as u64).collect();
        let tile_bits =
            vector_bits.saturating_sub(TILE_COUNT_BITS).clamp(*TILE_BITS.start(), *TILE_BITS.end());
        let order = order_cells(cells, &placements, vector_bits.saturating_sub(tile_bits));
        let [block_bits, tile_bits] = [BLOCK_BITS, tile_bits]
            .map(|bits| if self.untiled { vector_bits } else { vector_bits.min(bits) });
        let indexer = Indexer::new(&order);
        placements.iter_mut().for_each(|placement| *placement = indexer.index(*placement));
        let sweep = Sweep { groups: Group::all(&mut placements), tile_bits, block_bits, level };

        let mut memory = zeroed(plane_bytes as usize * planes)?;
        let vectors = &mut bytemuck::cast_slice_mut(&mut memory)[..planes << vector_bits];
        if self.kind.nimbers {
            let mut wins = zeroed(plane_bytes as usize)?;
            self.fill_nimbers(&sweep, vectors, &mut bytemuck::cast_slice_mut(&mut wins)[..1 << vector_bits])?;
        } else {
            self.fill_outcomes(&sweep, vectors)?;
        }
        if cfg!(target_endian = "big") {
            vectors.as_flattened_mut().iter_mut().for_each(|word| *word = word.to_le());
        }
        Ok(Table::in_memory(game, Description { kind: self.kind, planes, order }, memory))
    }

    fn check_fits(&self, needed: u128) -> Result<(), Error> {
        // Finding the limit would take as long as solving a small table.
        if self.budget.is_none() && needed <= 8 << 20 {
            return Ok(());
        }
        let allowed = Bytes::from((memory::unclaimed() / 10 * 9).min(self.budget.unwrap_or(usize::MAX)));
        if needed > allowed.0 {
            return Err(Error::Memory { what: "the table", needed: Bytes(needed), allowed });
        }
        Ok(())
    }

    fn fill_outcomes(&self, sweep: &Sweep, wins: &mut [Vector]) -> Result<(), Error> {
        if self.kind.misere {
            for (index, vector) in wins.iter_mut().enumerate() {
                *vector = finished_positions(&sweep.groups, index);
            }
        }
        sweep.run(wins, &self.control)
    }

    /// A position has the value k if it has no smaller one and no move to a position of value k. So each
    /// sweep starts with the positions that already have a value counted as wins, and its losses have the
    /// next value. The planes hold the bits of each value, and all ones until then.
    fn fill_nimbers(&self, sweep: &Sweep, planes: &mut [Vector], wins: &mut [Vector]) -> Result<(), Error> {
        self.fill_outcomes(sweep, wins)?;
        planes.chunks_mut(wins.len()).for_each(|plane| plane.copy_from_slice(wins));
        let vectors = wins.len();
        for value in 1.. {
            let mut is_complete = true;
            for (index, wins) in wins.iter_mut().enumerate() {
                let mut open = [u64::MAX; 8];
                for (bit, plane) in planes[index..].iter_mut().step_by(vectors).enumerate() {
                    if value > 1 && (value - 1) >> bit & 1 == 0 {
                        *plane = std::array::from_fn(|lane| plane[lane] & wins[lane]);
                    }
                    open = std::array::from_fn(|lane| open[lane] & plane[lane]);
                }
                is_complete &= open == [0; 8];
                *wins = open.map(|word| !word);
            }
            if is_complete {
                break;
            }
            sweep.run(wins, &self.control)?;
        }
        Ok(())
    }
}

/// The positions of one vector in which no piece fits.
fn finished_positions(groups: &[Group], index: usize) -> Vector {
    let mut finished = [u64::MAX; 8];
    for group in groups.iter().rev().filter(|group| index & group.high == group.high) {
        group
            .lows
            .iter()
            .for_each(|low| finished = std::array::from_fn(|lane| finished[lane] & !low.mask[lane]));
        if finished == [0; 8] {
            break;
        }
    }
    finished
}

fn zeroed(bytes: usize) -> Result<MmapMut, Error> {
    let refused =
        |_| Error::Memory { what: "the table", needed: bytes.into(), allowed: memory::available().into() };
    let memory = MmapMut::map_anon(bytes).map_err(refused)?;
    #[cfg(target_os = "linux")]
    if bytes >= 2 << 20 {
        // Only advice: without huge pages, page faults take nearly half of the time.
        let _ = memory.advise(memmap2::Advice::HugePage);
    }
    Ok(memory)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{pieces::Pieces, placement::tests::levels};

    #[test]
    fn every_vector_level_and_tiling_gives_the_same_table() {
        for (pieces, rows, columns) in [("domino,L3", 5, 5), ("monomino,T4", 4, 5), ("L4", 3, 8)] {
            let game = Placement::<u64>::new(pieces.parse::<Pieces>().unwrap(), rows, columns).unwrap();
            let untiled = TableBuilder { untiled: true, ..TableBuilder::default() }.build(&game).unwrap();
            for level in levels() {
                let table = TableBuilder::default().build_on(&game, level).unwrap();
                assert_eq!(table.losing().unwrap(), untiled.losing().unwrap(), "{game} on {level:?}");
                for free in (0..=game.empty_board()).step_by(997) {
                    assert_eq!(table.outcome(free).unwrap(), untiled.outcome(free).unwrap());
                }
            }
        }
    }
}
