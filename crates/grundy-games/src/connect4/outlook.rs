//! What can be seen in a position without search, for one position or a vector of them.

use grundy::{Bounds, Score};
use grundy_board::{Bits, Lanes};

use super::board::Connect4;

/// The mover's fate. A later verdict overrides an earlier one.
const OPEN: u128 = 0;
const CANNOT_LOSE: u128 = 1;
const CANNOT_WIN: u128 = 2;
const DRAWN: u128 = CANNOT_LOSE | CANNOT_WIN;
const LOSES_IN_THE_END: u128 = 4;
const LOSES_NEXT: u128 = 5;
const WINS_NOW: u128 = 6;
const HAS_LOST: u128 = 7;

pub(super) struct Outlook<L> {
    /// The moves that win at once; or else those that do not lose at once; or else all.
    pub(super) sensible: L,
    /// The free cells on which the opponent would win.
    pub(super) threats: L,
    /// An index into [`Connect4::bounds_by_verdict`].
    pub(super) verdict: L,
}

impl<B: Bits> Connect4<B> {
    #[inline(always)]
    pub(super) fn outlook<L: Lanes<Bits = B>>(&self, [mover, opponent]: [L; 2], stones: u32) -> Outlook<L> {
        let none = mover.splat(B::EMPTY);
        let (free, playable) = ((!(mover | opponent)).within(self.cells), self.playable([mover, opponent]));
        let (threats, wins) = (self.completions(opponent) & free, self.completions(mover) & playable);
        let forced = threats & playable;
        let safe =
            (forced ^ forced.lowest()).if_empty(forced.if_empty(playable, forced), none) & !threats.down(1);

        let (within_reach, certain) = self.follow_up([mover, opponent], free & !playable, threats, stones);
        let cannot_lose = self.fours(opponent | free).if_empty(code(none, CANNOT_LOSE), code(none, OPEN));
        let at_best =
            self.fours(certain).if_empty(cannot_lose | code(none, CANNOT_WIN), code(none, LOSES_IN_THE_END));
        let verdict = self.fours(within_reach | playable).if_empty(at_best, cannot_lose);
        let verdict = safe.if_empty(free.if_empty(code(none, DRAWN), code(none, LOSES_NEXT)), verdict);
        let verdict = wins.if_empty(verdict, code(none, WINS_NOW));
        let lost = self.fours(opponent);
        Outlook {
            sensible: lost.if_empty(wins.if_empty(safe.if_empty(playable, safe), wins), none),
            threats,
            verdict: lost.if_empty(verdict, code(none, HAS_LOST)),
        }
    }

    /// The cells besides the playable ones that the mover can hope for, and those that the opponent is sure of.
    ///
    /// With an even number of cells free, the opponent can answer each move: on top of it if that is an upper
    /// cell, and otherwise in another column whose next cell is an upper one (Allis' claimeven and baseinverse).
    /// The opponent then gets every upper cell that is not yet playable, and wins on reaching a threat there.
    #[inline(always)]
    fn follow_up<L: Lanes<Bits = B>>(
        &self,
        [mover, opponent]: [L; 2],
        later: L,
        threats: L,
        stones: u32,
    ) -> (L, L) {
        if (self.rows * self.columns + stones) % 2 == 1 {
            return (mover | later, opponent);
        }
        let claimed = later.within(self.upper_cells);
        let ceilings = threats & claimed | mover.splat(self.bottom.up(self.rows));
        let under_ceilings = !(!ceilings).plus(mover.splat(self.bottom)) & !ceilings;
        (mover | (later ^ claimed) & under_ceilings, opponent | claimed)
    }

    /// The score of a win by the stone that brings the total to `stones`, or 0 if the board is too small.
    #[inline(always)]
    pub(super) fn win_score(&self, stones: u32) -> Score {
        ((self.rows * self.columns + 2).saturating_sub(stones) / 2) as Score
    }

    /// The bounds that each verdict gives, with this many stones on the board.
    #[inline(always)]
    pub(super) fn bounds_by_verdict(&self, stones: u32) -> [Bounds; 8] {
        let (worst, best) = (-self.win_score(stones + 4), self.win_score(stones + 3));
        [
            Bounds::new(worst, best),
            Bounds::new(0, best),
            Bounds::new(worst, 0),
            Bounds::exact(0),
            Bounds::new(worst, -1),
            Bounds::exact(-self.win_score(stones + 2)),
            Bounds::exact(self.win_score(stones + 1)),
            Bounds::exact(-self.win_score(stones)),
        ]
    }
}

#[inline(always)]
fn code<L: Lanes>(like: L, verdict: u128) -> L {
    like.splat(L::Bits::truncate(verdict))
}
