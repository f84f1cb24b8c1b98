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

/// `case` answers the next case, or returns `None` at the end of the input.
#[inline]
fn answer_each<T: AsRef<[u8]>>(
    count: u64,
    lines: &mut Lines,
    out: &mut dyn Write,
    mut case: impl FnMut(&mut Lines) -> Result<Option<T>, Error>,
) -> Result<(), Error> {
    let mut answers = Vec::new();
    let answered = (0..count).try_for_each(|done| {
        let ended = |lines: &Lines| {
            lines.fail(format_args!("the input ends after {done} cases, but the count is {count}"))
        };
        answers.extend_from_slice(case(lines)?.ok_or_else(|| ended(lines))?.as_ref());
        if answers.len() >= BYTES_PER_WRITE || !lines.has_text() {
            out.write_all(&answers).and_then(|()| out.flush()).inspect(|()| answers.clear())?;
        }
        Ok(())
    });
    out.write_all(&answers).map_err(Error::from).and(answered)
}

fn blockgame(count: u64, lines: &mut Lines, out: &mut dyn Write) -> Result<(), Error> {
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

fn tictactoe(count: u64, lines: &mut Lines, out: &mut dyn Write) -> Result<(), Error> {
    let (reader, mut solver) = (KInARow::tictactoe(), Solver::default());
    answer_each(count, lines, out, |lines| {
        let Some(cells) = boards::read(lines, 3, "xo")? else { return Ok(None) };
        let (game, marks) =
            reader.parse(&String::from_utf8_lossy(&cells)).map_err(|cause| lines.here(cause))?;
        let is_x_to_move = game.is_x_to_move(&marks);
        Ok(Some(
            match (
                solver.solve(&scored_position::<Two, _>(game, marks), Wants::default())?.outcome,
                is_x_to_move,
            ) {
                (Outcome::Draw, _) => "TIE\n",
                (Outcome::Win, true) | (Outcome::Loss, false) => "x\n",
                _ => "o\n",
            },
        ))
    })
}

fn numbergame(
    count: u64,
    lines: &mut Lines,
    numbers: &mut Numbers,
    out: &mut dyn Write,
) -> Result<(), Error> {
    answer_each(count, lines, out, |lines| {
        let Some(row) = numbers.row(lines)? else { return Ok(None) };
        let (game, start) = NumberGame::new(&row)?;
        // Each row has rules of its own, so a memo would be of no use to the next.
        let mut solver = Solver::new(Settings { backend: Backend::Hash, ..Settings::default() });
        let answer = solver
            .solve(&scored_position::<One, _>(game, start), Wants::VALUE)
            .map_err(|error| lines.here(error))?;
        let Some(GameValue::Score(score)) = answer.value else { unreachable!("a scored game has a score") };
        Ok(Some(format!("{score}\n")))
    })
}
