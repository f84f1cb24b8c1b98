mod laws;
mod trees;

pub(crate) use laws::PlainImpartial;
