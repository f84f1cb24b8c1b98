//! Positions as people type and save them give the answer of their clean spelling, or a refusal.

use serde_json::{Value, json};

use crate::{Folder, Run, fed, grundy};

fn solve(game: &str, position: &str) -> Run {
    Run::of(Folder::new().command(&format!("solve {game} --json --moves")).arg(position), b"")
}

fn meaning(answer: &Value) -> [Value; 4] {
    ["outcome", "nimber", "score", "best_moves"].map(|field| answer[field].clone())
}

#[test]
fn each_spelling_means_its_clean_one_as_an_argument_and_in_a_file() {
    let tictactoe: &[_] = &[
        "x..xo..o.",
        "X__XO__O_",
        "x--/xo-/-o-",
        "x.. xo. .o.",
        "x . .  x o .  . o .",
        "x,,,x,o,,,o,",
        "x..|xo.|.o.",
        "x,.,.;x,o,.;.,o,.",
        "x|.|.\nx|o|.\n.|o|.",
        " x |   |   \n---+---+---\n x | o |   \n---+---+---\n   | o |   ",
        "x | . | .\n---------\nx | o | .\n---------\n. | o | .",
        "+-+-+-+\n|x| | |\n|x|o| |\n| |o| |\n+-+-+-+",
        "x,,\nx,o,\n,o,",
        "x\t\t\nx\to\t\n\to\t",
        "---------\n| X _ _ |\n| X O _ |\n| _ O _ |\n---------",
        "x\t.\t.\nx\to\t.\n.\to\t.",
        "  a b c\n1 x . .\n2 x o .\n3 . o .",
        r#"["x  ", "xo ", " o "]"#,
        r#"[["x","",""],["x","o",""],["","o",""]]"#,
        "[['x', '.', '.'],\n ['x', 'o', '.'],\n ['.', 'o', '.']]",
    ];
    let edges: &[_] = &[
        "0 1, 1 2, 2 3, 1 4",
        "0-1 1-2 2-3 1-4",
        "0 - 1; 1--2; 2->3; 1-4",
        "0-1-2-3,1-4",
        "[(0, 1), (1, 2), (2, 3), (1, 4)]",
        "[(0, 1, {}),\n (1, 2, {}),\n (2, 3, {}),\n (1, 4, {})]",
        "[[0 1]\n [1 2]\n [2 3]\n [1 4]]",
        "0-1,1-2,\n2-3,1-4",
        "0,1 1,2 2,3 1,4",
        "0 1 # first\n1 2\n2 3\n1 4",
        "0 1\n1 2\n2 3\n1 4",
        "0\t1\n# a comment\n1\t2\n2\t3\n1\t4",
        "Source,Target\n0,1\n1,2\n2,3\n1,4",
        "0 1 {}\n1 2 {}\n2 3 {}\n1 4 {'weight': 2}",
        "0 -> 1\n1 -> 2\n2 -> 3\n1 -> 4",
    ];
    let cases: &[(&str, &str, &[&str])] = &[
        ("tictactoe", "x../xo./.o.", tictactoe),
        ("tictactoe", ".x./.../...", &["-x-/---/---", "   | x |   \n   |   |   \n   |   |   "]),
        ("node-kayles", "0-1,1-2,2-3,1-4", edges),
        // The example in McKay's description of sparse6.
        ("node-kayles", "0-1,0-2,1-2,5-6,3,4", &[":Fa@x^", ">>sparse6<<:Fa@x^"]),
        (
            "blockgame",
            "#..../...../...../...../.....",
            &["#.... ..... ..... ..... .....", "#........................"],
        ),
        ("cram", "..#./..../#...", &["..X./..../X...", "__#_|____|#___", "|.|.|#|.|\n|.|.|.|.|\n|#|.|.|.|"]),
        ("cram", "1x9", &[". . . . . . . . .", ".........", "1 x 9", "1*9", "1 by 9", "\"1x9\",,"]),
        ("domineering", "../..", &["|.|.|\n|.|.|", ".|.\n.|.", "..|..", "|..|\n|..|"]),
        ("nim", "3+4+5", &["3 4 5", "3,4,5", "[3, 4, 5]", "3;4;5", "3 + 4 5", "3.0+4+5"]),
        (
            "nim",
            "1000000000",
            &["1e9", "1E+09", "10^9", "10**9", "1_000_000_000", "0.1e10", "512*5^9", "1000000000."],
        ),
        ("nim", "18446744073709551615", &["2^64-1"]),
        ("cram", "#../.../..#", &["#\t\t\n\t\t\n\t\t#", "['#..',\n '...',\n '..#']"]),
        ("nim", "1000000000000000001", &["1.000000000000000001e18"]),
        ("wythoff", "5,100", &["5 100", "(5, 100)", "\"5,100\"", "5;1e2"]),
        ("numbergame", "7,-5,8", &["7 -5 8", "[7, −5, +8]", "[7,\n -5,\n 8]", "7\t-5\t8"]),
        ("chomp", "5,5,3", &["5 5 3", "...../...../...##", ".....\n.....\n..."]),
        (
            "connect4",
            "4453443355667",
            &[
                "4 4 5 3 4 4 3 3 5 5 6 6 7",
                "4453443355667 -15",
                "4453443355667,-15",
                "4 4 5 3 4 4 3 3 5 5 6 6 7 -15",
                "44 53 44 33 55 66 7",
            ],
        ),
        ("connect4", "4x4:2233", &["4x4:2233 1", "....\n....\n.oo.\n.xx.\n1234"]),
    ];
    for &(game, clean, spellings) in cases {
        let expected = meaning(&solve(game, clean).json());
        for spelling in spellings {
            assert_eq!(meaning(&solve(game, spelling).json()), expected, "{spelling}");
            let file = format!("{spelling}\n\n{clean}\n{spelling}\n").replace('\n', "\r\n");
            let answers = fed(&format!("solve {game} --json --moves --file -"), file).lines();
            assert_eq!(
                answers.iter().map(meaning).collect::<Vec<_>>(),
                [0; 3].map(|_| expected.clone()),
                "{spelling}"
            );
        }
    }
}

