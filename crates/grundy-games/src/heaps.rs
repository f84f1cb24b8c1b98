use std::{
    collections::BTreeSet,
    fmt,
    hash::{Hash, Hasher},
    sync::Arc,
};

use grundy::{
    Control, DenseIndex, Error, ImpartialGame, Nimber, Notation, ParseError,
    file::Prepared,
    heap::{HeapRules, MAX_HEAP, Sequence},
    parse_number,
    text::Layout,
};

/// The heaps that a dense memo holds. Larger ones are answered by closed forms and sequences, not by search.
pub(crate) const DENSE_HEAPS: usize = 1 << 20;

/// An octal game, a subtraction game or Grundy's game. A move is the heaps that it leaves, written `7->2+4`.
///
/// Under normal play it answers from its [`Sequence`], which clones share.
#[derive(Clone, Debug)]
pub struct Heaps {
    pub(crate) rules: Arc<HeapRules>,
    sequence: Prepared<Sequence>,
}

impl Heaps {
    /// The game with these rules.
    pub fn new(rules: HeapRules) -> Self {
        Self { sequence: Prepared::new(Sequence::new(rules.clone())), rules: Arc::new(rules) }
    }

    /// The options that have this value, and any whose value is not known yet.
    pub(crate) fn options_toward(
        &self,
        heap: u64,
        value: Nimber,
    ) -> impl Iterator<Item = [u64; 2]> + use<'_> {
        let may_have = move |&[small, large]: &[u64; 2]| {
            let sequence = self.sequence.read();
            sequence.get(small).zip(sequence.get(large)).is_none_or(|(small, large)| small + large == value)
        };
        let period = self.sequence.read().period();
        self.rules.options_where(heap, period, may_have)
    }

    /// Computes nimbers until they prove a period, as [`Sequence::find_period`] does.
    pub fn find_period(&self, control: &Control) -> Result<(), Error> {
        self.sequence.build(self, control, Sequence::step_to_period)
    }
}

impl ImpartialGame for Heaps {
    type Position = u64;
    type Move = [u64; 2];

    fn moves(&self, &heap: &u64) -> impl Iterator<Item = [u64; 2]> {
        self.rules.options(heap)
    }

    fn play(&self, _: &u64, left: [u64; 2]) -> impl IntoIterator<Item = u64> {
        left.into_iter().filter(|&heap| heap > 0)
    }

    fn known_value(&self, &heap: &u64) -> Option<Nimber> {
        self.sequence.read().get(heap)
    }

    fn prepare(&self, &heap: &u64, control: &Control) -> Result<(), Error> {
        self.sequence.build(self, control, |sequence| sequence.step_to(heap))
    }

    fn difficulty(&self, &heap: &u64) -> u32 {
        heap.try_into().unwrap_or(u32::MAX)
    }

    fn moves_toward(&self, &heap: &u64, value: Nimber) -> impl Iterator<Item = [u64; 2]> {
        self.options_toward(heap, value)
    }
}

impl DenseIndex<u64> for Heaps {
    fn slots(&self) -> Option<usize> {
        Some(DENSE_HEAPS)
    }

    fn index(&self, &heap: &u64) -> usize {
        heap.try_into().unwrap_or(usize::MAX)
    }

    fn is_compact(&self) -> bool {
        true
    }
}

/// What a move written as `from->to`, or just `to`, leaves.
pub(crate) fn after_arrow<'a>(position: &str, text: &'a str) -> Result<&'a str, ParseError> {
    match text.split_once("->") {
        Some((from, _)) if from.replace(' ', "") != position => {
            Err(ParseError::expected(&format!("the position, {position}"), from))
        }
        Some((_, to)) => Ok(to),
        None => Ok(text),
    }
}

impl Notation<u64, [u64; 2]> for Heaps {
    fn parse(&self, text: &str) -> Result<(Self, u64), ParseError> {
        Ok((self.clone(), parse_number(text, "a heap size")?))
    }

    fn layout(&self) -> Layout {
        Layout::Heap
    }

    fn show(&self, heap: &u64) -> String {
        heap.to_string()
    }

    fn parse_move(&self, &heap: &u64, text: &str) -> Result<[u64; 2], ParseError> {
        let left = after_arrow(&heap.to_string(), text)?;
        let (a, b) = left.split_once('+').unwrap_or(("0", left));
        let (a, b): (u64, u64) = (parse_number(a, "a heap to leave")?, parse_number(b, "a heap to leave")?);
        match self.rules.allows(heap, [a.min(b), a.max(b)]) {
            true => Ok([a.min(b), a.max(b)]),
            false => Err(ParseError::new(format!("no move of {self} leaves {} from {heap}", left.trim()))),
        }
    }

    fn show_move(&self, heap: &u64, &[small, large]: &[u64; 2]) -> String {
        if small == 0 { format!("{heap}->{large}") } else { format!("{heap}->{small}+{large}") }
    }

    fn samples(&self) -> Vec<String> {
        // Beside the usual two, heaps that allow the least take, and the greatest, more than once.
        let takes = self.rules.takes();
        let roomy = [takes.clone().min(), takes.max()]
            .into_iter()
            .flatten()
            .filter(|&take| (8..MAX_HEAP / 4).contains(&take));
        let heaps: BTreeSet<_> =
            roomy.flat_map(|take| [take, take + 5, 2 * take + 9]).chain([9, 16]).collect();
        heaps.iter().map(u64::to_string).collect()
    }
}

impl PartialEq for Heaps {
    fn eq(&self, other: &Self) -> bool {
        self.rules == other.rules
    }
}

impl Eq for Heaps {}

impl Hash for Heaps {
    /// One run has one set of heap rules, so hashing them would only cost time.
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl fmt::Display for Heaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rules.fmt(f)
    }
}
