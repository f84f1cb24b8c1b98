use std::{fs, time::Duration};

use grundy::file::{Kind, StoredFile};

use crate::{Folder, Run, grundy};

/// These files were written in format 1. Every later release must read them: never write them again.
#[test]
fn the_files_of_format_1_open() {
    let folder = Folder::new().with("tests/data/format-1", ".");
    let solve = |arguments: &str| folder.grundy(&format!("solve {arguments} --json")).json();
    for (arguments, field, value) in [
        ("cram 4x7 --checkpoint cram.checkpoint", "nimber", 3),
        ("cram 4x5 --misere --checkpoint misere.checkpoint", "misere_value", 0),
        ("cram 3x4+4x5+2x5 --checkpoint sum.checkpoint", "nimber", 2),
        ("blockgame 3x4+4x3 --misere --checkpoint misere-sum.checkpoint", "misere_value", 0),
        ("connect4 4x4 --checkpoint connect4.checkpoint", "score", 0),
        ("mnk:4 4x5 --checkpoint mnk.checkpoint", "score", 0),
        ("blockgame 4x4 --table blockgame.table", "nimber", 5),
    ] {
        let answer = solve(arguments);
        let afresh = solve(arguments.rsplit_once(" --").unwrap().0);
        assert_eq!(answer[field], value, "{arguments}");
        assert!(
            4 * answer["stats"]["nodes"].as_u64().unwrap() < afresh["stats"]["nodes"].as_u64().unwrap(),
            "{answer}"
        );
    }
    assert!(folder.grundy("check cram.proof").ok().ends_with("in cram 4x5, the nimber is 2.\n"));
    assert!(folder.grundy("check sum.proof").ok().ends_with("+3x4, the nimber is 1.\n"));
    assert!(folder.grundy("check misere-wide.proof").ok().ends_with("the misere value is 1.\n"));
    assert!(folder.grundy("check tictactoe.proof").ok().ends_with("in tictactoe 3x3, the score is 0.\n"));
}

#[test]
fn a_certificate_of_format_1_is_about_what_its_text_meant_then() {
    let folder = Folder::new().with("tests/data/format-1", ".");
    for (name, subject) in [
        ("one-row", "tictactoe x..xo..o./, the score is 0"),
        ("spaced", "cram ........./, the nimber is 0"),
        ("bars", "domineering ././., the score is at least 1"),
        ("moves", "connect4 4x4:1122331"),
        ("thousands", "numbergame 1, 000, the score is 1"),
        ("pieces", "pieces:#### 2x5, the nimber is 0"),
        ("cycle", "node-kayles cycle:20, the nimber is 0"),
    ] {
        let text = folder.grundy(&format!("check {name}.proof")).ok();
        assert!(text.contains(subject), "{text}");
    }
}

#[test]
fn check_names_a_game_that_it_lacks_and_has_a_time_limit() {
    let folder = Folder::new();
    StoredFile::write(
        &folder.path("named"),
        Kind::Certificate,
        "treblecross",
        &("treblecross", "9", false),
        &[],
    )
    .unwrap();
    StoredFile::write(&folder.path("bare"), Kind::Certificate, "treblecross", &(), &[]).unwrap();
    for name in ["named", "bare"] {
        folder
            .grundy(&format!("check {name}"))
            .fails(2, "for treblecross, a game that this program does not have");
    }
    folder.grundy("prove cram 4x5 --out proof").ok();
    assert_eq!(folder.grundy("check proof --time-limit 0").fails(3, "time limit"), "");
    folder.grundy("prove cram 4x5 --outcome --out proof").fails(2, "by a proof of the outcome alone");
}

