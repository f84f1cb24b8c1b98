use std::{io::Write, ops::ControlFlow, path::Path};

use grundy::{Error, Outcome};

use crate::{
    args::Play,
    failure::{Failure, Status},
    games::{self, Answer, Case, Session, Settings, Value, Wants},
    input::Lines,
    render,
    watch::Watch,
};

const MOST_LISTED: usize = 200;
const COMMANDS: &str = "or moves, hint, undo, help, quit";

pub fn play(args: &Play, out: &mut dyn Write) -> Result<Status, Failure> {
    let game = games::find(&args.rules.game)?.with_misere(args.rules.misere)?.showing_moves(true);
    let start = game.parse(args.position.as_deref().unwrap_or(game.example))?;
    let (watch, control) = Watch::new(args.search.limits.control(), false);
    let session = start.open(&Settings {
        backend: args.search.backend(),
        memory: args.search.limits.memory,
        control,
        checkpoint: None,
    })?;
    let ending = if start.is_scored() {
        ""
    } else if args.rules.misere {
        " Who cannot move wins."
    } else {
        " Who cannot move loses."
    };
    writeln!(out, "{}: {}.{ending}", game.name, game.rules)?;
    let turns = vec![Turn { case: start, is_yours: !args.second, your_lead: 0 }];
    Match { session, turns, watch, out }.run(&mut Lines::open(Path::new("-"))?)?;
    Ok(Status::Done)
}

struct Turn {
    case: Box<dyn Case>,
    is_yours: bool,
    /// The points scored so far: yours less the computer's.
    your_lead: i64,
}

struct Match<'a> {
    session: Box<dyn Session>,
    turns: Vec<Turn>,
    watch: Watch,
    out: &'a mut dyn Write,
}

impl Match<'_> {
    fn now(&self) -> &Turn {
        self.turns.last().expect("the start is never undone")
    }

    fn run(&mut self, input: &mut Lines) -> Result<(), Failure> {
        loop {
            let Some(any_move) = self.now().case.moves(1).pop() else { return self.finish() };
            if self.now().is_yours {
                self.draw()?;
                if !self.take_turn(input, &any_move)? {
                    return Ok(());
                }
            } else {
                let chosen = self.think()?.moves.pop().unwrap_or(any_move);
                writeln!(self.out, "Computer plays {chosen}")?;
                self.make(&chosen)?;
            }
        }
    }

    /// Asks until the position changes. It returns false if the player leaves.
    fn take_turn(&mut self, input: &mut Lines, example: &str) -> Result<bool, Failure> {
        let help = format!("Type a move such as {example}, {COMMANDS}.");
        if self.turns.len() <= 2 {
            writeln!(self.out, "{help}")?;
        }
        loop {
            write!(self.out, "Your move> ")?;
            self.out.flush()?;
            if !input.advance()? {
                writeln!(self.out)?;
                return Ok(false);
            }
            let reply = match &*input.text().to_lowercase() {
                "" => continue,
                "quit" | "exit" => return Ok(false),
                "help" | "?" => help.clone(),
                "moves" => self.list_moves(),
                "hint" => self.hint()?,
                "undo" if self.turns.len() > 2 => {
                    self.turns.truncate(self.turns.len() - 2);
                    return Ok(true);
                }
                "undo" => "You have no move to take back.".into(),
                _ => match self.make(&input.text()) {
                    Ok(()) => return Ok(true),
                    Err(failure) => format!("That is not a legal move: {}.", failure.message),
                },
            };
            writeln!(self.out, "{reply}")?;
        }
    }

    fn make(&mut self, chosen: &str) -> Result<(), Failure> {
        let &Turn { ref case, is_yours, your_lead } = self.now();
        let (case, points) = case.after(chosen)?;
        let your_lead = your_lead + if is_yours { i64::from(points) } else { -i64::from(points) };
        self.turns.push(Turn { case, is_yours: !is_yours, your_lead });
        Ok(())
    }

    fn think(&mut self) -> Result<Answer, Failure> {
        self.out.flush()?;
        let case = &*self.turns[self.turns.len() - 1].case;
        let mut found = Err(Error::Interrupted.into());
        self.session.solve(
            &[case],
            Wants { value: case.is_scored(), one_move: true, ..Wants::default() },
            &mut |_, answer, _| {
                found = answer;
                ControlFlow::Break(())
            },
        );
        self.watch.clear();
        found
    }

    /// How the whole game ends for you under best play from here, and a best move.
    fn prospect(&mut self) -> Result<(i64, Option<String>), Failure> {
        let mut answer = self.think()?;
        let for_mover = match (answer.value, answer.outcome) {
            (Some(Value::Score(score)), _) => score.into(),
            (_, Outcome::Win) => 1,
            _ => -1,
        };
        Ok((
            self.now().your_lead + if self.now().is_yours { for_mover } else { -for_mover },
            answer.moves.pop(),
        ))
    }

    fn hint(&mut self) -> Result<String, Failure> {
        Ok(match self.prospect()? {
            (1.., Some(best)) => format!("You can win: play {best}"),
            (0, Some(best)) => format!("You can draw: play {best}"),
            (_, Some(best)) => format!("You lose against best play. The best that you can do is {best}"),
            (_, None) => "Every move loses against best play.".into(),
        })
    }

    fn list_moves(&self) -> String {
        let mut moves = self.now().case.moves(MOST_LISTED + 1);
        if let Some(past) = moves.get_mut(MOST_LISTED) {
            *past = "and more".into();
        }
        render::wrapped(&moves)
    }

    fn draw(&mut self) -> Result<(), Failure> {
        let mut text = format!("\n{}", render::position(&self.now().case.boards()));
        if self.turns.iter().any(|turn| turn.your_lead != 0) {
            text += &format!("Your points less the computer's: {}\n", self.now().your_lead);
        }
        Ok(render::print_styled(self.out, &text)?)
    }

    fn finish(&mut self) -> Result<(), Failure> {
        self.draw()?;
        let result = match self.prospect()?.0 {
            1.. => "You win.",
            0 => "It is a draw.",
            _ => "The computer wins.",
        };
        Ok(writeln!(self.out, "{result}")?)
    }
}
