use crate::{fed, games};

#[test]
fn the_computer_wins_a_won_game_and_explains_an_illegal_move() {
    let text = fed("play nim 2+2", "9\n1:2->5\nundo\nhint\nmoves\n1:1\nundo\n1:2->0\n").ok();
    let expected = [
        "say which part to move in",
        "a move must leave fewer than 2",
        "no move to take back",
        "Every move loses",
        "1:2->0  1:2->1  2:2->0  2:2->1",
        "Computer plays 2:2->1",
        "Computer plays 2->0",
        "The computer wins.",
    ];
    expected.iter().fold(&*text, |rest, line| {
        rest.split_once(line).unwrap_or_else(|| panic!("no {line:?} in {text}")).1
    });
}

#[test]
fn the_player_can_win_draw_and_play_misere() {
    assert!(fed("play cram 1x4", "HINT\nB1-C1\n").ok().ends_with("You win.\n"));
    assert!(fed("play nim 3 --misere", "1\n").ok().ends_with("You win.\n"));
    assert!(fed("play nim 3 --misere --second", "0\n").ok().ends_with("The computer wins.\n"));
    assert!(fed("play tictactoe xox/xoo/ox.", "c3\n").ok().ends_with("It is a draw.\n"));
    assert!(fed("play numbergame 5,1", "take-right\n").ok().ends_with("The computer wins.\n"));
}

#[test]
fn every_game_begins_and_quits_cleanly_at_the_end_of_input() {
    for (game, _) in games() {
        let text = fed(&format!("play {game} --second"), "moves\nhint\n").ok();
        assert!(text.contains("Computer plays") && text.ends_with("Your move> \n"), "{text}");
    }
}
