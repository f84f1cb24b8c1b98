//! Games and memos with one deliberate mistake each, which the suite must catch and name.

use std::{
    collections::HashMap,
    hash::{BuildHasher, Hash, Hasher},
};

use grundy::{Bounds, DenseIndex, ImpartialGame, Knowledge, Nimber, Score, ScoredGame, memo::Memo};
use grundy_testkit::{Failure, Law, MemoSuite, suite};

use crate::naive;

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    Nothing,
    ShiftWraps,
    Transposes,
    CutsTheBoard,
    CancelsTwins,
    CountsCells,
    FoldsIndex,
    TakesBack,
    PanicsOnAGap,
}
use Mistake::*;

/// Horizontal dominoes and vertical trominoes on 4x4.
struct Bars(Mistake);

impl ImpartialGame for Bars {
    type Position = u16;
    type Move = u16;

    fn moves(&self, &free: &u16) -> impl Iterator<Item = u16> {
        assert!(self.0 != PanicsOnAGap || free & 0b1111 != 0b1001, "a gap in the first row");
        let across = (0..15).filter(|cell| cell % 4 < 3 || self.0 == ShiftWraps).map(|cell| 0b11 << cell);
        let bars = across.chain((0..8).map(|cell| 0x111 << cell));
        bars.filter(move |&bar| free & bar == bar || (self.0 == TakesBack && bar == 0b11 && free & bar == 0))
    }

    fn play(&self, &free: &u16, bar: u16) -> impl IntoIterator<Item = u16> {
        [free ^ bar]
    }

    fn split(&self, free: u16) -> impl IntoIterator<Item = u16> {
        if self.0 == CutsTheBoard { vec![free & 0x3333, free & 0xcccc] } else { vec![free] }
    }

    fn canonical(&self, free: u16) -> u16 {
        let transposed =
            (0..16).fold(0, |board, cell| board | (free >> cell & 1) << (cell % 4 * 4 + cell / 4));
        match self.0 {
            Transposes => free.min(transposed),
            // Two whole rows and nothing else have the nimber 0, but are not a finished game in misere play.
            CancelsTwins if self.moves(&free).all(|bar| bar >> bar.trailing_zeros() == 0b11) => {
                let rows = [0, 4, 8, 12].map(|start| free >> start & 15);
                if rows.iter().filter(|&&row| row == 15).count() == 2 && free.count_ones() == 8 {
                    0
                } else {
                    free
                }
            }
            _ => free.min(free.reverse_bits()),
        }
    }

    fn known_value(&self, &free: &u16) -> Option<Nimber> {
        (self.0 == CountsCells && free.count_ones() <= 6)
            .then(|| Nimber(u64::from(free.count_ones()) / 2 % 2))
    }
}

impl DenseIndex<u16> for Bars {
    fn slots(&self) -> Option<usize> {
        Some(1 << 16)
    }

    fn index(&self, &free: &u16) -> usize {
        usize::from(if self.0 == FoldsIndex { free % 4093 } else { free })
    }
}

fn test_bars(mistake: Mistake) -> Result<(), Box<Failure>> {
    let view = |_: &Bars, &free: &u16| {
        let mark = |cell: usize| if free >> cell & 1 == 1 { '.' } else { '#' };
        (0..4).map(|row| (0..4).map(|column| mark(4 * row + column)).collect()).collect()
    };
    let bars = [vec![(0, 0), (0, 1)], vec![(0, 0), (1, 0), (2, 0)]];
    let options =
        move |board: &_| naive::placements(board, &bars).into_iter().map(|next| vec![next]).collect();
    let suite = suite!(Bars(mistake), [0xffff, 0x0fff]);
    if mistake == TakesBack { suite.run() } else { suite.reference(view, options).run() }.map(drop)
}

#[test]
fn each_mistake_in_an_impartial_game_is_named() {
    assert_eq!(test_bars(Nothing), Ok(()));
    for (mistake, law) in [
        (ShiftWraps, Law::Reference),
        (Transposes, Law::Canonical),
        (CutsTheBoard, Law::Split),
        (CancelsTwins, Law::Canonical),
        (CountsCells, Law::KnownValue),
        (FoldsIndex, Law::DenseIndex),
        (TakesBack, Law::PlayEnds),
        (PanicsOnAGap, Law::NoPanic),
    ] {
        let failure = test_bars(mistake).expect_err(&law.to_string());
        assert_eq!(failure.law, law, "{failure}");
        assert!(failure.moves.len() <= 5, "{failure}");
    }
}

