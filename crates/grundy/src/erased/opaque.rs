use std::{
    any::Any,
    cmp::Ordering,
    fmt::{self, Debug},
    hash::{Hash, Hasher},
};

use smallbox::{SmallBox, smallbox};

use crate::game::Value;

/// A position or a move of any type. It compares, hashes and prints as what it holds. Up to 32 bytes take no
/// allocation.
pub struct Opaque(SmallBox<dyn DynValue, [u128; 2]>);

trait DynValue: Any + Debug + Send + Sync {
    fn duplicate(&self) -> Opaque;
    fn compare(&self, other: &dyn Any) -> Ordering;
    fn equals(&self, other: &dyn Any) -> bool;
    fn feed(&self, state: &mut dyn Hasher);
}

impl<T: Value + 'static> DynValue for T {
    fn duplicate(&self) -> Opaque {
        Opaque::new(self.clone())
    }

    fn compare(&self, other: &dyn Any) -> Ordering {
        other.downcast_ref().map_or_else(|| self.type_id().cmp(&other.type_id()), |other| self.cmp(other))
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn feed(&self, mut state: &mut dyn Hasher) {
        self.hash(&mut state);
    }
}

impl Opaque {
    /// Hides a value's type. One that is opaque already stays as it is.
    #[inline]
    pub fn new<T: Value + 'static>(value: T) -> Self {
        let mut value = Some(value);
        match (&mut value as &mut dyn Any).downcast_mut::<Option<Self>>().and_then(Option::take) {
            Some(opaque) => opaque,
            None => Self(smallbox!(value.expect("it was not taken"))),
        }
    }

    /// What it holds if that has this type, or itself if `T` is `Opaque`.
    #[inline]
    pub fn downcast<T: 'static>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref().or_else(|| (&*self.0 as &dyn Any).downcast_ref())
    }

    /// The same, but it panics on another type.
    #[inline]
    pub fn get<T: 'static>(&self) -> &T {
        self.downcast().expect("a position or a move is of the game that it is given to")
    }
}

impl Clone for Opaque {
    fn clone(&self) -> Self {
        (*self.0).duplicate()
    }
}

impl Debug for Opaque {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (*self.0).fmt(f)
    }
}

impl PartialEq for Opaque {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).equals(&*other.0)
    }
}

impl Eq for Opaque {}

impl PartialOrd for Opaque {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Opaque {
    fn cmp(&self, other: &Self) -> Ordering {
        (*self.0).compare(&*other.0)
    }
}

impl Hash for Opaque {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (*self.0).feed(state);
    }
}