#[test]
fn what_can_mean_two_things_is_refused_with_both() {
    for (game, position, cause) in [
        ("connect4", "4 1", "the moves 41 or moves and a score"),
        ("connect4", "44 53", "the moves 4453 or moves and a score"),
        ("connect4", "4453 2 3", "or moves and a score"),
        ("connect4", "7x4:77", "as 4x7 this is a position"),
        ("nim", "1,000", "the number 1000 or a list"),
        ("nim", "5,100", "the number 5100 or a list"),
        ("nim", "1 000", "the number 1000 or a list"),
        ("nim", "1.000", "a decimal or the number 1000"),
        ("nim", "1.23457E+11", "rounded by a spreadsheet"),
        ("nim", "2.5", "is not a heap size"),
        ("nim", "10^20", "limit of 64 bits"),
        ("wythoff", "1,000", "the number 1000 or a list"),
        ("numbergame", "3,1,000", "thousands or a list"),
        ("numbergame", "1,500 2,500", "the number 1500 or a list"),
        ("subtraction:1,000", "5", "the number 1000 or a list"),
        ("node-kayles", "1,000", "the number 1000 or a list"),
        ("node-kayles", "3 2\n0 1\n1 2", "an edge or a count"),
        ("node-kayles", "0 1 5\n1 2 7", "an edge with a weight or several edges"),
        ("node-kayles", "left right\n0 1", "a vertex, or a header"),
        ("node-kayles", "0,1\n,\n1,2", "the end of the graph or a gap"),
        ("node-kayles", "0,1\n,2", "its first vertex is missing"),
        ("node-kayles", "0,1\n#REF!,2", "is not a vertex"),
        ("node-kayles", "source,target", "a header and no edges"),
        ("tictactoe", "xo.", "a 1x3 board or one row of a larger one"),
        ("node-kayles", "C5", "a lone vertex, written (C5), or a family"),
        ("node-kayles", "1\n5 4\n1 2\n1 3\n1 4\n1 5", "a vertex or a count"),
        ("node-kayles", "3 2\n1 2\n2 3\n2 1\n1 2", "an edge or a count"),
        ("node-kayles", "[[1],[0,2],[1]]", "edges and lone vertices or lists of neighbours"),
        ("node-kayles", "start,end\na,b\nb,c", "an edge or a header"),
        ("node-kayles", "[(0, 1),", "its brackets do not match"),
        ("tictactoe", "xo\nox", "a small full board, or one whose free cells were blanks"),
        ("cram", ".,.,\n,.,.", "a free cell, or only a gap"),
        ("cram", "..#\n...\n===\n..#\n...", "one board or several"),
        ("cram", "a b\n. .\na b\n. #", "one board or several"),
        ("blockgame", "#####\n## ##\n## ##\n#####", "a free cell, or only a gap"),
        ("mnk:4", "x..o............", "a 1x16 board or a 4x4 one"),
        ("cram", "... ..", "one row or rows of different lengths"),
        ("cram", "#  #\n#  #", "a free cell, or only a gap"),
        ("cram", "...\n---\n...", "either '.' or '-'"),
        ("blockgame", &[".".repeat(25), ".".repeat(25)].join("\n"), "2 boards or one of 2x25"),
        ("chomp", "#../...", "a drawn bar has '.' for each cell"),
        ("pieces:L", "3x3", "L4 or L5"),
    ] {
        solve(game, position).fails(2, cause);
        assert_eq!(fed(&format!("solve {game} --file -"), position).fails(2, cause), "", "{position}");
    }
}