#[test]
fn a_form_that_keeps_only_the_nimber_is_reported_with_both_values() {
    let report = test_bars(CancelsTwins).unwrap_err().to_string();
    for line in [
        "broken law: a canonical form",
        "(nimber 0, misere value 0,",
        "(nimber 0, misere value 1,",
        "seed:     0",
    ] {
        assert!(report.contains(line), "{report}");
    }
}

/// A heap from which the two players may take different amounts.
#[derive(Clone, Copy, Default)]
struct Race {
    key_omits_mover: bool,
    sign_is_wrong: bool,
    bounds_are_tight: bool,
    skips_taking_two: bool,
}

#[derive(Clone, Copy, Debug)]
struct Lap {
    left: u32,
    is_firsts_turn: bool,
    omits_mover: bool,
}

impl Lap {
    fn key(&self) -> (u32, bool) {
        (self.left, self.is_firsts_turn || self.omits_mover)
    }
}

impl PartialEq for Lap {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Lap {}

impl PartialOrd for Lap {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Lap {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.key().cmp(&other.key())
    }
}

impl Hash for Lap {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}

/// The first player takes one or two, and the second one or three. Who cannot move loses.
fn takes(left: u32, is_firsts_turn: bool) -> impl Iterator<Item = u32> {
    [1, if is_firsts_turn { 2 } else { 3 }].into_iter().filter(move |&take| take <= left)
}

impl ScoredGame for Race {
    type Position = Lap;
    type Move = u32;

    fn moves(&self, lap: &Lap) -> impl Iterator<Item = u32> {
        takes(lap.left, lap.is_firsts_turn)
    }

    fn play(&self, lap: &Lap, take: u32) -> Lap {
        Lap { left: lap.left - take, is_firsts_turn: !lap.is_firsts_turn, ..*lap }
    }

    fn final_score(&self, lap: &Lap) -> Score {
        if self.sign_is_wrong && !lap.is_firsts_turn { 1 } else { -1 }
    }

    fn bounds(&self, lap: &Lap) -> Bounds {
        Bounds::new(if self.bounds_are_tight && lap.left > 3 { 0 } else { -1 }, 1)
    }

    fn sensible_moves(&self, lap: &Lap) -> impl Iterator<Item = u32> {
        self.moves(lap).filter(|&take| take != 2 || !self.skips_taking_two)
    }
}

fn test_race(game: Race) -> Result<(), Law> {
    let options = |&(left, is_first): &(u32, bool)| {
        takes(left, is_first).map(|take| ((left - take, !is_first), 0)).collect()
    };
    let suite = suite!(game, [Lap { left: 12, is_firsts_turn: true, omits_mover: game.key_omits_mover }]);
    suite
        .reference(|_, lap| (lap.left, lap.is_firsts_turn), options, |_| -1)
        .run()
        .map(drop)
        .map_err(|failure| failure.law)
}

#[test]
fn each_mistake_in_a_scored_game_is_named() {
    let right = Race::default();
    assert_eq!(test_race(right), Ok(()));
    assert_eq!(test_race(Race { key_omits_mover: true, ..right }), Err(Law::Equality));
    assert_eq!(test_race(Race { sign_is_wrong: true, ..right }), Err(Law::Reference));
    assert_eq!(test_race(Race { bounds_are_tight: true, ..right }), Err(Law::Bounds));
    assert_eq!(test_race(Race { skips_taking_two: true, ..right }), Err(Law::CandidateMoves));
}

#[test]
fn a_wrong_known_value_is_named() {
    assert_eq!(suite!(Bars(Nothing), [0xff]).known(0b11, 0).run().unwrap_err().law, Law::KnownAnswer);
}

/// Keeps the low bits of a hash in place of the key.
struct TruncatedHash(HashMap<u64, Knowledge>, u32);

impl TruncatedHash {
    fn tag(&self, key: &impl Hash) -> u64 {
        std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::default().hash_one(key) % (1 << self.1)
    }
}

impl<K: Hash> Memo<K, Knowledge> for TruncatedHash {
    fn get(&self, key: &K) -> Option<Knowledge> {
        self.0.get(&self.tag(key)).copied()
    }

    fn put(&mut self, key: &K, value: Knowledge, _: u64) {
        self.0.insert(self.tag(key), value);
    }
}

#[test]
fn a_memo_that_trusts_a_truncated_hash_is_named() {
    let failure = MemoSuite::new(|| TruncatedHash(HashMap::new(), 32), |number| number).run().unwrap_err();
    assert_eq!(failure.law, Law::MemoNeverLies);
    let failure = suite!(Bars(Nothing), [0xffff])
        .memo("short", |_| TruncatedHash(HashMap::new(), 4))
        .run()
        .unwrap_err();
    assert_eq!(failure.law, Law::Backends);
}
