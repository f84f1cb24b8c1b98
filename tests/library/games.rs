//! The shared suite on every reference game, beside its naive model and values known from elsewhere.

use std::collections::{BTreeSet, HashSet};

use blockgame::{Pieces, Placement, board::Bits};
use grundy::{
    Control, DenseIndex, ImpartialGame, Nimber, Notation, ScoredGame, erased::Opaque, heap::HeapRules,
};
use grundy_games::{
    Chomp, Connect4, Domineering, Heaps, KInARow, Lines, Nim, NodeKayles, NumberGame, NumberMove, Wythoff,
};
use grundy_testkit::{suite, test_formula};

use crate::{
    erased,
    naive::{self, Board},
};

fn drawn<G: Notation<P, M>, P, M>(game: &G, position: &P) -> Board {
    naive::board(&game.draw(position))
}

fn alone<S>(states: Vec<S>) -> Vec<Vec<S>> {
    states.into_iter().map(|state| vec![state]).collect()
}

fn pointless<S>(states: Vec<S>) -> Vec<(S, i32)> {
    states.into_iter().map(|state| (state, 0)).collect()
}

fn nimber<G: ImpartialGame + Notation<G::Position, G::Move> + 'static>(reader: &G, text: &str) -> Nimber {
    let (game, position) = reader.parse(text).unwrap();
    erased::any_solver(game).nimber(&Opaque::new(position)).unwrap()
}

fn octal(code: &str) -> Heaps {
    Heaps::new(HeapRules::octal(code).unwrap())
}

/// Runs a test on both widths of board.
macro_rules! on_both_widths {
    ($($name:ident: $test:ident),*) => {$(
        #[test]
        fn $name() {
            $test::<u64>();
            $test::<u128>();
        }
    )*};
}
on_both_widths!(placement_games: placement, chomp_game: chomp, k_in_a_row_games: k_in_a_row, connect_four: connect4, domineering_game: domineering);

fn placement<B: Bits>() {
    let u_pentomino: &[_] = &[(0, 0), (0, 1), (0, 2), (1, 0), (1, 2)];
    let cases: [(&str, &[&[naive::Cell]]); 4] = [
        ("domino", &[naive::DOMINO]),
        ("domino,L3", &[naive::DOMINO, naive::L_TROMINO]),
        ("L3,###/#.#", &[naive::L_TROMINO, u_pentomino]),
        ("monomino,I3", &[&[(0, 0)], &[(0, 0), (0, 1), (0, 2)]]),
    ];
    for (name, pieces) in cases {
        let (game, pieces) =
            (Placement::<B>::new(name.parse().unwrap(), 1, 1).unwrap(), naive::turned(pieces));
        suite!(game)
            .cases(40)
            .reference(drawn, move |board| alone(naive::placements(board, &pieces)))
            .assert();
    }
}

fn chomp<B: Bits>() {
    // A row of n cells is a Nim heap of n - 1, and two rows that differ by one are lost (Gale).
    let suite = suite!(Chomp::<B>::default()).known_text("1x9", 8).known_text("7,6", 0);
    suite.reference(drawn, |board| alone(naive::chomp(board))).assert();
}

fn k_in_a_row<B: Bits>() {
    for k in [2, 3, 4] {
        let suite = suite!(KInARow::<B>::new(k as u32).unwrap()).cases(40).known_text("3x3", (k == 2).into());
        let final_score = move |board: &Board| -i32::from(naive::has_line(board, k));
        suite.reference(drawn, move |board| pointless(naive::marks(board, k, false)), final_score).assert();
        let final_score = move |board: &Board| {
            -i32::from(naive::has_line(board, k))
                * ((board.len() * board[0].len()) as i32 - naive::stones(board) + 1)
        };
        let hurried = suite!(KInARow::<B>::new(k as u32).unwrap().hurried()).cases(40);
        hurried.reference(drawn, move |board| pointless(naive::marks(board, k, false)), final_score).assert();
    }
}

fn connect4<B: Bits>() {
    let final_score = |board: &Board| {
        let spare = (board.len() * board[0].len()) as i32 - naive::stones(board);
        if naive::has_line(board, 4) { -(spare / 2 + 1) } else { 0 }
    };
    // Tromp, "John's Connect Four Playground": 4x4 is a draw.
    let suite = suite!(Connect4::<B>::default()).known_text("4x4", 0);
    suite.reference(drawn, |board| pointless(naive::marks(board, 4, true)), final_score).assert();
}

