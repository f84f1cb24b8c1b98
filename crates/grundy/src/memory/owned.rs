use std::hash::{Hash, Hasher};

/// An estimate of what a value owns on the heap. A position hashes all that it holds, so its hash is made to
/// count the bytes, and no game has to say.
#[inline]
pub(crate) fn owned_bytes<T: Hash>(value: &T) -> usize {
    let mut counter = Counter(0);
    if std::mem::needs_drop::<T>() {
        value.hash(&mut counter);
    }
    counter.0
}

struct Counter(usize);

macro_rules! count_integers {
    ($($method:ident: $integer:ty),*) => {$(
        fn $method(&mut self, _: $integer) {
            self.0 += size_of::<$integer>();
        }
    )*};
}

impl Hasher for Counter {
    count_integers!(write_u8: u8, write_u16: u16, write_u32: u32, write_u64: u64, write_u128: u128, write_isize: isize);

    /// A string or a slice of integers, in a block with the allocator's header and least size.
    fn write(&mut self, bytes: &[u8]) {
        self.0 += (bytes.len() + 16).max(32);
    }

    /// Nearly always the length of a collection.
    fn write_usize(&mut self, _: usize) {
        self.0 += size_of::<Vec<u8>>();
    }

    fn finish(&self) -> u64 {
        self.0 as u64
    }
}
