//! The list of games. To add one, add its entry: every command then works for it.

use blockgame::{Pieces, Placement};
use grundy::{ParseError, heap::HeapRules, parse_number};
use grundy_games::{
    Chomp, Connect4, Domineering, Heaps, KInARow, Lines, Nim, NodeKayles, NumberGame, Wythoff,
};
use serde::Serialize;

use super::{game::Game, impartial::Impartial, lookup::with_table, scored::Scored};
use crate::failure::Failure;

#[derive(Serialize)]
pub struct Entry {
    /// With an example of its parameter after a colon, if it takes one.
    pub game: &'static str,
    pub example: &'static str,
    pub positions: &'static str,
    pub rules: &'static str,
    #[serde(skip)]
    build: Build,
}

type Build = fn(&str) -> Result<Game, ParseError>;

macro_rules! tiers {
    ($($tier:expr),*) => {
        Game { tiers: vec![$(Box::new($tier)),*], ..Game::default() }
    };
}

const fn entry(
    game: &'static str,
    example: &'static str,
    positions: &'static str,
    rules: &'static str,
    build: Build,
) -> Entry {
    Entry { game, example, positions, rules, build }
}

const BOARD: &str = "RxC, or rows of . and # joined by /";
const MARKS: &str = "RxC, or rows of x, o and . joined by /";
const HEAP: &str = "a heap";

#[rustfmt::skip]
pub const CATALOG: &[Entry] = &[
    entry("blockgame", "5x5", BOARD, "place a domino or an L-tromino", |_| placement(Pieces::blockgame())),
    entry("cram", "4x5", BOARD, "place a domino", |_| placement(Pieces::cram())),
    entry("pieces:I3,L4", "4x5", BOARD, "place one of these pieces, named or drawn", |list| placement(list.parse()?)),
    entry("nim", "3+4+5", HEAP, "take any number from a heap", |_| Ok(tiers![Impartial::new(Nim)])),
    entry("kayles", "12", HEAP, "knock down one pin, or two side by side", |_| heaps(HeapRules::octal("0.77")?)),
    entry("grundys-game", "12", HEAP, "split a heap into two unequal heaps", |_| heaps(HeapRules::grundys_game())),
    entry("subtraction:1,3,4", "27", HEAP, "take one of these amounts", |set| heaps(HeapRules::subtraction(set)?)),
    entry("octal:0.137", "27", HEAP, "take and break, as the code allows", |code| heaps(HeapRules::octal(code)?)),
    entry("wythoff", "9,12", "two heaps", "take from one heap, or equally from both", |_| Ok(tiers![Impartial::new(Wythoff::default())])),
    entry("chomp", "4x6", "RxC, row lengths: 5,5,3, or rows", "eat a cell and all below and to its right",
        |_| Ok(tiers![Impartial::new(Chomp::<u64>::default()), Impartial::new(Chomp::<u128>::default())])),
    entry("node-kayles", "grid:3x4", "path:9, cycle:9, grid:3x9, petersen:10,2, queens:8, 0-1,1-2, graph6 or sparse6", "remove a vertex and its neighbours",
        |_| Ok(tiers![Impartial::new(NodeKayles::<1>::default()), Impartial::new(NodeKayles::<2>::default()), Impartial::new(NodeKayles::<4>::default()),
            Impartial::new(Lines::paths(NodeKayles::<4>::default()))])),
    entry("tictactoe", "3x3", MARKS, "get three in a row", |_| k_in_a_row(3)),
    entry("mnk:4", "4x4", MARKS, "get this many in a row", |k| k_in_a_row(parse_number(k, "the length of a line")?)),
    entry("connect4", "5x5:33", "columns played on 6x7: 4453; RxC; RxC:334; or rows", "drop stones to get four in a row",
        |_| Ok(tiers![Scored::new(Connect4::<u64>::default()), Scored::new(Connect4::<u128>::default())])),
    entry("domineering", "5x5", BOARD, "the mover's dominoes are vertical, the other's horizontal",
        |_| Ok(tiers![Scored::new(Domineering::<u64>::default()), Scored::new(Domineering::<u128>::default())])),
    entry("numbergame", "7,-5,8,5,1", "a row of numbers", "score an end number, or drop two at an end", |_| Ok(tiers![Scored::new(NumberGame::default())])),
];

fn placement(pieces: Pieces) -> Result<Game, ParseError> {
    let wide = Placement::<u128>::new(pieces.clone(), 1, 1)?;
    let game = tiers![
        with_table(Placement::new(pieces.clone(), 1, 1)?),
        Impartial::new(wide.clone()),
        Impartial::new(Lines::strips(wide))
    ];
    Ok(Game { pieces: Some(pieces), ..game })
}

fn heaps(rules: HeapRules) -> Result<Game, ParseError> {
    Ok(Game { heap_rules: Some(rules.clone()), ..tiers![Impartial::new(Heaps::new(rules))] })
}

fn k_in_a_row(k: u32) -> Result<Game, ParseError> {
    Ok(tiers![
        Scored { game: KInARow::<u64>::new(k)?, hurry: Some(KInARow::hurried) },
        Scored { game: KInARow::<u128>::new(k)?, hurry: Some(KInARow::hurried) }
    ])
}

fn name_and_parameter(game: &str) -> (&str, Option<&str>) {
    game.split_once(':').map_or((game, None), |(name, parameter)| (name.trim(), Some(parameter.trim())))
}

pub fn find(text: &str) -> Result<Game, Failure> {
    let (name, parameter) = name_and_parameter(text.trim());
    let letters = |name: &str| {
        name.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_ascii_lowercase()
    };
    let Some(entry) = CATALOG.iter().find(|entry| letters(name_and_parameter(entry.game).0) == letters(name))
    else {
        let games = CATALOG.iter().map(|entry| entry.game).collect::<Vec<_>>().join(" ");
        return Err(Failure::input(format!(
            "{}; the games are: {games}",
            ParseError::expected("a game", name)
        )));
    };
    let built = match (parameter, name_and_parameter(entry.game).1) {
        (None, Some(_)) => Err(ParseError::new(format!("{name} needs a parameter"))),
        (Some(_), None) => Err(ParseError::new(format!("{name} takes no parameter"))),
        _ => (entry.build)(parameter.unwrap_or_default()),
    };
    let game = built.map_err(|cause| Failure::input(format!("{cause}; write it like {}", entry.game)))?;
    Ok(Game { name: text.trim().into(), example: entry.example, rules: entry.rules, ..game })
}