fn domineering<B: Bits>() {
    let options = |(board, is_vertical): &(Board, bool)| {
        let domino = vec![(0, 0), if *is_vertical { (1, 0) } else { (0, 1) }];
        pointless(naive::placements(board, &[domino]).into_iter().map(|next| (next, !is_vertical)).collect())
    };
    let suite = suite!(Domineering::<B>::default()).known_text("4x4", 1).known_text("5x5", -1);
    suite.reference(|game, position| (drawn(game, position), position.1), options, |_| -1).assert();
}

#[test]
fn node_kayles() {
    fn check<const WORDS: usize>() {
        let edge = |item: &str| {
            let (a, b) = item.split_once('-').unwrap_or((item, item));
            Some((a.parse().ok()?, b.parse().ok()?))
        };
        let view = move |game: &NodeKayles<WORDS>, vertices: &_| {
            game.show(vertices).split(',').filter_map(edge).collect()
        };
        // OEIS A316632 and A344227.
        let suite =
            suite!(NodeKayles::<WORDS>::default()).known_text("grid:3x5", 3).known_text("queens:6", 1);
        suite.cases(48).reference(view, |graph| alone(naive::node_kayles(graph))).assert();
    }
    check::<1>();
    check::<4>();
}

#[test]
fn nim_and_wythoff() {
    suite!(Nim).known(77, 77).reference(|_, &heap| heap, |&heap| alone((0..heap).collect())).assert();
    let options = |&[a, b]: &[u64; 2]| {
        let smaller = (0..=a).flat_map(|x| (0..=b).map(move |y| [x, y])).filter(|&pair| pair != [a, b]);
        alone(smaller.filter(|&[x, y]| x == a || y == b || a - x == b - y).collect())
    };
    // OEIS A004481.
    suite!(Wythoff::default()).known([3, 5], 0).known([3, 3], 6).reference(|_, &pair| pair, options).assert();
}

#[test]
fn heap_games() {
    let kayles = |&pins: &u64| {
        (1..=pins.min(2))
            .flat_map(|hit| (0..=pins - hit).map(move |left| vec![left, pins - hit - left]))
            .collect()
    };
    // OEIS A002186.
    suite!(octal("0.77")).known(27, 8).reference(|_, &heap| heap, kayles).assert();
    let unequal = |&heap: &u64| {
        (1..heap).filter(|small| 2 * small < heap).map(|small| vec![small, heap - small]).collect()
    };
    suite!(Heaps::new(HeapRules::grundys_game())).known(20, 0).reference(|_, &heap| heap, unequal).assert();
    let takes = |&heap: &u64| alone([1, 3, 4].iter().filter_map(|&take| heap.checked_sub(take)).collect());
    suite!(Heaps::new(HeapRules::subtraction("4,1,3").unwrap())).reference(|_, &heap| heap, takes).assert();
    for code in ["0.137", "0.007", "4.12", "0.6"] {
        suite!(octal(code)).cases(24).assert();
    }
}

#[test]
fn numbergame() {
    let options = |row: &Vec<i32>| {
        let ends =
            |cut: usize| row.len().checked_sub(cut).map(|left| [row[cut..].to_vec(), row[..left].to_vec()]);
        let takes = ends(1).map(|[left, right]| [(left, row[0]), (right, row[row.len() - 1])]);
        takes.into_iter().chain(ends(2).map(|rows| rows.map(|row| (row, 0)))).flatten().collect()
    };
    let view = |game: &NumberGame, position: &_| {
        game.show(position).split(',').filter_map(|number| number.parse().ok()).collect()
    };
    suite!(NumberGame::default())
        .known_text("-4,-9", 5)
        .known_text("5,1,-2", 2)
        .reference(view, options, |_| 0)
        .assert();
}

