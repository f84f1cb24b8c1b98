use std::io::{self, Write};

use grundy::{Outcome, ParseError};
use grundy_catalog::{Answer, Catalog, Error, GameValue, Moves, Position, Solver, Wants, input::Lines};

use crate::{
    args::Play,
    exit::{Exit, Status},
    render,
    watch::Watch,
};

const MOST_LISTED: usize = 200;
const COMMANDS: &str = "or moves, hint, undo, help, quit";

pub fn play(args: &Play, catalog: &Catalog, out: &mut dyn Write) -> Result<Status, Exit> {
    let game = args.rules.find(catalog)?;
    let text = args.position.as_deref().or(game.entry().example.as_deref());
    let start =
        game.read(text.ok_or_else(|| game.bad_position(ParseError::new("give a position to begin at")))?)?;
    let (watch, settings) = Watch::new(args.search.settings(), None);
    let ending = if start.is_scored() {
        ""
    } else if args.rules.misere {
        " Who cannot move wins."
    } else {
        " Who cannot move loses."
    };
    let rules = game.entry().rules.as_ref().map(|rules| format!(": {rules}")).unwrap_or_default();
    writeln!(out, "{}{rules}.{ending}", game.name())?;
    let turns = vec![Turn { position: start, is_yours: !args.second, your_lead: 0 }];
    Match { solver: Solver::new(settings), turns, watch, out }.run(&mut Lines::new(io::stdin()))?;
    Ok(Status::Done)
}

struct Turn {
    position: Position,
    is_yours: bool,
    /// The points scored so far: yours less the computer's.
    your_lead: i64,
}

struct Match<'a> {
    solver: Solver,
    turns: Vec<Turn>,
    watch: Watch,
    out: &'a mut dyn Write,
}

impl Match<'_> {
    fn now(&self) -> &Turn {
        self.turns.last().expect("the start is never undone")
    }

    fn run(&mut self, input: &mut Lines) -> Result<(), Exit> {
        loop {
            let Some(any_move) = self.now().position.moves(1)?.pop() else { return self.finish() };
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
    fn take_turn(&mut self, input: &mut Lines, example: &str) -> Result<bool, Exit> {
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
                "moves" => self.list_moves()?,
                "hint" => self.hint()?,
                "undo" if self.turns.len() > 2 => {
                    self.turns.truncate(self.turns.len() - 2);
                    return Ok(true);
                }
                "undo" => "You have no move to take back.".into(),
                _ => match self.make(&input.text()) {
                    Ok(()) => return Ok(true),
                    Err(Error::Text(cause)) => format!("That is not a legal move: {cause}."),
                    Err(error) => return Err(error.into()),
                },
            };
            writeln!(self.out, "{reply}")?;
        }
    }

    fn make(&mut self, chosen: &str) -> Result<(), Error> {
        let &Turn { ref position, is_yours, your_lead } = self.now();
        let (position, points) = position.after(chosen)?;
        let your_lead = your_lead + if is_yours { i64::from(points) } else { -i64::from(points) };
        self.turns.push(Turn { position, is_yours: !is_yours, your_lead });
        Ok(())
    }

    fn think(&mut self) -> Result<Answer, Exit> {
        self.out.flush()?;
        let position = &self.turns[self.turns.len() - 1].position;
        let found = self
            .solver
            .solve(position, Wants { value: position.is_scored(), moves: Moves::One, picture: false });
        self.watch.clear();
        Ok(found?)
    }

    /// How the whole game ends for you under best play from here, and a best move.
    fn prospect(&mut self) -> Result<(i64, Option<String>), Exit> {
        let mut answer = self.think()?;
        let for_mover = match (answer.value, answer.outcome) {
            (Some(GameValue::Score(score)), _) => score.into(),
            (_, Outcome::Win) => 1,
            _ => -1,
        };
        Ok((
            self.now().your_lead + if self.now().is_yours { for_mover } else { -for_mover },
            answer.moves.pop(),
        ))
    }

    fn hint(&mut self) -> Result<String, Exit> {
        Ok(match self.prospect()? {
            (1.., Some(best)) => format!("You can win: play {best}"),
            (0, Some(best)) => format!("You can draw: play {best}"),
            (_, Some(best)) => format!("You lose against best play. The best that you can do is {best}"),
            (_, None) => "Every move loses against best play.".into(),
        })
    }

    fn list_moves(&self) -> Result<String, Error> {
        let mut moves = self.now().position.moves(MOST_LISTED + 1)?;
        if let Some(past) = moves.get_mut(MOST_LISTED) {
            *past = "and more".into();
        }
        Ok(render::wrapped(&moves))
    }

    fn draw(&mut self) -> Result<(), Exit> {
        let mut text = format!("\n{}", render::position(&self.now().position.boards()?));
        if self.turns.iter().any(|turn| turn.your_lead != 0) {
            text += &format!("Your points less the computer's: {}\n", self.now().your_lead);
        }
        Ok(render::print_styled(self.out, &text)?)
    }

    fn finish(&mut self) -> Result<(), Exit> {
        self.draw()?;
        let result = match self.prospect()?.0 {
            1.. => "You win.",
            0 => "It is a draw.",
            _ => "The computer wins.",
        };
        Ok(writeln!(self.out, "{result}")?)
    }
}
