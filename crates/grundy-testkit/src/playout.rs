//! One random game, and how to report it.

use grundy::erased::Opaque;

use crate::{
    checks::Rules,
    failure::{Check, Failure, Law},
};

#[derive(Clone, Copy)]
pub(crate) struct Printer {
    pub(crate) position: fn(&Rules, &Opaque) -> String,
    pub(crate) chosen: fn(&Rules, &Opaque, &Opaque) -> String,
}

pub(crate) struct Playout<'a> {
    pub(crate) rules: &'a Rules,
    /// The parts on the table at the start, and after each move.
    states: Vec<Vec<Opaque>>,
    /// Each move, with the place of the part that it was made in.
    moves: Vec<(usize, Opaque)>,
    /// The number of moves to the state being checked.
    pub(crate) focus: usize,
}

impl<'a> Playout<'a> {
    pub(crate) fn new((rules, start): &'a (Rules, Opaque)) -> Self {
        Self { rules, states: vec![vec![start.clone()]], moves: Vec::new(), focus: 0 }
    }

    pub(crate) fn len(&self) -> usize {
        self.states.len()
    }

    /// Makes a move for each choice until the game ends, and checks each new part as it appears.
    pub(crate) fn play(&mut self, choices: &[u16], check: impl Fn(&Opaque) -> Check) -> Check {
        check(&self.states[0][0])?;
        for &choice in choices {
            let mut state = self.states[self.focus].clone();
            let in_part =
                |place: usize| self.rules.game.moves(&state[place]).map(move |chosen| (place, chosen));
            let legal: Vec<_> = (0..state.len()).flat_map(in_part).collect();
            let Some((place, chosen)) = legal.get((usize::from(choice) * legal.len()) >> u16::BITS).cloned()
            else {
                break;
            };
            let left = self.rules.game.play(&state[place], chosen.clone());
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
    pub(crate) fn positions(&self) -> Vec<(usize, Opaque)> {
        let new_parts = self
            .moves
            .iter()
            .zip(self.states.windows(2))
            .map(|(&(place, _), pair)| &pair[1][place..][..pair[1].len() + 1 - pair[0].len()]);
        let steps = std::iter::once(&self.states[0][..]).chain(new_parts).enumerate();
        steps.flat_map(|(step, parts)| parts.iter().map(move |part| (step, part.clone()))).collect()
    }

    pub(crate) fn report(&self, printer: &Printer, failure: Failure) -> Failure {
        let show = |state: &[Opaque]| {
            state.iter().map(|part| (printer.position)(self.rules, part)).collect::<Vec<_>>().join(" + ")
        };
        let moves = self.moves[..self.focus].iter().zip(&self.states).map(|((place, chosen), state)| {
            let part = if state.len() > 1 { format!("{}:", place + 1) } else { String::new() };
            part + &(printer.chosen)(self.rules, &state[*place], chosen)
        });
        Failure {
            start: show(&self.states[0]),
            moves: moves.collect(),
            position: show(&self.states[self.focus]),
            ..failure
        }
    }
}
