use std::fmt;

use super::period::Period;
use crate::{error::ParseError, text::parse_list};

const MAX_DIGITS: usize = 1000;
const MAX_TAKES: usize = 60_000;

/// A take-and-break game: how many tokens a move may take from a heap, by the heaps that it leaves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HeapRules {
    /// The takes, in increasing order, that may leave no heap, one heap and two heaps.
    pub(super) takes: [Vec<u64>; 3],
    /// Whether two heaps must differ in size.
    pub(super) unequal: bool,
    name: String,
}

impl HeapRules {
    /// An octal game (Guy and Smith), such as `0.137`. In the digit for taking k tokens, the bits 1, 2 and 4
    /// allow leaving no heap, one heap and two. A 4 before the point allows splitting without taking.
    pub fn octal(code: &str) -> Result<Self, ParseError> {
        let (whole, digits) = code.trim().split_once('.').unwrap_or((code, ""));
        let is_octal = !digits.is_empty() && digits.bytes().all(|digit| (b'0'..=b'7').contains(&digit));
        if !is_octal || !["", "0", "4"].contains(&whole) {
            return Err(ParseError::expected(
                "an octal code: 0 or 4, a point, then digits from 0 to 7",
                code,
            ));
        }
        if digits.len() > MAX_DIGITS {
            return Err(ParseError::new(format!("the code passes the limit of {MAX_DIGITS} digits")));
        }
        let digits = format!("{whole:0>1}{:0<1}", digits.trim_end_matches('0'));
        let allowing = |bit: u8| {
            (0..).zip(digits.bytes()).filter(|(_, digit)| digit & bit != 0).map(|(take, _)| take).collect()
        };
        Ok(Self {
            takes: [1, 2, 4].map(allowing),
            unequal: false,
            name: format!("octal:{}.{}", &digits[..1], &digits[1..]),
        })
    }

    /// A subtraction game, such as `1,3,4`: take one of these amounts from a heap.
    pub fn subtraction(amounts: &str) -> Result<Self, ParseError> {
        let mut takes: Vec<u64> = parse_list(amounts, "an amount to take")?;
        takes.sort_unstable();
        takes.dedup();
        if takes[0] == 0 {
            return Err(ParseError::new("taking 0 would let play go on for ever"));
        }
        if takes.len() > MAX_TAKES {
            return Err(ParseError::new(format!("the set passes the limit of {MAX_TAKES} amounts")));
        }
        let name = format!("subtraction:{}", takes.iter().map(u64::to_string).collect::<Vec<_>>().join(","));
        Ok(Self { takes: [takes.clone(), takes, Vec::new()], unequal: false, name })
    }

    /// Grundy's game: split a heap into two of different sizes.
    pub fn grundys_game() -> Self {
        Self { takes: [Vec::new(), Vec::new(), vec![0]], unequal: true, name: "grundys-game".into() }
    }

    /// The amounts that a move may take, with repeats.
    pub fn takes(&self) -> impl Iterator<Item = u64> + Clone {
        self.takes.iter().flatten().copied()
    }

    /// What each move leaves of a heap: two sizes, the smaller first, with zero for no heap. They come in
    /// order of the smaller size, so that a periodic game shows each of its options' values early.
    pub fn options(&self, heap: u64) -> impl Iterator<Item = [u64; 2]> {
        let [all, one, two] = &self.takes;
        let emptied = all.binary_search(&heap).ok().map(|_| [0, 0]);
        let shrunk = one.iter().take_while(move |&&take| take < heap).map(move |take| [0, heap - take]);
        let most = two.first().map_or(0, |&take| self.splits(heap, take));
        let split = (1..=most).flat_map(move |small| {
            let takes = two.iter().take_while(move |&&take| small <= self.splits(heap, take));
            takes.map(move |take| [small, heap - take - small])
        });
        emptied.into_iter().chain(shrunk).chain(split)
    }

    /// Those of a heap's [`options`](Self::options) that `keep` accepts, in order. It must judge by the nimbers of
    /// the two heaps alone. With a period, it is then asked about few of them, however large the heap.
    pub fn options_where(
        &self,
        heap: u64,
        period: Option<Period>,
        keep: impl Fn(&[u64; 2]) -> bool + Copy,
    ) -> impl Iterator<Item = [u64; 2]> {
        let end = period.map_or(u64::MAX, |period| period.start.max(1) + period.length);
        let first = move || self.options(heap).take_while(move |&[small, _]| small < end).filter(keep);
        // From the preperiod on, moving a period's worth from the larger heap to the smaller keeps both nimbers.
        let repeats = period.into_iter().flat_map(move |Period { length, .. }| {
            let repeated: Vec<_> = first().filter(|&[small, _]| small >= end - length).collect();
            let shifted = move |shift: u64| -> Vec<_> {
                let fitting = repeated.iter().filter(|[small, large]| (large - small) / 2 >= shift);
                fitting.map(|[small, large]| [small + shift, large - shift]).collect()
            };
            (1..)
                .map(move |periods| shifted(periods * length))
                .take_while(|options| !options.is_empty())
                .flatten()
        });
        first().chain(repeats)
    }

    /// Whether [`options`](Self::options) includes this one.
    pub fn allows(&self, heap: u64, [small, large]: [u64; 2]) -> bool {
        let Some(take) = heap.checked_sub(small).and_then(|rest| rest.checked_sub(large)) else {
            return false;
        };
        let heaps = usize::from(small > 0) + usize::from(large > 0);
        self.takes[heaps].binary_search(&take).is_ok() && small <= self.splits(heap, take)
    }

    /// How many ways there are to split what this take leaves: the smaller heap is from 1 to this.
    #[inline]
    pub(super) fn splits(&self, heap: u64, take: u64) -> u64 {
        heap.saturating_sub(take).saturating_sub(self.unequal.into()) / 2
    }
}

impl fmt::Display for HeapRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
