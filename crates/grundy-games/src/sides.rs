//! Boards on which x and o take turns, and x begins.

use blockgame::board::Bits;
use grundy::ParseError;

/// Turns x's and o's stones into the mover's and the opponent's, or back.
pub(crate) fn by_turn<B: Bits>([first, second]: [B; 2]) -> [B; 2] {
    if first.count() == second.count() { [first, second] } else { [second, first] }
}

/// The mover's stones and the opponent's, if play can have led to these counts and the mover has not won.
pub(crate) fn mover_first<B: Bits>(
    [x, o]: [B; 2],
    has_won: impl Fn(B) -> bool,
) -> Result<[B; 2], ParseError> {
    if x.count().checked_sub(o.count()).is_none_or(|lead| lead > 1) {
        let (x, o) = (x.count(), o.count());
        return Err(ParseError::new(format!(
            "impossible position: {x} x and {o} o, but x moves first and turns alternate"
        )));
    }
    let [mover, opponent] = by_turn([x, o]);
    if has_won(mover) {
        let winner = if mover == x { 'x' } else { 'o' };
        return Err(ParseError::new(format!("impossible position: play went on after {winner} had won")));
    }
    Ok([mover, opponent])
}

/// The mark on one cell.
pub(crate) fn mark<B: Bits>([x, o]: [B; 2], cell: B) -> char {
    [(x, 'x'), (o, 'o')].into_iter().find(|(stones, _)| stones.contains(cell)).map_or('.', |(_, mark)| mark)
}
