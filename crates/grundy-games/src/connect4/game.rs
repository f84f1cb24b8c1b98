use fearless_simd::{Level, Simd, dispatch};
use grundy::{Bounds, Child, DenseIndex, Score, ScoredGame};
use grundy_board::{Batch, Bits, Lanes, MAX_LANES};

use super::{board::Connect4, outlook::Outlook};

impl<B: Bits> Connect4<B> {
    fn columns_of(&self, cells: B) -> impl Iterator<Item = u32> {
        cells.indices().map(|cell| cell / (self.rows + 1))
    }

    fn outlook_of(&self, position: B) -> (Outlook<B>, u32) {
        let stones = self.stones(position);
        let count = (stones[0] | stones[1]).count();
        (self.outlook(stones, count), count)
    }

    /// More threats first, then nearer the centre.
    #[inline(always)]
    fn rank(&self, threats: B, column: u32) -> i32 {
        (64 * threats.into() as u32) as i32 - (2 * column + 1).abs_diff(self.columns) as i32
    }

    #[inline(always)]
    fn expand_on<S: Simd>(&self, simd: S, position: B, children: &mut Vec<Child<B>>) {
        let [mover, opponent] = self.stones(position);
        let count = (mover | opponent).count();
        let sensible = self.outlook([mover, opponent], count).sensible;
        let (bounds, lanes) = (self.bounds_by_verdict(count + 1), B::Vector::<S>::LANES);
        for first in (0..self.columns).step_by(lanes) {
            let columns = B::Vector::<S>::load(simd, &self.by_column[first as usize..]);
            let stones = [columns.splat(opponent), columns.within(sensible) | columns.splat(mover)];
            let outlook = self.outlook(stones, count + 1);
            let [mut positions, mut verdicts, mut threats] = [[B::EMPTY; MAX_LANES]; 3];
            self.least_mirror(self.position(stones)).store(&mut positions);
            outlook.verdict.store(&mut verdicts);
            outlook.threats.population().store(&mut threats);
            let here = self.by_column[first as usize..][..lanes].iter().enumerate();
            for lane in here
                .fold(0u64, |set, (lane, &column)| set | u64::from(!(column & sensible).is_empty()) << lane)
                .indices()
            {
                let (priority, lane) = (self.rank(threats[lane as usize], first + lane), lane as usize);
                children.push(Child {
                    position: positions[lane],
                    points: 0,
                    priority,
                    bounds: bounds[verdicts[lane].into() as usize % 8],
                });
            }
        }
    }
}

impl<B: Bits> ScoredGame for Connect4<B> {
    type Position = B;
    type Move = u32;

    const CHEAP_BELOW: u64 = 64;

    fn moves(&self, &position: &B) -> impl Iterator<Item = u32> {
        let stones = self.stones(position);
        self.columns_of(self.fours(stones[1]).if_empty(self.playable(stones), B::EMPTY))
    }

    fn play(&self, &position: &B, column: u32) -> B {
        let [mover, opponent] = self.stones(position);
        self.position([opponent, mover | self.playable([mover, opponent]) & self.column(column)])
    }

    fn final_score(&self, &position: &B) -> Score {
        let [mover, opponent] = self.stones(position);
        if self.fours(opponent).is_empty() { 0 } else { -self.win_score((mover | opponent).count()) }
    }

    fn canonical(&self, position: B) -> B {
        self.least_mirror(position)
    }

    fn bounds(&self, &position: &B) -> Bounds {
        let (outlook, stones) = self.outlook_of(position);
        self.bounds_by_verdict(stones)[outlook.verdict.into() as usize]
    }

    fn sensible_moves(&self, &position: &B) -> impl Iterator<Item = u32> {
        self.columns_of(self.outlook_of(position).0.sensible)
    }

    fn priority(&self, position: &B, &column: &u32) -> i32 {
        self.rank(self.outlook_of(self.play(position, column)).0.threats.population(), column)
    }

    fn expand(&self, &position: &B, children: &mut Vec<Child<B>>) {
        dispatch!(Level::new(), simd => self.expand_on(simd, position, children));
    }
}

impl<B: Bits> DenseIndex<B> for Connect4<B> {
    fn slots(&self) -> Option<usize> {
        1usize.checked_shl((self.rows + 1) * self.columns)
    }

    fn index(&self, &position: &B) -> usize {
        position.into() as usize
    }
}
