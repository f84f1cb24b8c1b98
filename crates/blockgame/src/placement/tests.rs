use fearless_simd::Level;
use grundy::{ImpartialGame, Options};
use proptest::{prelude::*, test_runner::RngSeed};

use super::Placement;
use crate::{board::Bits, pieces::Pieces};

/// Every set of vector instructions that this machine has.
pub(crate) fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let lesser = [best.as_avx2().map(Level::Avx2), best.as_sse4_2().map(Level::Sse4_2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let lesser = [None];
    lesser.into_iter().flatten().chain([best, Level::baseline()]).collect()
}

fn sorted<B: Ord>(mut options: Vec<Vec<B>>) -> Vec<Vec<B>> {
    options.iter_mut().for_each(|parts| parts.sort());
    options.sort();
    options
}

fn assert_vectors_match_scalars<B: Bits>(pieces: &Pieces, rows: u64, columns: u64, free: u128) {
    let Ok(game) = Placement::<B>::new(pieces.clone(), rows, columns) else { return };
    let free = B::truncate(free) & game.empty_board();
    let parts = |cells| game.split(free ^ cells).into_iter().map(|part| game.canonical(part)).collect();
    let expected = sorted(game.moves(&free).map(parts).collect());
    for level in levels() {
        let mut options = Options::default();
        Placement { level, ..game.clone() }.expand(&free, &mut options);
        assert_eq!(sorted(options.into_lists()), expected, "{game} on {level:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
    #[test]
    fn every_vector_level_expands_as_scalar_code_does(
        pieces in prop::sample::select(vec!["domino", "domino,L3", "monomino,I3", "T4,S4", "###/#.#"]),
        short in 1..=11u64, cells in 1..=128u64, is_tall: bool, free: [u128; 2], is_dense: bool,
    ) {
        let long = (cells / short).max(1);
        let (rows, columns) = if is_tall { (long, short) } else { (short, long) };
        let free = if is_dense { free[0] | free[1] } else { free[0] };
        assert_vectors_match_scalars::<u64>(&pieces.parse().unwrap(), rows, columns, free);
        assert_vectors_match_scalars::<u128>(&pieces.parse().unwrap(), rows, columns, free);
    }
}

#[test]
fn blockgame_has_104_placements() {
    let game = Placement::blockgame();
    assert_eq!(game.moves(&game.empty_board()).count(), 104);
}

#[test]
fn a_set_of_pieces_has_one_name_however_it_is_listed() {
    let name = |list: &str| list.parse::<Pieces>().unwrap().to_string();
    assert_eq!(name(".#/##, #|#"), "blockgame");
    assert_eq!(name("t4,MONOMINO,#.#/###"), name("###/#.#,#,#./##/#."));
    assert!("#.#".parse::<Pieces>().is_err());
}
