use std::io::Write;

use blockgame::{Placement, TableBuilder};
use grundy::{Notation, Outcome, memo::Backend, parse_number};
use grundy_games::{KInARow, NumberGame};

use super::{boards, numbers::Numbers};
use crate::{
    answer::{GameValue, Wants},
    builtin::games::{One, Two, scored_position},
    error::Error,
    input::Lines,
    solve::{Settings, Solver},
};

/// Answers are gathered into writes of about this size, unless someone is waiting for them.
const BYTES_PER_WRITE: usize = 32 << 10;

/// One of Algospot's problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "these are the judge's names")]
pub enum Problem {
    Blockgame,
    Tictactoe,
    Numbergame,
}

/// Answers a problem in the judge's own format: a count, then that many cases. Bad input stops it after the answers
/// so far.
pub fn judge(problem: Problem, mut lines: Lines, out: &mut dyn Write) -> Result<(), Error> {
    if !lines.advance_to_text()? {
        return Err(lines.fail("the input is empty, but should begin with the number of cases"));
    }
    let (first, mut numbers) = (lines.text().into_owned(), Numbers::default());
    let (count, rest) = match problem {
        Problem::Numbergame => first.split_once(char::is_whitespace).unwrap_or((&first, "")),
        _ => (&*first, ""),
    };
    let count = parse_number(count, "the number of cases").map_err(|cause| lines.fail(cause))?;
    numbers.load(&lines, rest)?;
    match problem {
        Problem::Blockgame => blockgame(count, &mut lines, out)?,
        Problem::Tictactoe => tictactoe(count, &mut lines, out)?,
        Problem::Numbergame => numbergame(count, &mut lines, &mut numbers, out)?,
    }
    if !numbers.is_empty() || lines.advance_to_text()? {
        return Err(lines.fail(format_args!("there are more cases than the count of {count}")));
    }
    Ok(())
}

/// Adds the answers to one case or more, up to the number that it is given, and says how many: none at the end of the
/// input.
type Cases<'a> = dyn FnMut(&mut Lines, usize, &mut Vec<u8>) -> Result<usize, Error> + 'a;

fn answer_each(count: usize, lines: &mut Lines, out: &mut dyn Write, cases: &mut Cases) -> Result<(), Error> {
    let (mut answers, mut done) = (Vec::new(), 0);
    let mut answer_all = || {
        while done < count {
            done += match cases(lines, count - done, &mut answers)? {
                0 => {
                    return Err(lines
                        .fail(format_args!("the input ends after {done} cases, but the count is {count}")));
                }
                more => more,
            };
            if answers.len() >= BYTES_PER_WRITE || !lines.has_text() {
                out.write_all(&answers).and_then(|()| out.flush()).inspect(|()| answers.clear())?;
            }
        }
        Ok(())
    };
    let answered = answer_all();
    out.write_all(&answers).map_err(Error::from).and(answered)
}

fn blockgame(count: usize, lines: &mut Lines, out: &mut dyn Write) -> Result<(), Error> {
    let (game, mut covered) = (Placement::blockgame(), Vec::new());
    let table = TableBuilder::default().build(&game)?;
    answer_each(count, lines, out, &mut |lines, most, answers| {
        // Lookups that are made together wait for memory together.
        covered.clear();
        covered.extend(std::iter::from_fn(|| boards::read_plain_5x5(lines)).take(most.min(256)));
        if covered.is_empty() {
            let cells = boards::read(lines, 5, "#")?;
            covered.extend(
                cells.map(|cells| cells.iter().rfold(0, |high, &cell| high << 1 | u64::from(cell == b'#'))),
            );
        }
        for board in &covered {
            // Both answers are copied at one length, because a branch on the outcome would be mispredicted.
            let is_lost = usize::from(table.outcome(game.empty_board() ^ board)? == Outcome::Loss);
            answers.extend_from_slice([b"WINNING\n", b"LOSING\n\n"][is_lost]);
            answers.truncate(answers.len() - is_lost);
        }
        Ok(covered.len())
    })
}

fn tictactoe(count: usize, lines: &mut Lines, out: &mut dyn Write) -> Result<(), Error> {
    let (reader, mut solver) = (KInARow::tictactoe(), Solver::default());
    answer_each(count, lines, out, &mut |lines, _, answers| {
        let Some(cells) = boards::read(lines, 3, "xo")? else { return Ok(0) };
        let (game, marks) =
            reader.parse(&String::from_utf8_lossy(&cells)).map_err(|cause| lines.here(cause))?;
        let is_x_to_move = game.is_x_to_move(&marks);
        let winner = match solver.solve(&scored_position::<Two, _>(game, marks), Wants::default())?.outcome {
            Outcome::Draw => "TIE",
            outcome if (outcome == Outcome::Win) == is_x_to_move => "x",
            _ => "o",
        };
        Ok(writeln!(answers, "{winner}").map(|()| 1)?)
    })
}

fn numbergame(
    count: usize,
    lines: &mut Lines,
    numbers: &mut Numbers,
    out: &mut dyn Write,
) -> Result<(), Error> {
    answer_each(count, lines, out, &mut |lines, _, answers| {
        let Some(row) = numbers.row(lines)? else { return Ok(0) };
        let (game, start) = NumberGame::new(&row)?;
        // Each row has rules of its own, so a memo would be of no use to the next.
        let mut solver = Solver::new(Settings { backend: Backend::Hash, ..Settings::default() });
        let answer = solver
            .solve(&scored_position::<One, _>(game, start), Wants::VALUE)
            .map_err(|error| lines.here(error))?;
        let Some(GameValue::Score(score)) = answer.value else { unreachable!("a scored game has a score") };
        Ok(writeln!(answers, "{score}").map(|()| 1)?)
    })
}
