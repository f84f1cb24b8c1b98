//! Builds an [`Answer`] from what an engine, or a table, says.

use grundy::{
    ImpartialGame, Nimber, Outcome, Score,
    erased::{AnyGame, Opaque},
};

use crate::{
    answer::{Answer, Board, DrawnMove, GameValue, Moves, Picture, Wants},
    position::{Play, Position, Term},
    search::{Nimbers, Oracle, Scores},
};

/// The moves that get a board of their own. The rest are only listed.
const MOST_DRAWN: usize = 24;

pub(crate) fn answer(
    oracle: Oracle,
    position: &Position,
    wants: Wants,
    is_hurried: bool,
) -> Result<Answer, grundy::Error> {
    match oracle {
        Oracle::Nimbers(solver) => explain_sum(solver, position, wants),
        Oracle::Scores(engine) => explain_score(engine, position, wants, is_hurried),
    }
}

pub(crate) fn explain_sum<E>(
    oracle: &mut dyn Nimbers<E>,
    position: &Position,
    wants: Wants,
) -> Result<Answer, E> {
    let (sum, is_misere) = (position.keys(), position.setting.play == Play::Misere);
    let nimber = if wants.value { oracle.value(&sum)? } else { None };
    let is_lost =
        nimber.map_or_else(|| oracle.has_value(&sum, Nimber::ZERO), |nimber| Ok(nimber == Nimber::ZERO))?;
    let moves = match wants.moves {
        Moves::One | Moves::All if !is_lost => {
            oracle.moves_to(&sum, Nimber::ZERO, wants.moves == Moves::All)?
        }
        _ => Vec::new(),
    };
    let mut picture = draw(position, &moves, wants);
    // Parts and regions are there to show a nim sum, and misere values do not add.
    if wants.picture && !is_misere {
        add_regions(oracle, position, &mut picture.boards, nimber.is_some())?;
    }
    Ok(Answer {
        outcome: if is_lost { Outcome::Loss } else { Outcome::Win },
        value: nimber.map(if is_misere { GameValue::Misere } else { GameValue::Nimber }),
        moves: moves.iter().map(|chosen| position.show_move(chosen)).collect(),
        are_best: false,
        picture,
    })
}

fn add_regions<E>(
    oracle: &mut dyn Nimbers<E>,
    position: &Position,
    boards: &mut [Board],
    has_values: bool,
) -> Result<(), E> {
    let games = position.games();
    let mut values = |parts: &[Term], is_wanted: bool| -> Result<Vec<_>, E> {
        let needed = if is_wanted { are_needed(&games, parts) } else { vec![false; parts.len()] };
        let value =
            |(part, is_needed)| if is_needed { oracle.value(&[position.key(part)]) } else { Ok(None) };
        parts.iter().zip(needed).map(value).collect()
    };
    let nimbers = values(&position.terms, has_values)?;
    for ((term, board), nimber) in position.terms.iter().zip(boards).zip(nimbers) {
        let rules = position.rules_of(term).text();
        let regions: Vec<_> = rules.regions(&term.1).into_iter().map(|region| (term.0, region)).collect();
        board.regions = regions
            .iter()
            .map(|(_, region)| rules.draw(region))
            .zip(values(&regions, nimber.is_some())?)
            .collect();
        board.nimber = nimber;
    }
    Ok(())
}

/// Large parts that cancel in pairs were never solved, and are not solved just to be shown.
fn are_needed(games: &[AnyGame], parts: &[Term]) -> Vec<bool> {
    const EASY: usize = 40;
    let game = |part: &Term| match &games[part.0 as usize] {
        AnyGame::Impartial(game) => game,
        AnyGame::Scored(_) => unreachable!("only impartial games have nimbers"),
    };
    let forms: Vec<_> = parts.iter().map(|part| (part.0, game(part).canonical(part.1.clone()))).collect();
    let is_spared = |(part, form): (&Term, &Term)| {
        game(part).moves(&part.1).nth(EASY).is_some()
            && game(part).known_value(&part.1).is_none()
            && forms.iter().filter(|&other| other == form).count() % 2 == 0
    };
    parts.iter().zip(&forms).map(|part| !is_spared(part)).collect()
}

/// A hurried engine's scores also tell how soon the game ends. Only their signs are reported.
fn explain_score(
    engine: &mut dyn Scores,
    position: &Position,
    wants: Wants,
    is_hurried: bool,
) -> Result<Answer, grundy::Error> {
    let (start, all) = (&position.terms[0].1, wants.moves == Moves::All);
    let score = (wants.value && !is_hurried).then(|| engine.score(start)).transpose()?;
    let outcome = score.map_or_else(|| engine.outcome(start), |score| Ok(Outcome::of(score)))?;
    let sign = Score::from(outcome == Outcome::Win) - Score::from(outcome == Outcome::Loss);
    let score = score.or(wants.value.then_some(sign));
    let moves = match (wants.moves, score) {
        (Moves::None, _) => Vec::new(),
        (Moves::One, None) if outcome == Outcome::Loss => Vec::new(),
        _ if is_hurried => timed_moves(engine, start, sign, all)?,
        (Moves::One, _) => engine.moves_that_get(start, score.unwrap_or(sign).into(), false)?,
        (Moves::All, _) => {
            let best = engine.score(start)?;
            engine.moves_that_get(start, best.into(), true)?
        }
    };
    let moves: Vec<_> = moves.into_iter().map(|chosen| (0, chosen)).collect();
    Ok(Answer {
        outcome,
        value: score.map(GameValue::Score),
        picture: draw(position, &moves, wants),
        moves: moves.iter().map(|chosen| position.show_move(chosen)).collect(),
        are_best: score.is_some() || all || outcome != Outcome::Win,
    })
}

/// The moves that keep the outcome, those with the best timing first.
fn timed_moves(
    engine: &mut dyn Scores,
    start: &Opaque,
    sign: Score,
    all: bool,
) -> Result<Vec<Opaque>, grundy::Error> {
    let best = if sign == 0 { 0 } else { engine.score(start)? };
    let mut moves = engine.moves_that_get(start, best.into(), all)?;
    if all {
        let mut others =
            engine.moves_that_get(start, if sign < 0 { Score::MIN } else { sign }.into(), true)?;
        others.retain(|chosen| !moves.contains(chosen));
        moves.extend(others);
    }
    Ok(moves)
}

fn draw(position: &Position, moves: &[(usize, Opaque)], wants: Wants) -> Picture {
    if !wants.picture {
        return Picture::default();
    }
    let (boards, games): (Vec<_>, _) =
        ((0..position.terms.len()).map(|place| position.board(place)).collect(), position.games());
    let drawn = |(place, (board, chosen)): (usize, &(usize, Opaque))| {
        let term = Some(&position.terms[*board]).filter(|_| !boards[*board].rows.is_empty())?;
        let [left] = &games[term.0 as usize].play(&term.1, chosen.clone())[..] else { return None };
        Some(DrawnMove { place, board: *board, rows: position.rules_of(term).text().draw(left) })
    };
    Picture { moves: moves.iter().enumerate().filter_map(drawn).take(MOST_DRAWN).collect(), boards }
}
