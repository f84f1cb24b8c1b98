use std::{io::Write, path::Path};

use blockgame::{Placement, TableBuilder};
use grundy::{Negamax, Notation, Outcome, parse_number};
use grundy_games::{KInARow, NumberGame};

use super::{boards, numbers::Numbers};
use crate::{
    args::{Judge, JudgeProblem},
    failure::{Failure, Status},
    input::Lines,
};

pub fn run(args: &Judge, out: &mut impl Write) -> Result<Status, Failure> {
    let mut lines = Lines::open(args.file.as_deref().unwrap_or(Path::new("-")))?;
    if !lines.advance_to_text()? {
        return Err(lines.fail("the input is empty, but should begin with the number of cases"));
    }
    let (first, mut numbers) = (lines.text().into_owned(), Numbers::default());
    let (count, rest) = match args.problem {
        JudgeProblem::Numbergame => first.split_once(char::is_whitespace).unwrap_or((&first, "")),
        _ => (&*first, ""),
    };
    let count = parse_number(count, "the number of cases").map_err(|cause| lines.fail(cause))?;
    numbers.load(&lines, rest)?;
    match args.problem {
        JudgeProblem::Blockgame => blockgame(count, &mut lines, out)?,
        JudgeProblem::Tictactoe => tictactoe(count, &mut lines, out)?,
        JudgeProblem::Numbergame => numbergame(count, &mut lines, &mut numbers, out)?,
    }
    if !numbers.is_empty() || lines.advance_to_text()? {
        return Err(lines.fail(format_args!("there are more cases than the count of {count}")));
    }
    Ok(Status::Done)
}

/// `case` answers the next case, or returns `None` at the end of the input.
#[inline]
fn answer_each<T: AsRef<[u8]>>(
    count: u64,
    lines: &mut Lines,
    out: &mut impl Write,
    mut case: impl FnMut(&mut Lines) -> Result<Option<T>, Failure>,
) -> Result<(), Failure> {
    for done in 0..count {
        let Some(answer) = case(lines)? else {
            return Err(
                lines.fail(format_args!("the input ends after {done} cases, but the count is {count}"))
            );
        };
        out.write_all(answer.as_ref())?;
        if !lines.has_text() {
            out.flush()?;
        }
    }
    Ok(())
}

fn blockgame(count: u64, lines: &mut Lines, out: &mut impl Write) -> Result<(), Failure> {
    let game = Placement::blockgame();
    let table = TableBuilder::default().build(&game)?;
    answer_each(count, lines, out, |lines| {
        let covered = match boards::read_plain_5x5(lines) {
            None => boards::read(lines, 5, "#")?
                .map(|cells| cells.iter().rfold(0, |high, &cell| high << 1 | u64::from(cell == b'#'))),
            plain => plain,
        };
        let outcome = covered.map(|covered| table.outcome(game.empty_board() ^ covered)).transpose()?;
        Ok(outcome.map(|outcome| if outcome == Outcome::Win { "WINNING\n" } else { "LOSING\n" }))
    })
}

fn tictactoe(count: u64, lines: &mut Lines, out: &mut impl Write) -> Result<(), Failure> {
    let game = KInARow::tictactoe();
    let mut engine = Negamax::new(game.clone());
    answer_each(count, lines, out, |lines| {
        let Some(cells) = boards::read(lines, 3, "xo")? else { return Ok(None) };
        let (game, position) =
            game.parse(&String::from_utf8_lossy(&cells)).map_err(|cause| lines.fail(cause))?;
        Ok(Some(match (engine.outcome(&position)?, game.is_x_to_move(&position)) {
            (Outcome::Draw, _) => "TIE\n",
            (Outcome::Win, true) | (Outcome::Loss, false) => "x\n",
            _ => "o\n",
        }))
    })
}

fn numbergame(
    count: u64,
    lines: &mut Lines,
    numbers: &mut Numbers,
    out: &mut impl Write,
) -> Result<(), Failure> {
    answer_each(count, lines, out, |lines| {
        let Some(row) = numbers.row(lines)? else { return Ok(None) };
        let (game, start) = NumberGame::new(&row)?;
        let score = Negamax::new(game).score(&start);
        Ok(Some(format!(
            "{}\n",
            score.map_err(|error| Failure::from(error).at(format_args!("line {}", lines.number)))?
        )))
    })
}
