//! No text makes a parser panic, and what one accepts survives printing.

use blockgame::{Pieces, Placement};
use grundy::{Misere, Notation, Terms, heap::HeapRules, text::Marks};
use grundy_games::{
    Chomp, Connect4, Domineering, Heaps, KInARow, Lines, Nim, NodeKayles, NumberGame, Wythoff,
};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::seeded;

#[rustfmt::skip]
const TOKENS: &[&str] = &[
    "0", "1", "2", "3", "4", "7", "12", "64", "128", "257", "4294967296", "18446744073709551615", "x", "X", "×", "o", ".", ".", "#", "/",
    "|", ",", ":", "-", "+", "->", " ", "a", "b", "zz", "é", "~", "?", "D", "path:", "cycle:", "grid:", "petersen:", "queens:", "L3", "0.",
    "\n", "\n", "_", ";", "e", "^", "[", "]", "(", ")", "\"", "---", "\t", "000", "…", "│",
];

fn text() -> impl Strategy<Value = String> {
    vec(select(TOKENS), 0..9).prop_map(|tokens| tokens.concat())
}

fn read<P, M>(reader: &impl Notation<P, M>, position: &str, chosen: &str) {
    let (layout, (above, line)) = (reader.layout(), position.split_once('\n').unwrap_or((position, chosen)));
    let _ = (
        layout.terms(position),
        reader.reading(position),
        layout.is_open(line),
        layout.continues(above, line),
    );
    for text in reader.samples().iter().map(String::as_str).take(1).chain([position]) {
        let Ok((game, position)) = reader.parse(text) else { continue };
        let (rules, again) = reader.parse(&game.show(&position)).unwrap();
        assert_eq!(rules.show(&again), game.show(&position));
        if let Ok(chosen) = game.parse_move(&position, chosen) {
            assert!(game.parse_move(&position, &game.show_move(&position, &chosen)).is_ok());
        }
    }
}

#[test]
fn marks_are_never_taken_for_labels() {
    let read = |marks, text| Marks::from(marks).read(text).unwrap();
    assert_eq!(read("12", "1 . .\n2 . ."), read("12", "1../2.."));
    assert_eq!(read("ab", "a b\nb a"), read("ab", "ab/ba"));
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn positions_and_moves(position in text(), chosen in text()) {
        let cram = Placement::<u128>::new(Pieces::cram(), 1, 1).unwrap();
        read(&cram, &position, &chosen);
        read(&Misere(Terms::parse_sum(&cram, "1x1").unwrap().0), &position, &chosen);
        read(&Lines::strips([2], Pieces::cram().marks()), &position, &chosen);
        read(&Lines::paths(), &position, &chosen);
        read(&Placement::blockgame(), &position, &chosen);
        read(&Nim, &position, &chosen);
        read(&Heaps::new(HeapRules::octal("0.77").unwrap()), &position, &chosen);
        read(&Wythoff::default(), &position, &chosen);
        read(&Chomp::<u64>::default(), &position, &chosen);
        read(&NodeKayles::<4>::default(), &position, &chosen);
        read(&KInARow::tictactoe(), &position, &chosen);
        read(&Connect4::<u128>::default(), &position, &chosen);
        read(&Domineering::<u64>::default(), &position, &chosen);
        read(&NumberGame::default(), &position, &chosen);
    }

    #[test]
    fn rules(text in text()) {
        for rules in [HeapRules::octal(&text), HeapRules::subtraction(&text)].into_iter().flatten() {
            let name = rules.to_string();
            let (kind, parameter) = name.split_once(':').unwrap();
            prop_assert_eq!(if kind == "octal" { HeapRules::octal(parameter) } else { HeapRules::subtraction(parameter) }, Ok(rules));
        }
        if let Ok(pieces) = text.parse::<Pieces>() && let Some(list) = pieces.to_string().strip_prefix("pieces:") {
            prop_assert_eq!(list.parse(), Ok(pieces));
        }
    }
}
