use std::fmt;

use grundy::{DenseIndex, ImpartialGame, Nimber, Notation, ParseError, parse_number, text::Layout};

use crate::heaps::{DENSE_HEAPS, after_arrow};

/// Take any number of tokens from one heap. A move is the heap that it leaves, written `7->3`.
///
/// The closed forms are Bouton's (*Nim, a game with a complete mathematical theory*, 1901).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Nim;

impl ImpartialGame for Nim {
    type Position = u64;
    type Move = u64;

    const PRUNES: bool = false;

    fn moves(&self, &heap: &u64) -> impl Iterator<Item = u64> {
        0..heap
    }

    fn play(&self, _: &u64, left: u64) -> impl IntoIterator<Item = u64> {
        (left > 0).then_some(left)
    }

    fn known_value(&self, &heap: &u64) -> Option<Nimber> {
        Some(Nimber(heap))
    }

    fn known_misere_value(&self, heaps: &[u64]) -> Option<Nimber> {
        let all_small = heaps.iter().all(|&heap| heap <= 1);
        Some(Nimber(heaps.iter().fold(all_small.into(), |sum, heap| sum ^ heap)))
    }

    fn moves_toward(&self, &heap: &u64, value: Nimber) -> impl Iterator<Item = u64> {
        (value.0 < heap).then_some(value.0).into_iter()
    }

    fn misere_moves(&self, heaps: &[u64], place: usize) -> impl Iterator<Item = u64> {
        let others = heaps.iter().fold(heaps[place], |sum, heap| sum ^ heap);
        [others, others ^ 1].into_iter().filter(move |&left| left < heaps[place])
    }
}

impl DenseIndex<u64> for Nim {
    fn slots(&self) -> Option<usize> {
        Some(DENSE_HEAPS)
    }

    fn index(&self, &heap: &u64) -> usize {
        heap.try_into().unwrap_or(usize::MAX)
    }
}

impl Notation<u64, u64> for Nim {
    fn parse(&self, text: &str) -> Result<(Self, u64), ParseError> {
        Ok((Self, parse_number(text, "a heap size")?))
    }

    fn layout(&self) -> Layout {
        Layout::Heap
    }

    fn show(&self, heap: &u64) -> String {
        heap.to_string()
    }

    fn parse_move(&self, &heap: &u64, text: &str) -> Result<u64, ParseError> {
        let left = parse_number(after_arrow(&heap.to_string(), text)?, "the heap to leave")?;
        if left < heap {
            Ok(left)
        } else {
            Err(ParseError::new(format!("a move must leave fewer than {heap}")))
        }
    }

    fn show_move(&self, heap: &u64, left: &u64) -> String {
        format!("{heap}->{left}")
    }

    fn samples(&self) -> Vec<String> {
        vec!["5".into(), "12".into()]
    }
}

impl fmt::Display for Nim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("nim")
    }
}