#[test]
fn a_table_answers_as_search_does_and_only_for_its_own_rules() {
    let folder = Folder::new();
    for ending in ["", "--misere"] {
        folder.grundy(&format!("table cram 3x5 --nimbers {ending} --out table{ending}")).ok();
        let solve = |options: &str| {
            folder.grundy(&format!("solve cram 3x5 ..#../...../#...# --moves {ending} {options}")).ok()
        };
        assert_eq!(solve(&format!("--table table{ending}")), solve(""));
    }
    folder
        .grundy("solve blockgame 3x5 --table table")
        .fails(2, "table: it is a table for cram 3x5, not a table for blockgame 3x5");
    folder.grundy("solve cram 3x5 --misere --table table").fails(2, "not a table for misere cram 3x5");
    folder
        .grundy("table cram 3x5 --out table")
        .fails(2, "it is a table of nimbers, so it will not be overwritten");
    folder.grundy("table cram 4x4 --out table").fails(2, "will not be overwritten");
}

#[test]
fn a_false_certificate_with_a_right_checksum_fails_the_check() {
    let folder = Folder::new();
    folder.grundy("prove cram 3x4 --out proof").ok();
    let file = StoredFile::open(&folder.path("proof")).unwrap();
    let mut body = file.body().unwrap().to_vec();
    *body.last_mut().unwrap() ^= 1;
    StoredFile::write(&folder.path("false"), Kind::Certificate, file.rules(), &("cram", "3x4", false), &body)
        .unwrap();
    assert!(folder.grundy("check false").fails(1, "").starts_with("Not proved"));
}

const LONG_JOB: &str = "solve cram 7x9 --checkpoint job";

fn assert_resumes(folder: &Folder) {
    assert!(StoredFile::open(&folder.path("job")).unwrap().body().unwrap().len() > 1);
    folder.grundy(&format!("{LONG_JOB} --time-limit 10ms")).fails(3, "time limit");
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 1, "a temporary file is left");
}

#[test]
fn a_job_that_is_stopped_again_and_again_still_finishes() {
    let folder = Folder::new();
    let runs = (0..).map(|run| {
        folder.grundy(&format!("solve cram 5x7 --json --checkpoint job --time-limit {}ms", 20 + 10 * run))
    });
    let last = runs.into_iter().find(|run| run.status != Some(3)).unwrap();
    assert_eq!(last.json()["nimber"], 1);
    folder
        .grundy("solve cram 7x5 --checkpoint job")
        .fails(2, "job: it is a checkpoint for cram 5x7, not a checkpoint for cram 7x5");
}

/// Runs a job in slices until it ends, and returns the last run.
fn in_slices(folder: &Folder, job: &str, slice: &str) -> Run {
    let runs =
        (0..2000).map(|_| folder.grundy(&format!("{job} --json --checkpoint job --time-limit {slice}")));
    runs.into_iter().find(|run| run.status != Some(3)).expect("the slices get somewhere")
}

#[test]
fn every_kind_of_long_job_finishes_in_slices_too_short_to_do_it_in_one() {
    let numbers: Vec<_> = (0..6000).map(|place| (place * 7919 % 201 - 100).to_string()).collect();
    for (job, field) in [
        ("solve chomp 8x11", "nimber"),
        ("solve chomp 4x70", "nimber"),
        ("solve cram 4x8 --misere", "misere_value"),
        ("solve wythoff 1100,1099", "nimber"),
        (&format!("solve numbergame {}", numbers.join(",")), "score"),
        ("solve octal:0.6 30000", "nimber"),
        ("sequence octal:0.6 --to 30000", "values"),
        ("sequence octal:0.127", "preperiod"),
    ] {
        let (folder, expected) = (Folder::new(), grundy(&format!("{job} --json")).json());
        assert_eq!(in_slices(&folder, job, "20ms").json()[field], expected[field], "{job}");
        // With no time at all, the answer can only come from the file. A search may redo what its memo has forgotten.
        let nodes = |answer: &serde_json::Value| answer["stats"]["nodes"].as_u64().unwrap_or(0);
        let limit = if nodes(&expected) > 0 { "1m" } else { "0" };
        let again = folder.grundy(&format!("{job} --json --checkpoint job --time-limit {limit}")).json();
        assert!(nodes(&again) <= nodes(&expected) / 20, "{job}");
        assert_eq!(again[field], expected[field], "{job}");
    }
}

