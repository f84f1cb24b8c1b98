use std::{
    fmt,
    hash::{Hash, Hasher},
};

use grundy::{
    Control, DenseIndex, Error, ImpartialGame, Nimber, Notation, ParseError, file::Prepared, text::parse_list,
};

use super::nimbers::{MAX_AREA, Nimbers};
use crate::heaps::after_arrow;

const DENSE_HEAPS: usize = 2048;

type Pair = [u64; 2];

/// Take any number from one of two heaps, or the same number from both. A move is written `3,5->1,3`.
#[derive(Clone, Debug, Default)]
pub struct Wythoff(Prepared<Nimbers>);

/// The smaller heap of the lost pair whose heaps differ by `k`: k times the golden ratio, rounded down
/// (Wythoff, 1907). For x >= k, x is at most that product exactly when x(x - k) <= k^2.
fn lost_heap(k: u64) -> u128 {
    let k = u128::from(k);
    (0..65).rev().fold(k, |x, bit| {
        let larger: u128 = x + (1 << bit);
        if larger.checked_mul(larger - k).is_some_and(|product| product <= k * k) { larger } else { x }
    })
}

impl ImpartialGame for Wythoff {
    type Position = Pair;
    type Move = Pair;

    const PRUNES: bool = false;

    fn moves(&self, &[a, b]: &Pair) -> impl Iterator<Item = Pair> {
        let both = (1..=a.min(b)).map(move |take| [a - take, b - take]);
        (0..a).map(move |left| [left, b]).chain((0..b).map(move |left| [a, left])).chain(both)
    }

    fn play(&self, _: &Pair, left: Pair) -> impl IntoIterator<Item = Pair> {
        [left]
    }

    fn canonical(&self, [a, b]: Pair) -> Pair {
        [a.min(b), a.max(b)]
    }

    fn known_value(&self, &pair: &Pair) -> Option<Nimber> {
        let [a, b] = self.canonical(pair).map(u128::from);
        let k = b - a;
        if a == 0 || (a >= k && a * (a - k) <= k * k && (a + 1) * (a + 1 - k) > k * k) {
            return Some(Nimber(if a == 0 { b as u64 } else { 0 }));
        }
        self.0.read().get(self.canonical(pair)).map(Nimber)
    }

    fn prepare(&self, &pair: &Pair, control: &Control) -> Result<(), Error> {
        let [a, b] = self.canonical(pair);
        if a.saturating_mul(b) > MAX_AREA {
            let cause = format!(
                "Wythoff nimbers have a limit of {MAX_AREA} on the product of the heaps; outcomes have none"
            );
            return Err(Error::Limit(cause.into()));
        }
        self.0.build("wythoff", control, |nimbers| Ok((a > 0).then(|| nimbers.step_to([a, b])).flatten()))
    }

    fn difficulty(&self, &[a, b]: &Pair) -> u32 {
        a.saturating_add(b).try_into().unwrap_or(u32::MAX)
    }

    /// Each heap, and each difference, belongs to exactly one lost pair.
    fn moves_toward(&self, pair: &Pair, value: Nimber) -> impl Iterator<Item = Pair> {
        let &[a, b] = pair;
        let partner = |heap: u64| {
            let k = (lost_heap(heap) - u128::from(heap)) as u64;
            if lost_heap(k.saturating_add(1)) == heap.into() { heap.saturating_add(k + 1) } else { k }
        };
        let take = u128::from(a.min(b)).saturating_sub(lost_heap(a.abs_diff(b))) as u64;
        let lost = [[partner(b).min(a), b], [a, partner(a).min(b)], [a - take, b - take]];
        let others = (value != Nimber::ZERO).then(|| self.moves(pair)).into_iter().flatten();
        lost.into_iter().filter(move |left| value == Nimber::ZERO && left != pair).chain(others)
    }
}

impl DenseIndex<Pair> for Wythoff {
    fn slots(&self) -> Option<usize> {
        Some(DENSE_HEAPS * DENSE_HEAPS)
    }

    /// Square shells around the origin, so that small games use small indices.
    fn index(&self, pair: &Pair) -> usize {
        let [a, b] = pair.map(|heap| heap.min(DENSE_HEAPS as u64) as usize);
        if a < b { b * b + a } else { a * a + a + b }
    }

    fn is_compact(&self) -> bool {
        true
    }
}

impl Notation<Pair, Pair> for Wythoff {
    fn parse(&self, text: &str) -> Result<(Self, Pair), ParseError> {
        let pair = parse_list(text, "a heap size")?
            .try_into()
            .map_err(|_| ParseError::expected("two heaps", text))?;
        Ok((self.clone(), pair))
    }

    fn show(&self, [a, b]: &Pair) -> String {
        format!("{a},{b}")
    }

    fn parse_move(&self, pair: &Pair, text: &str) -> Result<Pair, ParseError> {
        let (_, left) = self.parse(after_arrow(&self.show(pair), text)?)?;
        match (pair[0].checked_sub(left[0]), pair[1].checked_sub(left[1])) {
            (Some(a), Some(b)) if left != *pair && (a == 0 || b == 0 || a == b) => Ok(left),
            _ => Err(ParseError::new("a move takes from one heap, or the same number from both")),
        }
    }

    fn show_move(&self, pair: &Pair, left: &Pair) -> String {
        format!("{}->{}", self.show(pair), self.show(left))
    }

    fn samples(&self) -> Vec<String> {
        vec!["4,7".into(), "13,9".into()]
    }
}

/// There is only one set of rules.
impl PartialEq for Wythoff {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Wythoff {}

impl Hash for Wythoff {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl fmt::Display for Wythoff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("wythoff")
    }
}