#[test]
fn lines_have_the_winning_moves_of_the_boards_and_graphs_that_they_are() {
    fn winning<G: ImpartialGame + Notation<G::Position, G::Move> + Clone + 'static>(
        reader: &G,
        text: &str,
    ) -> (Nimber, BTreeSet<String>) {
        let (game, start) = reader.parse(text).unwrap();
        let moves = erased::any_solver(game.clone()).winning_moves(&[Opaque::new(start.clone())]).unwrap();
        (nimber(reader, text), moves.iter().map(|(_, chosen)| game.show_move(&start, chosen.get())).collect())
    }
    for pieces in ["domino", "domino,L3", "monomino,I3,I5"] {
        let game = Placement::<u128>::new(pieces.parse().unwrap(), 1, 1).unwrap();
        let lines = Lines::strips(game.pieces().bar_lengths(), game.pieces().marks());
        suite!(lines.clone()).cases(40).assert();
        for text in (1..40)
            .flat_map(|n| [format!("1x{n}"), format!("{n}x1"), format!("...#{:#<70}....", ".".repeat(n))])
        {
            assert_eq!(winning(&lines, &text), winning(&game, &text), "{pieces} {text}");
        }
    }
    let (game, lines) = (NodeKayles::<2>::default(), Lines::paths());
    suite!(lines.clone()).cases(40).assert();
    for n in (3..20).chain([65, 66, 71, 84, 99]) {
        let scrambled: Vec<_> = (0..n).map(|vertex| (vertex * 41 % 103).to_string()).collect();
        let path = scrambled.join("-");
        for text in
            [format!("path:{n}"), format!("cycle:{n}"), format!("{path}-0"), format!("{path},150-151")]
        {
            assert_eq!(winning(&lines, &text), winning(&game, &text), "{text}");
        }
    }
}

#[test]
fn a_period_gives_every_winning_move_of_a_heap() {
    for code in ["0.77", "0.137", "4.3", "0.45"] {
        let game = octal(code);
        game.find_period(&Control::default()).unwrap();
        let value = |left: &[u64; 2]| left.iter().map(|heap| game.known_value(heap).unwrap()).sum::<Nimber>();
        for (heap, target) in (0..1500).map(|heap| (heap, Nimber(heap % 5))) {
            let expected = game.moves(&heap).filter(|left| value(left) == target);
            assert!(game.moves_toward(&heap, target).eq(expected), "{code} {heap}");
        }
    }
    let moves = erased::solver(octal("0.77")).winning_moves(&[grundy::MAX_MOVES as u64 + 2]).unwrap();
    assert!(moves.len() > 1000);
}

#[test]
fn numbergame_scores_its_rows_as_search_does() {
    struct Searched(NumberGame);
    impl ScoredGame for Searched {
        type Position = (u32, u32);
        type Move = NumberMove;
        fn moves(&self, range: &(u32, u32)) -> impl Iterator<Item = NumberMove> {
            self.0.moves(range)
        }
        fn play(&self, range: &(u32, u32), chosen: NumberMove) -> (u32, u32) {
            self.0.play(range, chosen)
        }
        fn points(&self, range: &(u32, u32), chosen: &NumberMove) -> i32 {
            self.0.points(range, chosen)
        }
        fn final_score(&self, _: &(u32, u32)) -> i32 {
            0
        }
    }
    let numbers: Vec<_> = (0..90).map(|place| place * 7919 % 201 - 100).collect();
    let game = || NumberGame::new(&numbers).unwrap().0;
    let ranges = [(0, 90), (1, 90), (2, 89), (7, 8), (7, 9), (40, 77)].map(Opaque::new::<(u32, u32)>);
    let (mut plain, mut prepared) = (erased::any_negamax(Searched(game())), erased::any_negamax(game()));
    assert!(ranges.iter().all(|range| plain.score(range).unwrap() == prepared.score(range).unwrap()));
    assert!(plain.stats().nodes > 1000 && prepared.stats().nodes == 0);
}

#[test]
fn the_pentominoes_are_twelve_shapes_in_63_orientations() {
    let all: Pieces = "Pentominoes".parse().unwrap();
    assert_eq!("f,i,l,p,n,t,u,v,w,x,y,z".parse(), Ok(all.clone()));
    assert_eq!(all.to_string().split(',').count(), 12);
    let game = Placement::<u64>::new(all, 5, 5).unwrap();
    let shapes: HashSet<_> =
        game.moves(&game.empty_board()).map(|cells| game.grid().aligned([cells])[0]).collect();
    assert!(shapes.len() == 63 && shapes.iter().all(|cells| cells.count_ones() == 5));
    // Files name their rules by a drawing, as they did before the pentominoes had names.
    assert_eq!("I5".parse::<Pieces>().unwrap().to_string(), "pieces:#####");
}

