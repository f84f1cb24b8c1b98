//! Every command and option, on every game.

use serde_json::{Value, json};

use crate::{Folder, Run, games, grundy};

fn verdict(answer: &Value) -> [&Value; 4] {
    ["outcome", "nimber", "misere_value", "score"].map(|field| &answer[field])
}

#[test]
fn every_option_of_solve_works_with_every_game_or_says_why_not() {
    for (game, position) in games() {
        for ending in ["", "--misere"] {
            let solve = |options: &str| grundy(&format!("solve {game} {position} {ending} {options}"));
            let run = solve("--json --moves");
            if run.status != Some(0) {
                assert_eq!(ending, "--misere");
                run.fails(2, "--misere is for impartial games");
                continue;
            }
            let plain = run.json();
            assert_eq!(plain["position"], position);
            assert_eq!(verdict(&plain).iter().filter(|field| !field.is_null()).count(), 2);
            assert_eq!(
                plain["best_moves"] == json!([]),
                plain["outcome"] == "loss" && plain["score"].is_null()
            );
            for options in [
                "--memo hash",
                "--memo bounded --memory 8M --threads 3 --evict oldest",
                "--checkpoint job --time-limit 10m",
                "--memo dense --memory 2G",
            ] {
                match solve(&format!("--json {options}")) {
                    run @ Run { status: Some(2 | 3), .. } => {
                        assert!(run.err.contains("a dense memo"), "{run:?}")
                    }
                    run => assert_eq!(verdict(&run.json()), verdict(&plain), "{game} {ending} {options}"),
                }
            }
            assert_eq!(
                verdict(&solve("--json --outcome").json()),
                [&plain["outcome"], &Value::Null, &Value::Null, &Value::Null]
            );
            let text = solve("--moves").ok();
            assert!(
                plain["best_moves"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .all(|chosen| text.contains(chosen.as_str().unwrap())),
                "{text}"
            );
        }
    }
}

#[test]
fn every_game_verifies_proves_and_compares() {
    for (game, position) in games() {
        let folder = Folder::new();
        let position = if game == "blockgame" {
            "4x4"
        } else if game == "connect4" {
            "4x4:2233"
        } else {
            &position
        };
        // The library's tests play these games from their samples, which takes seconds.
        let start = if ["tictactoe", "mnk:4", "connect4"].contains(&&*game) { "3x3" } else { "" };
        assert_eq!(folder.grundy(&format!("verify {game} {start} --seed 5 --json")).json()["passed"], true);
        let proved = folder.grundy(&format!("prove {game} {position} --out proof --json")).json();
        assert_eq!(
            (folder.grundy("check proof --json").json(), &proved["valid"]),
            (proved.clone(), &true.into())
        );
        let report =
            folder.grundy(&format!("compare {game} {position} --json --time-limit 50ms --plot plot.svg"));
        assert_eq!(report.lines()[0]["agree"], true, "{game}");
    }
}

#[test]
fn moves_are_in_the_users_own_coordinates() {
    let moves = |arguments| grundy(&format!("solve {arguments} --moves --json")).json()["best_moves"].clone();
    assert_eq!(moves("cram ####./####./####./####./#####"), json!(["e2-e3"]));
    assert_eq!(moves("nim 3+4+5"), json!(["1:3->1"]));
    assert_eq!(moves("nim 1+1+5 --misere"), json!(["3:5->1"]));
    assert_eq!(moves("connect4 767676"), json!(["7"]));
    assert_eq!(moves("node-kayles 10-20,20-30"), json!(["20"]));
}

#[test]
fn a_win_at_once_is_never_passed_over() {
    assert!(grundy("solve tictactoe xoo/x../...").ok().ends_with("score 1\nA best move: a3\n"));
    assert!(grundy("solve tictactoe xoo/x../... --outcome").ok().ends_with("A winning move: a3\n"));
    assert_eq!(grundy("solve tictactoe xoo/x../... --moves --json").json()["best_moves"][0], "a3");
    assert!(grundy("play tictactoe xoo/x../... --second").ok().contains("Computer plays a3"));
    // The loser blocks, though that only puts off the end.
    assert!(grundy("solve tictactoe xo./.x./...").ok().ends_with("score -1\nA best move: c3\n"));
    assert!(!grundy("solve tictactoe xo./.x./... --moves --outcome").ok().contains("winning"));
}

#[test]
fn games_whose_moves_are_large_verify() {
    for game in [
        "subtraction:30",
        "subtraction:1,500",
        "subtraction:2000000",
        "octal:0.00000000000000000007",
        "pieces:##########",
    ] {
        assert_eq!(grundy(&format!("verify {game} --json")).json()["passed"], true);
    }
    grundy("verify octal:0.0").fails(3, "no position with a move");
}

#[test]
fn a_mistyped_game_or_position_gets_the_cause_and_an_example() {
    grundy("solve crum 4x4").fails(2, "\"crum\" is not a game; the games are: blockgame cram");
    grundy("solve octal:0.8 4").fails(2, "write it like octal:0.137");
    grundy("solve chomp 3,5")
        .fails(2, "a row is longer than the one before it; a position of chomp looks like 4x6");
    grundy("solve tictactoe 3x3+3x3").fails(2, "only positions of an impartial game add");
    grundy("sequence wythoff").fails(2, "wythoff is not a take-and-break game; sequence is for");
    grundy("table nim 3x3").fails(2, "tables are for");
    grundy("solve nim 3 --svg out.svg").fails(2, "nim has none");
}

#[test]
fn a_sequence_lists_every_value_asked_for() {
    let values = grundy("sequence subtraction:1,2 --to 10001 --json").json()["values"].clone();
    assert_eq!(values, json!((0..=10001).map(|heap| heap % 3).collect::<Vec<_>>()));
    assert!(grundy("sequence subtraction:1,2 --to 10001").ok().contains("  10000: 1 2\n"));
    assert!(grundy("sequence kayles --to 1e9 --time-limit 50ms").fails(3, "time limit").len() < 1 << 30);
}

#[test]
fn colour_follows_the_terminal_and_no_color() {
    let is_coloured = |variables: &[(&str, &str)]| {
        let folder = Folder::new();
        Run::of(folder.command("solve cram 2x3").env_clear().envs(variables.iter().copied()), b"")
            .ok()
            .contains('\x1b')
    };
    assert!(!is_coloured(&[]) && is_coloured(&[("CLICOLOR_FORCE", "1")]));
    assert!(!is_coloured(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn pictures_are_svg_and_replace_nothing_else() {
    let folder = Folder::new();
    folder.grundy("solve <cram>& ..#../..#.. --svg board.svg").ok();
    let svg = String::from_utf8(folder.read("board.svg")).unwrap();
    assert!(svg.contains("&lt;cram&gt;&amp;") && svg.contains("A has nimber 0"), "{svg}");
    Run::of(folder.command("solve cram --svg board.svg").arg("..\x0c/.."), b"").ok();
    assert!(!folder.read("board.svg").contains(&b'\x0c'));
    folder.grundy("sequence kayles --plot plot.svg").ok();
    assert!(String::from_utf8(folder.read("plot.svg")).unwrap().contains("period 12 from heap 71"));
    std::fs::write(folder.path("notes"), "mine").unwrap();
    folder.grundy("sequence kayles --plot notes").fails(2, "will not be overwritten");
    assert_eq!(folder.read("notes"), b"mine");
}

#[test]
fn a_comparison_is_short_unless_hooks_or_budgets_are_asked_for() {
    let rows = |arguments: &str| {
        let report = grundy(&format!("compare {arguments} --json --time-limit 1m --plot plot.svg")).json();
        assert_eq!(report["agree"], true);
        (report["rows"].as_array().unwrap().clone(), report["recommendation"].to_string())
    };
    let (memos, hooks, sweep) =
        (rows("cram 3x4").0, rows("cram 3x4 --hooks").0, rows("cram 4x5 --sweep --threads 1").0);
    assert_eq!((memos.len(), hooks.len()), (5, 17));
    assert!(
        memos.iter().all(|row| row["symmetry"] == true && row["spread"].is_number() && row["bytes"] != 0)
    );
    for eviction in ["evict cheapest", "evict oldest", "evict newest"] {
        assert!(sweep.iter().any(|row| row["strategy"] == eviction));
    }
    assert!(sweep[1..].iter().all(|row| row["bytes"].as_u64() <= row["budget"].as_u64()));
    assert!(rows("kayles 3000").1.contains("take no search"));
}
