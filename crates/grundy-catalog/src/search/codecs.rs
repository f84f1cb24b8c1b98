//! How the keys of a search stand in files: as their rules' own positions, whatever type of key holds them.

use grundy::{
    Sum, Value,
    erased::Opaque,
    file::{Codec, Serde},
};

use super::joint::{term, to_engine};
use crate::position::Setting;

impl Setting {
    /// With several sets of rules, or where `is_tagged`, the place of a key's rules goes before it.
    fn encode(&self, key: &Opaque, is_tagged: bool, bytes: &mut Vec<u8>) -> Option<()> {
        let (tag, position) = if self.rules.len() == 1 { (0, key.clone()) } else { term(key) };
        if is_tagged || self.rules.len() > 1 {
            Serde.encode(&tag, bytes)?;
        }
        self.rules[tag as usize].text().encode(&position, bytes)
    }

    fn decode(&self, is_tagged: bool, bytes: &mut &[u8]) -> Option<Opaque> {
        let tag: u32 = if is_tagged || self.rules.len() > 1 { Serde.decode(bytes)? } else { 0 };
        let position = self.rules.get(tag as usize)?.text().decode(bytes)?;
        Some(if self.rules.len() == 1 { position } else { Opaque::new((tag, position)) })
    }
}

/// For one position.
pub(super) struct One(pub(super) Setting);

impl<K: Value + 'static> Codec<K> for One {
    fn encode(&self, key: &K, bytes: &mut Vec<u8>) -> Option<()> {
        self.0.encode(&Opaque::new(key.clone()), false, bytes)
    }

    fn decode(&self, bytes: &mut &[u8]) -> Option<K> {
        Some(to_engine(&self.0.decode(false, bytes)?))
    }
}

/// For a whole sum: the number of its terms, and then each with the place of its rules.
pub(super) struct Whole(pub(super) Setting);

impl<K: Value + 'static> Codec<Sum<K>> for Whole {
    fn encode(&self, sum: &Sum<K>, bytes: &mut Vec<u8>) -> Option<()> {
        Serde.encode(&sum.len(), bytes)?;
        sum.iter().try_for_each(|key| self.0.encode(&Opaque::new(key.clone()), true, bytes))
    }

    fn decode(&self, bytes: &mut &[u8]) -> Option<Sum<K>> {
        let terms: usize = Serde.decode(bytes)?;
        (0..terms).map(|_| Some(to_engine::<K>(&self.0.decode(true, bytes)?))).collect()
    }
}
