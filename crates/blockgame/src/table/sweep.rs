//! Runs the kernel over a table.
//!
//! A *block* fits the nearest cache. It first gathers the losses of the finished blocks that it depends on,
//! and is then solved within itself, so that each part of the table is written in one visit. A *tile* is the
//! run of blocks that a thread takes at once.

use std::{
    sync::{Mutex, OnceLock},
    thread,
};

use fearless_simd::{Level, Simd, dispatch};
use grundy::{Control, Error};

use super::kernel::{Group, Vector};

/// Among this many neighbouring tiles, those with equally many free cells go together: they do not depend
/// on each other, so threads seldom wait.
const NEIGHBOURHOOD: usize = 64;

pub(super) struct Sweep {
    pub(super) groups: Vec<Group>,
    /// A tile has `1 << tile_bits` vectors.
    pub(super) tile_bits: usize,
    /// A block has `1 << block_bits` vectors, and a tile has whole blocks.
    pub(super) block_bits: usize,
    pub(super) level: Level,
}

impl Sweep {
    /// Sets the bit of each position that has a move to one whose bit ends up clear.
    pub(super) fn run(&self, table: &mut [Vector], control: &Control) -> Result<(), Error> {
        let mut tiles: Vec<_> = table.chunks_mut(1 << self.tile_bits).enumerate().collect();
        tiles.sort_by_key(|&(index, _)| (index / NEIGHBOURHOOD, (index % NEIGHBOURHOOD).count_ones()));
        let finished: Vec<OnceLock<&[Vector]>> = tiles.iter().map(|_| OnceLock::new()).collect();
        let queue = Mutex::new(tiles.into_iter());
        let work = || {
            // A tile that has been taken is always finished, so nobody waits for ever.
            while let Some((index, tile)) = { queue.lock().expect("taking a tile does not panic").next() } {
                dispatch!(self.level, simd => self.solve_tile(simd, index, tile, &finished));
                finished[index].get_or_init(|| tile);
                control.step(index as u64, finished.len() as u64)?;
            }
            Ok(())
        };
        let threads = if finished.len() < 32 { 1 } else { control.threads().min(finished.len() / 16) };
        thread::scope(|scope| {
            let helpers: Vec<_> =
                (1..threads).map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok()).collect();
            helpers
                .into_iter()
                .fold(work(), |result, helper| result.and(helper.join().expect("a sweep does not panic")))
        })
    }

    #[inline(always)]
    fn solve_tile<S: Simd>(
        &self,
        simd: S,
        index: usize,
        tile: &mut [Vector],
        finished: &[OnceLock<&[Vector]>],
    ) {
        let below = |bit: usize| self.groups.partition_point(|group| group.high < 1 << bit);
        let by_top_cell: Vec<_> =
            (0..self.block_bits).map(|bit| &self.groups[below(bit)..below(bit + 1)]).collect();
        let (inside, outside) = (self.groups[..below(0)].first(), &self.groups[below(self.block_bits)..]);
        let (block_len, within_tile) = (1 << self.block_bits, tile.len() - 1);
        for start in (0..tile.len()).step_by(block_len) {
            let (before, after) = tile.split_at_mut(start);
            let (block, first) = (&mut after[..block_len], index << self.tile_bits | start);
            for group in outside.iter().rev() {
                let cells = group.high & !(block_len - 1);
                if first & cells == cells {
                    let source = first ^ cells;
                    let tile = if source >> self.tile_bits == index {
                        &*before
                    } else {
                        finished[source >> self.tile_bits].wait()
                    };
                    group.push(simd, &tile[source & within_tile..][..block_len], block);
                }
            }
            solve_block(simd, block, &by_top_cell, inside);
        }
    }
}

/// When the loop reaches a vector, the run of vectors that ends there is final, and is pushed into the next
/// run of the same length.
#[inline(always)]
fn solve_block<S: Simd>(simd: S, block: &mut [Vector], by_top_cell: &[&[Group]], inside: Option<&Group>) {
    for start in 0..block.len() {
        if start > 0 {
            let bit = start.trailing_zeros() as usize;
            let (before, after) = block.split_at_mut(start);
            for group in by_top_cell[bit] {
                group.push(simd, &before[start - (1 << bit)..], after);
            }
        }
        if let Some(inside) = inside {
            inside.close(simd, &mut block[start]);
        }
    }
}
