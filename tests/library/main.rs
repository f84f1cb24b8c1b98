//! Tests across the library crates, through public items alone.

mod engines;
mod erased;
mod files;
mod games;
#[cfg(target_os = "linux")]
mod memory;
mod memos;
mod misere;
mod mistakes;
mod naive;
mod parsers;
mod placement;
mod proofs;
mod properties;
mod recovery;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