#[test]
fn games_agree_where_they_coincide() {
    let cram = Placement::<u128>::new(Pieces::cram(), 1, 1).unwrap();
    for length in 1..=128 {
        assert_eq!(
            nimber(&cram, &format!("1x{length}")),
            nimber(&octal("0.07"), &length.to_string()),
            "Cram 1x{length}"
        );
    }
    /// The graph with no closed form for its paths.
    struct Searched(NodeKayles<4>);
    impl ImpartialGame for Searched {
        type Position = <NodeKayles<4> as ImpartialGame>::Position;
        type Move = usize;
        fn moves(&self, vertices: &Self::Position) -> impl Iterator<Item = usize> {
            self.0.moves(vertices)
        }
        fn play(&self, vertices: &Self::Position, chosen: usize) -> impl IntoIterator<Item = Self::Position> {
            let parts = self.0.play(vertices, chosen).into_iter().flat_map(|left| self.0.split(left));
            parts.map(|part| self.0.canonical(part))
        }
    }
    for length in (1..=60).chain([65, 130, 195]) {
        let path = (0..length).map(|vertex| vertex.to_string()).collect::<Vec<_>>().join("-");
        let searched = |text: &str| {
            let (game, all) = NodeKayles::default().parse(text).unwrap();
            erased::any_solver(Searched(game)).nimber(&Opaque::new(all)).unwrap()
        };
        assert_eq!(
            searched(&format!("path:{length}")),
            nimber(&octal("0.137"), &length.to_string()),
            "a path of {length}"
        );
        let lasso = format!("{path}-900-901,{}-900", length / 2);
        assert!(length > 40 || searched(&lasso) == nimber(&NodeKayles::<4>::default(), &lasso), "{lasso}");
    }
    let dominoes_and_monominoes = Placement::<u64>::new("monomino,domino".parse().unwrap(), 1, 1).unwrap();
    for length in 1..=40 {
        assert_eq!(
            nimber(&dominoes_and_monominoes, &format!("{length}x1")),
            nimber(&octal("0.77"), &length.to_string())
        );
    }
}

#[test]
fn tictactoe_has_its_published_counts() {
    fn games(game: &KInARow, position: [u64; 2], seen: &mut HashSet<[u64; 2]>) -> u64 {
        seen.insert(position);
        game.moves(&position).map(|cell| games(game, game.play(&position, cell), seen)).sum::<u64>().max(1)
    }
    let (game, mut positions) = (KInARow::tictactoe(), HashSet::new());
    assert_eq!(games(&game, [0, 0], &mut positions), 255_168);
    assert_eq!(positions.len(), 5_478);
    assert_eq!(positions.iter().map(|&position| game.canonical(position)).collect::<HashSet<_>>().len(), 765);

    let boards = (0..512).flat_map(|x| (0..512).filter(move |o| x & o == 0).map(move |o| [x, o]));
    assert_eq!(boards.filter_map(|board| game.position(board).ok()).collect::<HashSet<_>>(), positions);
}

#[test]
fn thin_and_square_wythoff_tables_agree_with_the_mex_of_every_option() {
    for (width, length) in [(1, 2100), (5, 4000), (200, 3300), (600, 700)] {
        let game = Wythoff::default();
        game.prepare(&[length as u64, width as u64], &Control::default()).unwrap();
        // Which values stand in each row, each column and each diagonal.
        let mut seen = vec![vec![false; width + length + 2]; 2 * (width + length + 1) + 1];
        for (b, a) in (0..=length).flat_map(|b| (0..=width).map(move |a| (b, a))) {
            let lines = [a, width + 1 + b, width + length + 2 + (width + b - a)];
            let value = (0..).find(|&value| lines.iter().all(|&line| !seen[line][value])).unwrap();
            lines.iter().for_each(|&line| seen[line][value] = true);
            assert_eq!(game.known_value(&[a as u64, b as u64]), Some(Nimber(value as u64)), "{a},{b}");
        }
    }
}

#[test]
fn numbergame_scores_scale_with_the_numbers_past_what_32_bits_could_add_up() {
    let score = |scale: i32| {
        let numbers: Vec<_> = (0..9000).map(|place| (place * 7919 % 201 - 100) * scale).collect();
        let (game, start) = NumberGame::new(&numbers).unwrap();
        erased::any_negamax(game).score(&Opaque::new(start)).unwrap()
    };
    assert_eq!([score(4000), score(100_000)], [4000, 100_000].map(|scale| score(1) * scale));
}

#[test]
fn thin_chomp_bars_have_the_nimbers_that_search_finds() {
    for size in ["1x127", "2x100", "3x50", "40x3", "4x22", "20x5"] {
        let (game, start) = Chomp::<u128>::default().parse(size).unwrap();
        let mut solver = erased::any_solver(game.clone());
        assert_eq!((solver.nimber(&Opaque::new(start)).is_ok(), solver.stats().nodes), (true, 0));
        let tested = test_formula(&game, [start], |bar| game.known_value(bar).unwrap());
        assert_eq!(tested, Ok(game.slots().unwrap() - 1), "{size}");
    }
}
