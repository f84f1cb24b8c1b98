//! Input as people save it, and input that is wrong.

use proptest::{
    collection::vec,
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

use crate::{fed, root};

const JUDGED: [(&str, &str); 3] = [
    ("blockgame", "LOSING\nWINNING\nWINNING\nLOSING\n"),
    ("tictactoe", "TIE\nx\no\n"),
    ("numbergame", "5\n2\n8\n"),
];

fn example(name: &str) -> String {
    std::fs::read_to_string(root().join(format!("examples/{name}.txt"))).unwrap()
}

/// The same text as other systems and other hands would leave it.
fn as_saved(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(bytes).collect()
    };
    let texts = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        format!("\u{feff}{text}"),
        format!("\n\n{text}\n \n"),
        text.replace('\n', " \t\n  "),
        text.to_uppercase(),
        text.trim_end().into(),
    ];
    texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}

#[test]
fn the_judge_reads_every_form_of_a_file_alike() {
    for (problem, answers) in JUDGED {
        let text = example(problem);
        let spaced = text.replace('.', ". ").replace('#', "# ");
        let others = [
            text.clone(),
            text.replace("\n\n", "\n"),
            text.replace("\n\n", "\n").replace('\n', "\r\n"),
            text.replace('\n', "\n\n"),
            spaced,
        ];
        for input in as_saved(&text).into_iter().chain(others.map(String::into_bytes)) {
            assert_eq!(
                fed(&format!("judge {problem}"), &input).ok(),
                answers,
                "{}",
                String::from_utf8_lossy(&input)
            );
        }
    }
    assert_eq!(
        fed("judge blockgame", format!("2\n{}\n{}..\n", ".".repeat(25), "#".repeat(23))).ok(),
        "LOSING\nWINNING\n"
    );
    assert_eq!(fed("judge numbergame", "2 2 -4 -9 1 7").ok(), "5\n7\n");
}

#[test]
fn the_judge_streams_far_more_than_50_cases() {
    let pair = format!("{}{}", ".....\n".repeat(5), "..###\n".to_string() + &"#####\n".repeat(4));
    assert!(
        fed("judge blockgame", format!("40000\n{}", pair.repeat(20_000))).ok()
            == "LOSING\nWINNING\n".repeat(20_000)
    );
}

#[test]
fn the_judge_names_the_line_and_the_cause_after_the_answers_so_far() {
    let empty = ".....\n".repeat(5);
    for (problem, input, cause, answered) in [
        ("blockgame", format!("2\n{empty}.....\n....\n"), "line 8: the row has 4 cells, not 5", "LOSING\n"),
        ("blockgame", format!("2\n{empty}..?..\n"), "line 7: '?' is not one of the marks", "LOSING\n"),
        ("blockgame", format!("2\n{empty}"), "line 6: the input ends after 1 cases", "LOSING\n"),
        (
            "blockgame",
            format!("1\n{empty}{empty}"),
            "line 7: there are more cases than the count of 1",
            "LOSING\n",
        ),
        ("blockgame", empty.clone(), "line 1: \".....\" is not the number of cases", ""),
        ("blockgame", String::new(), "the input is empty", ""),
        ("tictactoe", "2\nx../.../...\nxx.\n...\n...\n".into(), "line 5: impossible position", "TIE\n"),
        ("tictactoe", "1\nxxx\nooo\n...\n".into(), "line 4: impossible position", ""),
        ("numbergame", "2\n1\n7\n2\n1 two\n".into(), "line 5: \"two\" is not a whole number", "7\n"),
        ("numbergame", "1\n2\n1 2 3\n".into(), "line 3: the row has more than its 2 numbers", ""),
    ] {
        assert_eq!(fed(&format!("judge {problem}"), input).fails(2, cause), answered);
    }
}

#[test]
fn a_file_of_positions_reads_alike_in_every_form() {
    for (game, text, outcomes) in [
        ("cram", "2x2\n..#\n...\n\n#.\n..\n2x3+1x2\n../..\n", "loss loss win loss loss"),
        ("tictactoe", "xx.\n.o.\nxo.\n\n3x3\n", "loss draw"),
        ("node-kayles", "path:4\n0-1,1-2\n", "loss win"),
    ] {
        for input in as_saved(text) {
            let answers = fed(&format!("solve {game} --json --file -"), input).lines();
            assert_eq!(
                answers
                    .iter()
                    .map(|answer| answer["outcome"].as_str().unwrap())
                    .collect::<Vec<_>>()
                    .join(" "),
                outcomes
            );
        }
    }
}

#[test]
fn a_bad_position_gives_an_error_and_the_rest_go_on() {
    let run = fed("solve cram --json --file -", "2x3\n..\n.\"\n\n2x2\n");
    let answers = run.lines();
    assert_eq!(
        (&answers[0]["nimber"], &answers[1]["position"], &answers[2]["nimber"]),
        (&1.into(), &"../.\"".into(), &0.into())
    );
    assert!(answers[1]["error"].as_str().unwrap().starts_with("line 2: row 2 has '\"'"));
    run.fails(2, "a position of cram looks like 4x5");
}

#[test]
fn many_rules_in_one_file_are_answered_in_order() {
    let input: String = (0..400).map(|line| format!("path:{}\n", line % 90)).collect();
    let paths = fed("solve node-kayles --json --threads 3 --file -", &input).lines();
    let heaps = fed("solve octal:0.137 --json --file -", input.replace("path:", "")).lines();
    assert_eq!(paths.len(), 400);
    assert!(paths.iter().map(|answer| &answer["nimber"]).eq(heaps.iter().map(|answer| &answer["nimber"])));
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_is_not_a_panic() {
    let run = crate::Folder::new().shell("(echo 100000; yes .....) | head -n 500001 > in; (grundy judge blockgame in; echo $? > status) | head -n 1; cat status");
    assert_eq!(run.ok(), "LOSING\n0\n");
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_bytes_make_a_reader_panic(
        command in select(vec!["judge blockgame", "judge tictactoe", "judge numbergame", "solve cram --time-limit 1 --file -", "play nim"]),
        pieces in vec(select(vec![&b"1\n"[..], b"2", b".....\n", b"x.o", b"#", b"\r", b"\n", b" ", b"-", b"|", b"\xff\xfe", b"\0", b"\xc3", b"1:"]), 0..16),
    ) {
        prop_assert!(matches!(fed(command, pieces.concat()).status, Some(0 | 2 | 3)));
    }
}
