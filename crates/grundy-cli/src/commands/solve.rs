use std::{io::Write, ops::ControlFlow};

use grundy::{ParseError, Stats, text::Layout};
use grundy_catalog::{
    Answer, Catalog, Deliver, Error, Game, Moves, Position, Settings, Solver, Wants,
    input::{Positions, Written},
    picture::answer_svg,
};

use crate::{
    args::Solve,
    exit::{Exit, Status},
    render::{self, SvgFile},
    watch::Watch,
};

pub fn solve(args: &Solve, catalog: &Catalog, out: &mut dyn Write) -> Result<Status, Exit> {
    let (is_drawn, has_svg) = (!args.json && (args.file.is_none() || args.moves), args.svg.is_some());
    let moves = if args.moves || has_svg {
        Moves::All
    } else if is_drawn {
        Moves::One
    } else {
        Moves::None
    };
    let wants = Wants { value: !args.outcome, moves, picture: is_drawn || has_svg };
    let game = args.rules.find(catalog)?;
    check_usage(args, &game)?;
    let svg = args.svg.as_deref().map(SvgFile::new).transpose()?;
    let mut file =
        args.file.as_deref().map(super::lines).transpose()?.map(|lines| Positions::new(lines, &game));
    let (watch, settings) = Watch::new(args.search.settings(), args.checkpoint.as_deref());
    let mut answer_each = source(args, &game, settings, wants)?;
    let mut printer =
        Printer { args, game: &game, out, svg, watch: &watch, is_drawn, printed: 0, status: Status::Done };

    // The allocator would hand so large a list back to the system after each chunk.
    let mut positions = Vec::new();
    let mut solve_chunk = |written: &[Written]| {
        positions.clear();
        positions.extend(written.iter().map(|one| game.read(&one.text)));
        let mut printed = Ok(());
        answer_each(&positions, &mut |place, answer, stats| {
            // Someone may be waiting for each of a few answers, or for one that took a while.
            printed =
                printer.print(&written[place], answer, stats, written.len() < 100 || stats.nodes > 10_000);
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        printed.and_then(|()| Ok(printer.out.flush()?))
    };
    let typed = args
        .positions
        .iter()
        .map(|text| Written { text: text.trim_matches([' ', '\n', '\r']).into(), line: None });
    let mut solved = solve_chunk(&typed.collect::<Vec<_>>());
    while solved.is_ok()
        && let Some(positions) = &mut file
    {
        let (written, has_more) = positions.next_chunk();
        solved = solve_chunk(&written).and(has_more.clone().map(drop).map_err(Exit::from));
        file = file.filter(|_| has_more.is_ok_and(|has_more| has_more));
    }
    watch.finish().map_err(Exit::from).and(solved).map(|()| printer.status)
}

type Source = Box<dyn FnMut(&[Result<Position, Error>], &mut Deliver)>;

/// Where the answers come from: a table, or search.
#[cfg_attr(not(feature = "builtin"), expect(unused_variables))]
fn source(args: &Solve, game: &Game, settings: Settings, wants: Wants) -> Result<Source, Error> {
    #[cfg(feature = "builtin")]
    if let Some(path) = &args.table {
        let mut lookup = grundy_catalog::Lookup::new(game, path)?;
        return Ok(Box::new(move |positions, deliver| {
            let answers =
                positions.iter().map(|read| lookup.answer(read.as_ref().map_err(Clone::clone)?, wants));
            let _ =
                answers.enumerate().try_for_each(|(place, answer)| deliver(place, answer, Stats::default()));
        }));
    }
    let mut solver = Solver::new(settings);
    Ok(Box::new(move |positions, deliver| solver.solve_each(positions, wants, deliver)))
}

fn check_usage(args: &Solve, game: &Game) -> Result<(), Exit> {
    if args.positions.is_empty() && args.file.is_none() {
        return Err(game.bad_position(ParseError::new("give a position, or --file")).into());
    }
    if args.svg.is_some() && args.positions.len() > 1 {
        return Err(Exit::usage("--svg draws one position at a time"));
    }
    if args.svg.is_some()
        && game.read(&args.positions[0])?.boards()?.iter().all(|board| board.rows.is_empty())
    {
        return Err(Exit::usage(match game.layout() {
            Layout::Board(_) => "--svg draws no strip past the limit of 128 cells".into(),
            _ => format!("--svg draws boards, and this position of {} has none", game.name()),
        }));
    }
    Ok(())
}

struct Printer<'a> {
    args: &'a Solve,
    game: &'a Game,
    out: &'a mut dyn Write,
    svg: Option<SvgFile<'a>>,
    watch: &'a Watch,
    is_drawn: bool,
    printed: u64,
    status: Status,
}

impl Printer<'_> {
    /// It fails if a file is of no use. Any other error is this position's alone.
    fn print(
        &mut self,
        written: &Written,
        answer: Result<Answer, Error>,
        stats: Stats,
        is_awaited: bool,
    ) -> Result<(), Exit> {
        self.watch.clear();
        let position = self.game.layout().one_line(&written.text);
        match answer {
            Ok(answer) => self.print_answer(&position, self.game.reading(&written.text), &answer, stats)?,
            Err(error @ Error::File(_)) => return Err(error.into()),
            Err(error) => {
                let exit = Exit::from(
                    written.line.into_iter().fold(error, |error, line| Error::Line(line, error.into())),
                );
                if self.args.json {
                    render::json_error(self.out, &position, &exit.message)?;
                }
                self.out.flush()?;
                let is_one_of_many =
                    written.line.is_none() && self.args.positions.len() > 1 && !position.is_empty();
                self.status =
                    self.status.max(if is_one_of_many { exit.at(&position) } else { exit }.report());
            }
        }
        if is_awaited {
            self.out.flush()?;
        }
        Ok(())
    }

    fn print_answer(
        &mut self,
        position: &str,
        reading: Option<String>,
        answer: &Answer,
        stats: Stats,
    ) -> Result<(), Exit> {
        let title = || render::title(position, reading.as_deref());
        if self.args.json {
            render::json_answer(self.out, position, reading.as_deref(), answer, self.args.moves, stats)?;
        } else if self.is_drawn {
            self.out.write_all(if self.printed > 0 { b"\n" } else { b"" })?;
            render::print_styled(self.out, &render::explanation(&title(), answer, self.args.moves))?;
        } else {
            writeln!(self.out, "{}: {answer}", title())?;
        }
        self.printed += 1;
        self.svg
            .as_ref()
            .map_or(Ok(()), |svg| svg.save(&answer_svg(&format!("{} {}", self.game.name(), title()), answer)))
    }
}
