use std::fmt;

use serde::{Deserialize, Serialize};

/// A size that prints in binary units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Bytes(pub u128);

impl From<usize> for Bytes {
    fn from(bytes: usize) -> Self {
        Self(bytes as u128)
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const UNITS: [&str; 7] = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
        let power = (self.0.max(1).ilog2() as usize / 10).min(UNITS.len() - 1);
        let amount = format!("{:.1}", self.0 as f64 / 1024f64.powi(power as i32));
        write!(f, "{} {}", amount.trim_end_matches(".0"), UNITS[power])
    }
}

/// How much a memo holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// Entries held.
    pub entries: u64,
    /// Entries that fit at its present size.
    pub capacity: u64,
    /// Memory in use.
    pub bytes: u64,
    /// Entries dropped to make room.
    pub evictions: u64,
}

impl std::ops::Add for Usage {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            entries: self.entries + other.entries,
            capacity: self.capacity + other.capacity,
            bytes: self.bytes + other.bytes,
            evictions: self.evictions + other.evictions,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_print_in_binary_units() {
        let shown = [0, 1023, 1536, 8 << 30].map(|bytes| Bytes(bytes).to_string());
        assert_eq!(shown, ["0 B", "1023 B", "1.5 KiB", "8 GiB"]);
    }
}
