use std::{borrow::Cow, marker::PhantomData};

use smallvec::SmallVec;

use super::opaque::Opaque;
use crate::{game::Value, memo::Packed};

/// What stands for a position in an erased game: [`Same`], [`Repacked`] or [`Boxed`].
pub trait Keys: 'static {
    /// The erased game's position.
    type Key: Value + 'static;
}

/// Keys that can stand for positions of type `P`. If that is their own type, each stands for itself.
pub trait Holds<P: Value>: Keys {
    /// A position's key.
    fn key(position: P) -> Self::Key;

    /// A key's position.
    fn position(key: &Self::Key) -> Cow<'_, P>;

    /// Calls `visit` with the position of each key.
    #[inline]
    fn with_positions<R>(keys: &[Self::Key], visit: impl FnOnce(&[P]) -> R) -> R {
        visit(&keys.iter().map(|key| Self::position(key).into_owned()).collect::<SmallVec<[P; 8]>>())
    }
}

/// Positions of type `P` are their own keys, which costs nothing.
#[derive(Debug)]
pub struct Same<P>(PhantomData<P>);

impl<P: Value + 'static> Keys for Same<P> {
    type Key = P;
}

impl<P: Value + 'static> Holds<P> for Same<P> {
    #[inline]
    fn key(position: P) -> P {
        position
    }

    #[inline]
    fn position(key: &P) -> Cow<'_, P> {
        Cow::Borrowed(key)
    }

    #[inline]
    fn with_positions<R>(keys: &[P], visit: impl FnOnce(&[P]) -> R) -> R {
        visit(keys)
    }
}

/// A [`Packed`] position is kept in a `K` of as many words or more, such as `u64`, `u128` or `[u64; 4]`. Keys are
/// then in the order of their words, which need not be that of their positions.
#[derive(Debug)]
pub struct Repacked<K>(PhantomData<K>);

impl<K: Value + 'static> Keys for Repacked<K> {
    type Key = K;
}

#[inline(always)]
fn repack<From: Packed, To: Packed>(from: &From) -> To {
    let mut words = [0; 16];
    from.pack(&mut words[..From::WORDS]);
    To::unpack(&words[..To::WORDS])
}

impl<K: Packed + Value + 'static, P: Packed + Value> Holds<P> for Repacked<K> {
    #[inline]
    fn key(position: P) -> K {
        const { assert!(64 * P::WORDS <= K::BITS, "a key has room for the position") };
        repack(&position)
    }

    #[inline]
    fn position(key: &K) -> Cow<'_, P> {
        Cow::Owned(repack(key))
    }
}

/// Any position is kept in an [`Opaque`]. A search takes a few times as long.
#[derive(Debug)]
pub struct Boxed;

impl Keys for Boxed {
    type Key = Opaque;
}

impl<P: Value + 'static> Holds<P> for Boxed {
    #[inline]
    fn key(position: P) -> Opaque {
        Opaque::new(position)
    }

    #[inline]
    fn position(key: &Opaque) -> Cow<'_, P> {
        Cow::Borrowed(key.get())
    }
}
