//! Boards on which x and o take turns.

use std::hash::{Hash, Hasher};

use grundy::ParseError;
use grundy_board::Bits;

/// Who began. It changes only the marks that are drawn, so rules that differ in it alone are equal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sides {
    o_began: bool,
}

impl Sides {
    /// Who began, and the mover's stones and the opponent's, if play can have led to these. It was x, unless o
    /// has more stones, or x has won with as many.
    pub(crate) fn of<B: Bits>(
        [x, o]: [B; 2],
        has_won: impl Fn(B) -> bool,
    ) -> Result<(Self, [B; 2]), ParseError> {
        let (xs, os) = (x.count(), o.count());
        if xs.abs_diff(os) > 1 {
            return Err(ParseError::new(format!(
                "impossible position: {xs} x and {os} o, but turns alternate"
            )));
        }
        let sides = Self { o_began: os > xs || (os == xs && has_won(x)) };
        let [mover, opponent] = sides.by_turn([x, o]);
        if has_won(mover) {
            let winner = if mover == x { 'x' } else { 'o' };
            return Err(ParseError::new(format!("impossible position: play went on after {winner} had won")));
        }
        Ok((sides, [mover, opponent]))
    }

    pub(crate) fn is_x_to_move<B: Bits>(self, [mover, opponent]: [B; 2]) -> bool {
        (mover.count() == opponent.count()) != self.o_began
    }

    /// The mark on one cell, given the mover's stones and the opponent's.
    pub(crate) fn mark<B: Bits>(self, stones: [B; 2], cell: B) -> char {
        let marks = self.by_turn(stones).into_iter().zip(['x', 'o']);
        marks.into_iter().find(|(stones, _)| stones.contains(cell)).map_or('.', |(_, mark)| mark)
    }

    /// Turns x's and o's stones into the mover's and the opponent's, or back.
    fn by_turn<B: Bits>(self, [first, second]: [B; 2]) -> [B; 2] {
        if self.is_x_to_move([first, second]) { [first, second] } else { [second, first] }
    }
}

impl PartialEq for Sides {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Sides {}

impl Hash for Sides {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
