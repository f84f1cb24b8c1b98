//! Reduces, splits and canonicalises a vector of options at a time.

use fearless_simd::Simd;
use grundy::Options;

use super::rules::Placement;
use crate::board::{Batch, Bits, Lanes, MAX_LANES};

const CAPACITY: usize = 64;

/// Boards that wait to be split, each with the option that it belongs to. The spare room lets the last
/// vector be padded with empty boards.
struct Queue<B> {
    boards: [B; CAPACITY + MAX_LANES],
    owners: [u32; CAPACITY + MAX_LANES],
    len: usize,
}

impl<B: Bits> Placement<B> {
    #[inline(always)]
    pub(super) fn expand_on<S: Simd>(&self, simd: S, free: B, options: &mut Options<B>) {
        let mut queue = Queue { boards: [B::EMPTY; CAPACITY + MAX_LANES], owners: [0; CAPACITY + MAX_LANES], len: 0 };
        let mut stamps = self.stamps.iter();
        let (mut cells, mut anchors) = (B::EMPTY, B::EMPTY);
        loop {
            let mut len = 0;
            'fill: loop {
                while !anchors.is_empty() && len < CAPACITY {
                    queue.boards[len] = free ^ cells.up(anchors.first());
                    (anchors, len) = (anchors ^ anchors.lowest(), len + 1);
                }
                let Some(stamp) = (if len < CAPACITY { stamps.next() } else { None }) else { break 'fill };
                (cells, anchors) = (stamp.cells, stamp.fits(free));
            }
            let first = options.open(len);
            queue.owners.iter_mut().zip(first..).for_each(|(owner, option)| *owner = option);
            queue.len = len;
            self.drain(simd, &mut queue, options);
            if len < CAPACITY {
                return;
            }
        }
    }

    /// Peels one region off each board and packs what remains, round after round, so that vectors stay full.
    #[inline(always)]
    fn drain<S: Simd>(&self, simd: S, queue: &mut Queue<B>, options: &mut Options<B>) {
        let lanes = B::Vector::<S>::LANES;
        let mut parts = [B::EMPTY; CAPACITY + MAX_LANES];
        let mut is_first_round = true;
        while queue.len > 0 {
            let len = queue.len;
            queue.boards[len..len + lanes].fill(B::EMPTY);
            let mut has_blank = false;
            for start in (0..len).step_by(lanes) {
                let boards = B::Vector::<S>::load(simd, &queue.boards[start..]);
                let boards = if is_first_round { self.reduced(boards) } else { boards };
                let region = self.grid.first_region(boards);
                (boards ^ region).store(&mut queue.boards[start..]);
                region.store(&mut parts[start..]);
            }
            for start in (0..len).step_by(lanes) {
                self.grid.least_congruent(B::Vector::<S>::load(simd, &parts[start..])).store(&mut parts[start..]);
            }
            if is_first_round {
                has_blank = parts[..len].contains(&B::EMPTY);
            }
            let found = queue.owners[..len].iter().copied().zip(parts[..len].iter().copied());
            if has_blank {
                found.filter(|(_, part)| !part.is_empty()).for_each(|(owner, part)| options.add_part(owner, part));
            } else {
                options.add_parts(queue.owners[..len].iter().copied(), parts[..len].iter().copied());
            }
            let mut kept = 0;
            for place in 0..len {
                let rest = queue.boards[place];
                (queue.boards[kept], queue.owners[kept]) = (rest, queue.owners[place]);
                kept += usize::from(!rest.is_empty());
            }
            (queue.len, is_first_round) = (kept, false);
        }
    }
}
