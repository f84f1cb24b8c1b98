//! McKay's formats (users.cecs.anu.edu.au/~bdm/data/formats.txt): the vertex count, then bits, six to a character.

use super::graphs::{Graph, Reader};
use crate::error::ParseError;

impl Reader {
    /// The upper triangle, by columns.
    pub(super) fn graph6(&self, text: &str) -> Result<Graph, ParseError> {
        let bad = || ParseError::expected("a family, a list of edges or graph6", text);
        let (count, bits) = decode(text).ok_or_else(bad)?;
        let pairs = u128::from(count) * u128::from(count.saturating_sub(1)) / 2;
        if bits.len() as u128 != pairs.next_multiple_of(6) {
            return Err(bad());
        }
        Ok(Graph::joining(self.checked(count)?, |low, high| bits[high * (high - 1) / 2 + low]))
    }

    /// Steps of a bit and a vertex. The bit moves on to the next vertex, and the vertex is one to jump to or to join.
    pub(super) fn sparse6(&self, text: &str) -> Result<Graph, ParseError> {
        let (count, bits) = decode(text).ok_or_else(|| ParseError::expected("sparse6", text))?;
        let count = self.checked(count)?;
        let width = count.saturating_sub(1).checked_ilog2().map_or(1, |top| top as usize + 1);
        let (mut edges, mut vertex) = (Vec::new(), 0);
        for step in bits.chunks_exact(1 + width) {
            let other = step[1..].iter().fold(0, |high, &bit| 2 * high + usize::from(bit));
            vertex += usize::from(step[0]);
            if vertex.max(other) >= count {
                break;
            }
            if other == vertex {
                return Err(ParseError::new(format!("vertex {vertex} has an edge to itself")));
            }
            edges.extend((other < vertex).then_some((other, vertex)));
            vertex = vertex.max(other);
        }
        Ok(Graph::numbered(count, edges))
    }
}

/// Whether a text has only the characters of these formats.
pub(super) fn is_encoded(text: &str) -> bool {
    text.bytes().all(|byte| six_bits(byte).is_some())
}

fn six_bits(byte: u8) -> Option<u8> {
    byte.checked_sub(63).filter(|&six| six < 64)
}

fn decode(text: &str) -> Option<(u64, Vec<bool>)> {
    let sixes: Vec<_> = text.bytes().map(six_bits).collect::<Option<_>>()?;
    let (count, rest) = match &sixes[..] {
        [63, 63, rest @ ..] => rest.split_at_checked(6)?,
        [63, rest @ ..] => rest.split_at_checked(3)?,
        all => all.split_at_checked(1)?,
    };
    let bits = rest.iter().flat_map(|six| (0..6).rev().map(move |bit| six >> bit & 1 == 1));
    Some((count.iter().fold(0, |high, &six| high << 6 | u64::from(six)), bits.collect()))
}
