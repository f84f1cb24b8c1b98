//! The list of built-in games.
//!
//! An engine takes seconds to compile, so they share three types of key, by how many words a position packs into.

use blockgame::{Pieces, Placement};
use grundy::{
    DenseIndex, ImpartialGame, ParseError, ScoredGame,
    erased::{Holds, Opaque, Repacked},
    heap::HeapRules,
    memo::Packed,
    parse_number,
};
use grundy_board::Bits;
use grundy_games::{
    Chomp, Connect4, Domineering, Heaps, KInARow, Lines, Nim, NodeKayles, NumberGame, Wythoff,
};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    catalog::{Catalog, Entry},
    game::Readers,
    position::{Play, Position},
    rules::{NamedRules, Notated, Rules},
    search::{indexed_impartial, indexed_scored},
};

pub(super) type One = Repacked<u64>;
pub(super) type Two = Repacked<u128>;
type Four = Repacked<[u64; 4]>;

const BOARD: &str = "RxC, or rows of . and # joined by /";
const MARKS: &str = "RxC, or rows of x, o and . joined by /";
const HEAP: &str = "a heap";

type Build = fn(&str) -> Result<Readers, ParseError>;

/// The name, an example, how positions are written, what a move does, and the rules for a parameter.
#[rustfmt::skip]
const GAMES: &[(&str, &str, &str, &str, Build)] = &[
    ("blockgame", "5x5", BOARD, "place a domino or an L-tromino", |_| placement(Pieces::blockgame())),
    ("cram", "4x5", BOARD, "place a domino", |_| placement(Pieces::cram())),
    ("pieces:I3,L4", "4x5", BOARD, "place one of these pieces, named or drawn", |list| placement(list.parse()?)),
    ("nim", "3+4+5", HEAP, "take any number from a heap", |_| widths([impartial::<One, _>(Nim)])),
    ("kayles", "12", HEAP, "knock down one pin, or two side by side", |_| heaps(HeapRules::octal("0.77")?)),
    ("grundys-game", "12", HEAP, "split a heap into two unequal heaps", |_| heaps(HeapRules::grundys_game())),
    ("subtraction:1,3,4", "27", HEAP, "take one of these amounts", |set| heaps(HeapRules::subtraction(set)?)),
    ("octal:0.137", "27", HEAP, "take and break, as the code allows", |code| heaps(HeapRules::octal(code)?)),
    ("wythoff", "9,12", "two heaps", "take from one heap, or equally from both", |_| widths([impartial::<Two, _>(Wythoff::default())])),
    ("chomp", "4x6", "RxC, row lengths: 5,5,3, or rows", "eat a cell and all below and to its right",
        |_| widths([impartial::<One, _>(Chomp::<u64>::default()), impartial::<Two, _>(Chomp::<u128>::default())])),
    ("node-kayles", "grid:3x4", "path:9, cycle:9, grid:3x9, petersen:10,2, queens:8, 0-1,1-2, graph6 or sparse6", "remove a vertex and its neighbours",
        |_| node_kayles()),
    ("tictactoe", "3x3", MARKS, "get three in a row", |_| k_in_a_row(3)),
    ("mnk:4", "4x4", MARKS, "get this many in a row", |k| k_in_a_row(parse_number(k, "the length of a line")?)),
    ("connect4", "5x5:33", "columns played on 6x7: 4453; RxC; RxC:334; or rows", "drop stones to get four in a row",
        |_| widths([scored::<One, _>(Connect4::<u64>::default(), None), scored::<Two, _>(Connect4::<u128>::default(), None)])),
    ("domineering", "5x5", BOARD, "the mover's dominoes are vertical, the other's horizontal",
        |_| widths([scored::<Two, _>(Domineering::<u64>::default(), None), scored::<Four, _>(Domineering::<u128>::default(), None)])),
    ("numbergame", "7,-5,8,5,1", "a row of numbers", "score an end number, or drop two at an end",
        |_| widths([scored::<One, _>(NumberGame::default(), None)])),
];

impl Catalog {
    /// The games that come with grundy.
    pub fn builtin() -> Self {
        let entry = |&(game, example, positions, rules, build): &(
            &'static str,
            &'static str,
            &'static str,
            &'static str,
            Build,
        )| {
            Entry::of(game.into(), build).described(rules, positions).with_example(example)
        };
        Self::of(GAMES.iter().map(entry).collect())
    }
}

fn impartial<K, G>(game: G) -> Rules
where
    G: ImpartialGame<Position: Serialize + DeserializeOwned>
        + NamedRules<G::Position, G::Move>
        + DenseIndex<G::Position>,
    K: Holds<G::Position, Key: Packed>,
{
    let mut rules = Notated::<G, G::Position, G::Move, K>::new(game, indexed_impartial::<G, K>);
    rules.is_built_in = true;
    rules.into()
}

fn scored<K, G>(game: G, hurry: Option<fn(&G) -> G>) -> Rules
where
    G: ScoredGame<Position: Serialize + DeserializeOwned>
        + NamedRules<G::Position, G::Move>
        + DenseIndex<G::Position>,
    K: Holds<G::Position, Key: Packed>,
{
    let mut rules = Notated::<G, G::Position, G::Move, K>::new(game, indexed_scored::<G, K>);
    (rules.hurry, rules.is_built_in) = (hurry, true);
    rules.into()
}

/// A position that was not read from text.
pub(super) fn scored_position<K, G>(game: G, start: G::Position) -> Position
where
    G: ScoredGame<Position: Serialize + DeserializeOwned>
        + NamedRules<G::Position, G::Move>
        + DenseIndex<G::Position>,
    K: Holds<G::Position, Key: Packed>,
{
    Position::single(scored::<K, G>(game, None), Opaque::new(K::key(start)), Play::Scored)
}

fn widths(widths: impl Into<Vec<Rules>>) -> Result<Readers, ParseError> {
    Ok(Readers { widths: widths.into(), ..Readers::default() })
}

fn placement(pieces: Pieces) -> Result<Readers, ParseError> {
    fn on<B: Bits>(pieces: &Pieces) -> Result<Placement<B>, ParseError> {
        Placement::new(pieces.clone(), 1, 1)
    }
    let boards =
        widths([impartial::<One, _>(on::<u64>(&pieces)?), impartial::<Two, _>(on::<u128>(&pieces)?)])?;
    let lines = Some(impartial::<Two, _>(Lines::strips(pieces.bar_lengths(), pieces.marks())));
    Ok(Readers { lines, pieces: Some(pieces), ..boards })
}

fn heaps(rules: HeapRules) -> Result<Readers, ParseError> {
    Ok(Readers { heap: Some(rules.clone()), ..impartial::<One, _>(Heaps::new(rules)).into() })
}

fn node_kayles() -> Result<Readers, ParseError> {
    let graphs = widths([
        impartial::<One, _>(NodeKayles::<1>::default()),
        impartial::<Two, _>(NodeKayles::<2>::default()),
        impartial::<Four, _>(NodeKayles::<4>::default()),
    ])?;
    Ok(Readers { lines: Some(impartial::<Two, _>(Lines::paths())), ..graphs })
}

fn k_in_a_row(k: u32) -> Result<Readers, ParseError> {
    widths([
        scored::<Two, _>(KInARow::<u64>::new(k)?, Some(KInARow::hurried)),
        scored::<Four, _>(KInARow::<u128>::new(k)?, Some(KInARow::hurried)),
    ])
}
