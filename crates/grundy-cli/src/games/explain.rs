//! The answer for a sum of impartial positions, from a solver or a table.

use grundy::{Nimber, Notation, Outcome, Solvable, Sum};

use super::answer::{Answer, Board, Picture, Value, Wants};

pub trait Oracle<G: Solvable> {
    type Error;
    fn outcome(&mut self, sum: &[G::Position]) -> Result<Outcome, Self::Error>;
    /// `None` if it knows only outcomes.
    fn nimber(&mut self, sum: &[G::Position]) -> Result<Option<Nimber>, Self::Error>;
    fn winning_moves(&mut self, sum: &[G::Position], all: bool)
    -> Result<Vec<(usize, G::Move)>, Self::Error>;
}

pub fn explain<G: Solvable + Notation<G::Position, G::Move>, O: Oracle<G>>(
    game: &G,
    sum: &Sum<G::Position>,
    oracle: &mut O,
    wants: Wants,
    misere: bool,
) -> Result<Answer, O::Error> {
    let nimber = if wants.value { oracle.nimber(sum)? } else { None };
    let outcome = match nimber {
        Some(Nimber::ZERO) => Outcome::Loss,
        Some(_) => Outcome::Win,
        None => oracle.outcome(sum)?,
    };
    let wants_moves = (wants.one_move || wants.all_moves) && outcome == Outcome::Win;
    let moves = if wants_moves { oracle.winning_moves(sum, wants.all_moves)? } else { Vec::new() };
    let mut picture = Picture::default();
    if wants.picture {
        let mut values = |parts: &[G::Position]| values_of(game, parts, oracle, nimber.is_some() && !misere);
        for (term, nimber) in sum.iter().zip(values(sum)?) {
            // Regions are drawn to show a nim sum, and misere values do not add.
            let regions = if misere { Vec::new() } else { game.regions(term) };
            let nimbers = if nimber.is_some() { values(&regions)? } else { vec![None; regions.len()] };
            let regions = regions.iter().map(|region| game.draw(region)).zip(nimbers).collect();
            picture.boards.push(Board { nimber, regions, ..Board::plain(game.show(term), game.draw(term)) });
        }
        let after = |(place, chosen): &(usize, G::Move)| {
            let left = game.play(&sum[*place], chosen.clone()).into_iter().next();
            (*place, left.map(|left| game.draw(&left)).unwrap_or_default())
        };
        picture.moves = moves.iter().map(after).collect();
    }
    let moves = moves.iter().map(|chosen| sum.show_move(game, chosen)).collect();
    Ok(Answer {
        outcome,
        are_best: false,
        value: nimber.map(if misere { Value::Misere } else { Value::Nimber }),
        moves,
        picture,
    })
}

/// Each part's nimber. Large parts that cancel in pairs were never solved, and are not solved just to be shown.
fn values_of<G: Solvable, O: Oracle<G>>(
    game: &G,
    parts: &[G::Position],
    oracle: &mut O,
    is_wanted: bool,
) -> Result<Vec<Option<Nimber>>, O::Error> {
    const EASY: usize = 40;
    let forms: Vec<_> = parts.iter().map(|part| game.canonical(part.clone())).collect();
    let is_paired = |place: usize| forms.iter().filter(|&form| *form == forms[place]).count() % 2 == 0;
    let is_spared = |place: usize| {
        game.moves(&parts[place]).nth(EASY).is_some()
            && game.known_value(&parts[place]).is_none()
            && is_paired(place)
    };
    (0..parts.len())
        .map(
            |place| {
                if is_wanted && !is_spared(place) { oracle.nimber(&parts[place..=place]) } else { Ok(None) }
            },
        )
        .collect()
}
