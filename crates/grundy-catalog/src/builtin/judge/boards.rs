//! Square boards, a row to a line or all on one.

use grundy::text::{Marks, is_rule};

use crate::{error::Error, input::Lines};

/// The cells in reading order, each `.` or one of `marks`, or `None` at the end of the input.
pub(super) fn read(lines: &mut Lines, side: usize, marks: &str) -> Result<Option<Vec<u8>>, Error> {
    let mut cells = Vec::new();
    while cells.len() < side * side {
        if !lines.advance_to_text()? {
            let rows = cells.len() / side;
            let cut =
                || lines.fail(format_args!("the input ends after row {rows} of a board of {side} rows"));
            return if rows == 0 { Ok(None) } else { Err(cut()) };
        }
        let text = lines.text().replace('/', "");
        if is_rule(&text) {
            continue;
        }
        let row = Marks::from(marks).read_row(&text);
        let row =
            row.map_err(|mark| lines.fail(format_args!("{mark:?} is not one of the marks .{marks}")))?;
        if row.len() != side && (cells.len(), row.len()) != (0, side * side) {
            return Err(lines.fail(format_args!("the row has {} cells, not {side}", row.len())));
        }
        cells.extend(row);
    }
    Ok(Some(cells))
}

/// The covered cells of a 5x5 board, if one is waiting in the judge's exact layout. It reads a row as one word.
#[inline]
pub(super) fn read_plain_5x5(lines: &mut Lines) -> Option<u64> {
    const CELLS: u64 = 0x01_0101_0101;
    let ahead: &[u8; 36] = lines.ahead().first_chunk()?;
    let (width, ending) = if ahead[5] == b'\r' { (7, 0x0a0d) } else { (6, 0x0a) };
    let (mut covered, mut wrong) = (0, 0);
    for row in 0..5 {
        let word = u64::from_le_bytes(*ahead[row * width..].first_chunk()?) & ((1 << (8 * width)) - 1);
        // '#' is odd and '.' is even, so the low bits say what the whole row must be.
        let odd = word & CELLS;
        wrong |= word ^ (ending << 40) ^ (CELLS * u64::from(b'.')) ^ (odd * u64::from(b'.' ^ b'#'));
        covered |= (odd.wrapping_mul(0x0102_0408_1000_0000) >> 56 & 31) << (5 * row);
    }
    (wrong == 0).then(|| {
        lines.skip(5 * width, 5);
        covered
    })
}
