//! One random game, and how to report it.

use crate::{
    failure::{Check, Failure, Law},
    subject::Subject,
};

pub(crate) struct Printer<S: Subject> {
    pub(crate) position: fn(&S::Game, &S::Position) -> String,
    pub(crate) chosen: fn(&S::Game, &S::Position, &S::Move) -> String,
}

pub(crate) struct Playout<'a, S: Subject> {
    pub(crate) game: &'a S::Game,
    /// The parts on the table at the start, and after each move.
    states: Vec<Vec<S::Position>>,
    /// Each move, with the place of the part that it was made in.
    moves: Vec<(usize, S::Move)>,
    /// The number of moves to the state being checked.
    pub(crate) focus: usize,
}

impl<'a, S: Subject> Playout<'a, S> {
    pub(crate) fn new((game, start): &'a (S::Game, S::Position)) -> Self {
        Self { game, states: vec![vec![start.clone()]], moves: Vec::new(), focus: 0 }
    }

    pub(crate) fn len(&self) -> usize {
        self.states.len()
    }

    /// Makes a move for each choice until the game ends, and checks each new part as it appears.
    pub(crate) fn play(&mut self, choices: &[u16], check: impl Fn(&S::Position) -> Check) -> Check {
        check(&self.states[0][0])?;
        for &choice in choices {
            let mut state = self.states[self.focus].clone();
            let in_part = |place: usize| {
                S::moves(self.game, &state[place]).into_iter().map(move |chosen| (place, chosen))
            };
            let legal: Vec<_> = (0..state.len()).flat_map(in_part).collect();
            let Some((place, chosen)) = legal.get((usize::from(choice) * legal.len()) >> u16::BITS).cloned()
            else {
                break;
            };
            let left = S::play(self.game, &state[place], chosen.clone());
            state.splice(place..=place, left.clone());
            let is_new = !self.states.contains(&state);
            self.states.push(state);
            self.moves.push((place, chosen));
            self.focus += 1;
            Law::PlayEnds.require(is_new, || "these moves repeat a position".into())?;
            left.iter().try_for_each(&check)?;
        }
        Ok(())
    }

    /// Each part, with the number of moves after which it appeared.
    pub(crate) fn positions(&self) -> Vec<(usize, S::Position)> {
        let new_parts = self
            .moves
            .iter()
            .zip(self.states.windows(2))
            .map(|(&(place, _), pair)| &pair[1][place..][..pair[1].len() + 1 - pair[0].len()]);
        let steps = std::iter::once(&self.states[0][..]).chain(new_parts).enumerate();
        steps.flat_map(|(step, parts)| parts.iter().map(move |part| (step, part.clone()))).collect()
    }

    pub(crate) fn report(&self, printer: &Printer<S>, failure: Failure) -> Failure {
        let show = |state: &[S::Position]| {
            state.iter().map(|part| (printer.position)(self.game, part)).collect::<Vec<_>>().join(" + ")
        };
        let moves = self.moves[..self.focus].iter().zip(&self.states).map(|((place, chosen), state)| {
            let part = if state.len() > 1 { format!("{}:", place + 1) } else { String::new() };
            part + &(printer.chosen)(self.game, &state[*place], chosen)
        });
        Failure {
            start: show(&self.states[0]),
            moves: moves.collect(),
            position: show(&self.states[self.focus]),
            ..failure
        }
    }
}
