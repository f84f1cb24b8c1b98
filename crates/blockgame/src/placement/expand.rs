//! Reduces, splits and canonicalises a vector of options at a time.

use fearless_simd::Simd;
use grundy::Options;

use super::rules::Placement;
use crate::board::{Batch, Bits, MAX_LANES};

/// Options handled together.
const ROUND: usize = 64;

/// Boards, each with the option that it belongs to.
struct List<B, const N: usize> {
    boards: [B; N],
    owners: [u32; N],
    len: usize,
}

impl<B: Bits, const N: usize> List<B, N> {
    /// A constant is cleared in place, whereas what a function returns would be copied too.
    const EMPTY: Self = Self { boards: [B::EMPTY; N], owners: [0; N], len: 0 };

    /// Appends a board unless it is empty, with no branch to mispredict.
    #[inline(always)]
    fn push(&mut self, board: B, owner: u32) {
        (self.boards[self.len % N], self.owners[self.len % N]) = (board, owner);
        self.len += usize::from(!board.is_empty());
    }
}

/// Room for a round and for padding its last vector, as a power of two so that indexing needs no checks.
type Queue<B> = List<B, { (ROUND + MAX_LANES).next_power_of_two() }>;

impl<B: Bits> Placement<B> {
    #[inline(always)]
    pub(super) fn expand_on<S: Simd>(&self, simd: S, free: B, options: &mut Options<B>) {
        let mut boards = Queue::EMPTY;
        let mut parts = Queue::EMPTY;
        let mut stamps = self.stamps.iter();
        let (mut cells, mut anchors) = (B::EMPTY, B::EMPTY);
        loop {
            let mut count = 0;
            loop {
                while !anchors.is_empty() && count < ROUND {
                    boards.boards[count] = free ^ cells.up(anchors.first());
                    (anchors, count) = (anchors ^ anchors.lowest(), count + 1);
                }
                let Some(stamp) = (if count < ROUND { stamps.next() } else { None }) else { break };
                (cells, anchors) = (stamp.cells, stamp.fits(free));
            }
            boards.len = count;
            boards.owners[..ROUND]
                .iter_mut()
                .zip(options.open(count)..)
                .for_each(|(owner, option)| *owner = option);
            for start in (0..count).step_by(B::LongVector::<S>::LANES) {
                self.reduced(B::LongVector::<S>::load(simd, &boards.boards[start..]))
                    .store(&mut boards.boards[start..]);
            }
            while boards.len > 0 {
                self.peel(simd, &mut boards, &mut parts);
                if boards.len == 0 || parts.len + boards.len >= parts.boards.len() - MAX_LANES {
                    self.write_canonical(simd, &mut parts, options);
                }
            }
            if count < ROUND {
                return;
            }
        }
    }

    /// Moves one region of each board to `parts`, and packs what remains so that vectors stay full.
    #[inline(always)]
    fn peel<S: Simd>(&self, simd: S, boards: &mut Queue<B>, parts: &mut Queue<B>) {
        let (lanes, count) = (B::LongVector::<S>::LANES, std::mem::take(&mut boards.len));
        let mut regions = [B::EMPTY; ROUND];
        for start in (0..count).step_by(lanes) {
            self.grid
                .first_region(B::LongVector::<S>::load(simd, &boards.boards[start..]))
                .store(&mut regions[start..]);
        }
        for (place, &region) in regions[..count].iter().enumerate() {
            let (rest, owner) = (boards.boards[place] ^ region, boards.owners[place]);
            parts.push(region, owner);
            boards.push(rest, owner);
        }
        // Stale boards in the spare lanes would only keep the flood fill going.
        boards.boards[boards.len..][..lanes].fill(B::EMPTY);
    }

    #[inline(always)]
    fn write_canonical<S: Simd>(&self, simd: S, parts: &mut Queue<B>, options: &mut Options<B>) {
        let count = std::mem::take(&mut parts.len);
        for start in (0..count).step_by(B::LongVector::<S>::LANES) {
            let canonical = self.grid.least_congruent(B::LongVector::<S>::load(simd, &parts.boards[start..]));
            canonical.store(&mut parts.boards[start..]);
        }
        options.add_parts(parts.owners[..count].iter().copied(), parts.boards[..count].iter().copied());
    }
}
