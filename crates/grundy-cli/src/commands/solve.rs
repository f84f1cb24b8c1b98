use std::{io::Write, ops::ControlFlow};

use grundy::{Stats, text::Layout};

use super::batch::Batch;
use crate::{
    args::Solve,
    failure::{Failure, Status},
    games::{self, Answer, Game, Lookup, Settings, Wants},
    input::{Entry, Lines, Positions},
    render::{self, SvgFile},
    watch::Watch,
};

pub fn solve(args: &Solve, out: &mut dyn Write) -> Result<Status, Failure> {
    let is_drawn = !args.json && (args.file.is_none() || args.moves);
    let has_svg = args.svg.is_some();
    let wants = Wants {
        value: !args.outcome,
        one_move: is_drawn,
        all_moves: args.moves || has_svg,
        picture: is_drawn || has_svg,
    };
    let game = games::find(&args.rules.game)?
        .with_misere(args.rules.misere)?
        .showing_moves(wants.one_move || wants.all_moves);
    check_usage(args, &game)?;
    let svg = args.svg.as_deref().map(SvgFile::new).transpose()?;
    let mut file =
        args.file.as_deref().map(Lines::open).transpose()?.map(|lines| Positions::new(lines, game.layout()));
    let (watch, control) = Watch::new(args.search.limits.control(), args.checkpoint.is_some());
    let checkpoint = args.checkpoint.as_deref().map(|path| (path, &watch));
    let mut batch = Batch::new(
        Settings { backend: args.search.backend(), memory: args.search.limits.memory, control, checkpoint },
        wants,
    );
    let mut lookup = args.table.as_deref().map(|path| Lookup::new(&game, path)).transpose()?;
    let mut printer =
        Printer { args, game: &game, out, svg, watch: &watch, is_drawn, printed: 0, status: Status::Done };

    let mut solve_chunk = |entries: &[Entry]| {
        let mut printed = Ok(());
        let mut deliver = |place: usize, answer, stats: Stats| {
            // Someone may be waiting for each of a few answers, or for one that took a while.
            printed =
                printer.print(&entries[place], answer, stats, entries.len() < 100 || stats.nodes > 10_000);
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        if let Some(lookup) = &mut lookup {
            for (place, entry) in entries.iter().enumerate() {
                if deliver(place, lookup.answer(&entry.text, wants)?, Stats::default()).is_break() {
                    break;
                }
            }
        } else {
            batch.solve(
                &entries.iter().map(|entry| game.parse(&entry.text)).collect::<Vec<_>>(),
                &mut deliver,
            )?;
        }
        printed.and_then(|()| Ok(printer.out.flush()?))
    };
    let typed: Vec<_> = args
        .positions
        .iter()
        .map(|text| Entry { text: text.trim_matches([' ', '\n', '\r']).into(), line: None })
        .collect();
    let mut solved = solve_chunk(&typed);
    while solved.is_ok()
        && let Some(positions) = &mut file
    {
        let (entries, has_more) = positions.next_chunk();
        solved = solve_chunk(&entries).and(has_more.clone().map(drop));
        file = file.filter(|_| has_more.is_ok_and(|has_more| has_more));
    }
    watch.clear();
    watch.save().and(solved).map(|()| printer.status)
}

fn check_usage(args: &Solve, game: &Game) -> Result<(), Failure> {
    if args.positions.is_empty() && args.file.is_none() {
        return Err(game.bad_position("give a position, or --file"));
    }
    if args.svg.is_some() && args.positions.len() > 1 {
        return Err(Failure::input("--svg draws one position at a time"));
    }
    if args.svg.is_some()
        && game.parse(&args.positions[0])?.boards().iter().all(|board| board.rows.is_empty())
    {
        return Err(Failure::input(match game.layout() {
            Layout::Board(_) => "--svg draws no strip past the limit of 128 cells".into(),
            _ => format!("--svg draws boards, and {} has none", game.name),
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
    fn print(
        &mut self,
        entry: &Entry,
        answer: Result<Answer, Failure>,
        stats: Stats,
        is_awaited: bool,
    ) -> Result<(), Failure> {
        self.watch.clear();
        let position = self.game.layout().one_line(&entry.text);
        match answer.map_err(|failure| {
            entry.line.into_iter().fold(failure, |failure, line| failure.at(format_args!("line {line}")))
        }) {
            Ok(answer) => self.print_answer(&position, self.game.reading(&entry.text), &answer, stats)?,
            Err(failure) => {
                if self.args.json {
                    render::json_error(self.out, &position, &failure.message)?;
                }
                self.out.flush()?;
                let failure = if entry.line.is_none() && self.args.positions.len() > 1 {
                    failure.at(&position)
                } else {
                    failure
                };
                self.status = self.status.max(failure.report());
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
    ) -> Result<(), Failure> {
        let title = || render::title(position, reading.as_deref());
        if self.args.json {
            render::json_answer(self.out, position, reading.as_deref(), answer, self.args.moves, stats)?;
        } else if self.is_drawn {
            self.out.write_all(if self.printed > 0 { b"\n" } else { b"" })?;
            render::print_styled(self.out, &render::explanation(&title(), answer, self.args.moves))?;
        } else {
            writeln!(self.out, "{}: {}", title(), render::verdict(answer))?;
        }
        self.printed += 1;
        self.svg
            .as_ref()
            .map_or(Ok(()), |svg| svg.save(&render::board_svg(&self.args.rules.game, &title(), answer)))
    }
}