#[test]
fn a_choice_in_reading_is_shown() {
    // From Pascal Pons' test sets, blog.gamesolver.org.
    let answer = solve("connect4", "774277125542211223345374373541 6").json();
    assert_eq!([&answer["read_as"], &answer["score"]], [&json!("774277125542211223345374373541"), &json!(6)]);
    let text = fed("solve tictactoe --file -", "Board\nx..xo..o.\n.........\nx..xo..o./\n").ok();
    assert!(text.starts_with("x..xo..o. (read as x../xo./.o.): the player to move wins"), "{text}");
    assert!(
        text.ends_with("(read as .../.../...): a draw, score 0\nx..xo..o./: a draw, score 0\n"),
        "{text}"
    );
    assert_eq!(solve("nim", "3 4").json()["read_as"], "3+4");
}

#[test]
fn edges_are_one_graph_until_a_blank_line_but_lists_stay_apart() {
    let answers = fed("solve node-kayles --json --moves --file -", "a b\nb c\n\n0-1\n1-2\n7\n8\n").lines();
    let moves: Vec<_> = answers.iter().map(|answer| answer["best_moves"].clone()).collect();
    assert_eq!(moves, [json!(["b"]), json!(["0", "1"]), json!(["1", "2"]), json!(["7"]), json!(["8"])]);
    assert_eq!(answers[0]["position"], "a b; b c");
}

#[test]
fn a_closed_list_ends_its_board_and_a_line_of_tabs_ends_a_plain_one() {
    let answers = fed("solve cram --file -", "['..#',\n '...']\n['...',\n '.#.']\n..\n..\n\t\n...\n").ok();
    assert_eq!(answers.lines().count(), 4, "{answers}");
}

#[test]
fn o_may_have_begun() {
    assert_eq!(solve("tictactoe", "ox./.o./...").json()["outcome"], "loss");
    assert_eq!(
        meaning(&solve("connect4", "..../..../.x../.oo.").json()),
        meaning(&solve("connect4", "4x4:223").json())
    );
    assert!(fed("play tictactoe oo./x../...", "c1\n").ok().contains("1 o o x"));
    assert_eq!(fed("judge tictactoe", "2\nox./.o./...\nxxx/oo./o..\n").ok(), "o\nx\n");
}

#[test]
fn a_word_that_begins_with_a_dash_may_be_a_path() {
    let folder = Folder::new();
    folder.grundy("prove nim 3 --out -1.proof").ok();
    assert!(folder.path("-1.proof").exists());
    folder.grundy("check -1.proof").ok();
}

#[test]
fn a_number_past_2_to_the_53_is_also_given_as_a_string() {
    let answer = grundy("solve nim 9007199254740993 --json").json();
    assert_eq!(
        [&answer["nimber"], &answer["exact"]],
        [&json!(9007199254740993u64), &json!("9007199254740993")]
    );
    assert_eq!(grundy("solve nim 9007199254740991 --json").json().get("exact"), None);
}

#[test]
fn each_line_is_answered_before_the_next_is_written() {
    use std::{
        io::{BufRead, BufReader, Write},
        process::Stdio,
        sync::mpsc,
        time::Duration,
    };
    for (command, input, expected) in [
        ("solve nim --file -", "3\n", "nimber 3"),
        ("solve nim --file -", "33\n\n4", "nimber 33"),
        ("solve cram --file -", "2x3\n..\n", "nimber 1"),
        ("play nim 3", "0\n", "You win"),
        ("judge numbergame", "2\n1\n7\n\n", "7"),
    ] {
        let folder = Folder::new();
        let mut child = folder.command(command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.as_ref().unwrap().write_all(input.as_bytes()).unwrap();
        let (out, (sender, seen)) = (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            sender.send(out.lines().map_while(Result::ok).any(|line| line.contains(expected)))
        });
        let answered = seen.recv_timeout(Duration::from_secs(120));
        child.kill().and_then(|()| child.wait()).unwrap();
        assert_eq!(answered, Ok(true), "{command}");
    }
}