#[cfg(unix)]
#[test]
fn a_hangup_saves_and_stops_the_job_unless_it_was_being_ignored() {
    for (ignoring, status) in [("", "130\n"), ("trap '' HUP;", "3\n")] {
        let folder = Folder::new();
        let script = format!(
            "{ignoring} grundy {LONG_JOB} --time-limit 4s & until [ -s job ]; do sleep 0.05; done; kill -HUP $!; wait $!; echo $?"
        );
        assert_eq!(folder.shell(&script).out, status);
        assert_resumes(&folder);
    }
}

#[cfg(unix)]
#[test]
fn a_signal_while_a_file_is_put_in_place_leaves_no_hidden_one() {
    for job in ["table cram 4x5 --out", "prove cram 4x5 --out", "solve cram 4x5 --svg"] {
        let script = format!(
            "grundy {job} f >/dev/null & until [ -e .f.* ] || [ -e f ] || ! kill -0 $!; do :; done; kill $!; wait; ls -A"
        );
        assert_eq!(Folder::new().shell(&script).out, "f\n", "{job}");
    }
}

#[test]
fn a_checkpoint_that_is_further_on_changes_no_answer_and_no_plot_replaces_it() {
    let folder = Folder::new();
    folder
        .grundy("sequence octal:0.007 --to 5000 --checkpoint job.svg --plot job.svg")
        .fails(2, "not be overwritten");
    assert_eq!(
        folder.grundy("sequence octal:0.007 --to 10 --checkpoint job.svg"),
        grundy("sequence octal:0.007 --to 10")
    );
}

#[test]
fn a_missing_folder_is_reported_before_the_work() {
    for job in [
        "solve cram 9x9 --svg",
        "solve cram 9x9 --checkpoint",
        "prove cram 9x9 --out",
        "compare cram 9x9 --plot",
        "sequence octal:0.6 --plot",
        "sequence octal:0.6 --checkpoint",
        "table cram 5x6 --out",
    ] {
        assert_eq!(grundy(&format!("{job} missing/file --time-limit 0")).fails(2, "missing/file: "), "");
    }
}

#[test]
fn a_kill_at_any_moment_leaves_the_last_good_checkpoint() {
    let folder = Folder::new();
    folder.grundy(&format!("{LONG_JOB} --time-limit 1s")).fails(3, "time limit");
    // Each run saves when its time is up, so the kills fall before, during and after a save.
    for moment in 0..40 {
        let mut child = folder
            .command(&format!("{LONG_JOB} --time-limit 10ms"))
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(Duration::from_millis(moment));
        child.kill().and_then(|()| child.wait()).unwrap();
        StoredFile::open(&folder.path("job")).unwrap().body().unwrap();
    }
    folder.grundy(&format!("{LONG_JOB} --time-limit 10ms")).fails(3, "time limit");
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_the_last_good_file() {
    let folder = Folder::new();
    folder.grundy(&format!("{LONG_JOB} --time-limit 1s")).fails(3, "time limit");
    let good = folder.read("job");
    folder
        .shell(&format!("trap '' XFSZ; ulimit -f 1; grundy {LONG_JOB} --time-limit 100ms"))
        .fails(2, "job: File too large");
    assert!(folder.read("job") == good);
    assert_resumes(&folder);
}

#[cfg(unix)]
#[test]
fn it_saves_at_intervals_and_on_an_interrupt() {
    let folder = Folder::new();
    let mut child = folder.command(LONG_JOB).spawn().unwrap();
    while fs::remove_file(folder.path("job")).is_err() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(20));
    }
    folder.shell(&format!("kill -INT {}", child.id())).ok();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_resumes(&folder);
}
