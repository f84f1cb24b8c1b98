use serde::{Serialize, de::DeserializeOwned};

/// How files hold values of `T`, such as a game's positions.
///
/// **Law:** decoding what was encoded gives an equal value, whatever bytes follow.
pub trait Codec<T>: Send + Sync {
    /// Appends a value. If it cannot be stored, this returns `None`, and may have appended a part.
    fn encode(&self, value: &T, bytes: &mut Vec<u8>) -> Option<()>;

    /// Takes a value from the front of the bytes.
    fn decode(&self, bytes: &mut &[u8]) -> Option<T>;
}

/// A type's `serde` form, in the wire format of `postcard`.
#[derive(Clone, Copy, Debug)]
pub struct Serde;

impl<T: Serialize + DeserializeOwned> Codec<T> for Serde {
    fn encode(&self, value: &T, bytes: &mut Vec<u8>) -> Option<()> {
        postcard::to_io(value, bytes).ok().map(drop)
    }

    fn decode(&self, bytes: &mut &[u8]) -> Option<T> {
        let (value, rest) = postcard::take_from_bytes(bytes).ok()?;
        *bytes = rest;
        Some(value)
    }
}
