//! The checkers. Each reads the steps in order and looks at one position's moves for each.
//!
//! A step may lean only on later steps, so no argument is circular. It must also be about a position that an
//! earlier step leaned on, so the rules are only ever run on positions that play reaches.

use super::{
    certificate::{Certificate, Claim, ScoreClaim},
    index::StepIndex,
};
use crate::{
    control::Control,
    error::Error,
    game::{Hooks, MAX_MOVES, Options, ScoredGame, Solvable, Value, attempt, for_each_part},
    sorting,
};

/// Why a certificate proves nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    /// The steps do not give the certificate's own claim.
    #[error("the claim does not follow from the steps")]
    Unsupported,
    /// This step, counted from 1, does not follow from those after it.
    #[error("step {0} does not follow from the steps after it")]
    Unjustified(usize),
    /// No earlier step leads to this step's position.
    #[error("step {0} is about a position that the proof does not reach")]
    Stray(usize),
    /// The check was stopped by its [`Control`], or the game's code failed, so the certificate may yet be sound.
    #[error(transparent)]
    Unfinished(#[from] Error),
}

/// Finds the claims about a position, among the steps that have not been checked yet.
struct Ledger<'a, P, C> {
    steps: &'a [(P, C)],
    index: StepIndex,
    reached: Vec<bool>,
    unchecked: usize,
}

impl<'a, P: Value, C: Copy> Ledger<'a, P, C> {
    fn new(steps: &'a [(P, C)]) -> Self {
        let mut index = StepIndex::with_capacity(steps.len());
        index.update(steps);
        Self { steps, index, reached: vec![false; steps.len()], unchecked: 0 }
    }

    fn claims(&mut self, position: &P) -> impl Iterator<Item = C> {
        self.index.about(self.steps, position).take_while(|&step| step >= self.unchecked).map(|step| {
            self.reached[step] = true;
            self.steps[step].1
        })
    }

    fn check_each(
        &mut self,
        control: &Control,
        mut follows: impl FnMut(&mut Self, &P, C) -> bool,
    ) -> Result<(), Flaw> {
        self.steps.iter().zip(1..).try_for_each(|((position, claim), number)| {
            self.unchecked = number;
            control.check()?;
            if !self.reached[number - 1] {
                return Err(Flaw::Stray(number));
            }
            follows(self, position, *claim).then_some(()).ok_or(Flaw::Unjustified(number))
        })
    }
}

/// What the ledger says of a sum of canonical parts: its nimber, or else whether it is known not to be `other_than`.
#[inline(never)]
fn nimber_of_sum<P: Value>(
    ledger: &mut Ledger<P, Claim>,
    parts: &mut [P],
    other_than: u64,
) -> Result<u64, bool> {
    sorting::sort(parts);
    let (mut total, mut unknown) = (0, smallvec::SmallVec::<[_; 4]>::new());
    // Two equal parts cancel.
    for equal in parts.chunk_by(|a, b| a == b).filter(|equal| equal.len() % 2 == 1) {
        match ledger
            .claims(&equal[0])
            .fold(None, |exact, claim| if let Claim::Is(value) = claim { Some(value) } else { exact })
        {
            Some(value) => total ^= value,
            None => unknown.push(&equal[0]),
        }
    }
    match unknown[..] {
        [] => Ok(total),
        [part] => Err(ledger.claims(part).any(|claim| claim == Claim::IsNot(other_than ^ total))),
        _ => Err(false),
    }
}

/// Checks that a certificate proves its claim about the sum of these positions.
pub fn check_nimber<G: Solvable>(
    game: &G,
    sum: &[G::Position],
    certificate: &Certificate<G::Position, Claim>,
) -> Result<(), Flaw> {
    check_nimber_under(game, sum, certificate, &Control::default())
}

/// [`check_nimber`], until the control's time is up or it is interrupted.
pub fn check_nimber_under<G: Solvable>(
    game: &G,
    sum: &[G::Position],
    certificate: &Certificate<G::Position, Claim>,
    control: &Control,
) -> Result<(), Flaw> {
    attempt(|| check_nimber_steps(game, sum, certificate, control))
}

#[inline(never)]
fn check_nimber_steps<G: Solvable>(
    game: &G,
    sum: &[G::Position],
    certificate: &Certificate<G::Position, Claim>,
    control: &Control,
) -> Result<(), Flaw> {
    let (mut ledger, mut parts) = (Ledger::new(&certificate.steps), Vec::new());
    for position in G::addends(sum).into_owned() {
        for_each_part(game, position, Hooks::ALL, |part| parts.push(part));
    }
    let holds = match certificate.claim {
        Claim::Is(n) => nimber_of_sum(&mut ledger, &mut parts, n) == Ok(n),
        Claim::IsNot(n) => {
            nimber_of_sum(&mut ledger, &mut parts, n).map_or_else(|is_not| is_not, |value| value != n)
        }
    };
    holds.then_some(()).ok_or(Flaw::Unsupported)?;

    let mut listed = Options::default();
    ledger.check_each(control, |ledger, position, claim| {
        let (Claim::Is(n) | Claim::IsNot(n)) = claim;
        // This is `moves`, `play`, `split` and `canonical` alone, and it lists the options' parts in order.
        listed.clear();
        game.expand_plainly(position, Hooks::ALL, &mut listed);
        let mut end = 0;
        let mut option = |number| {
            let start = end;
            end += listed.owners[start..].iter().take_while(|&&owner| owner == number).count();
            nimber_of_sum(ledger, &mut listed.parts[start..end], n)
        };
        let options: Vec<_> = (0..listed.count as u32).map(&mut option).collect();
        if options.is_empty() {
            // Zero, except that misere play gives a finished game the value 1.
            return matches!(claim, Claim::Is(_)) == (n == G::FINISHED.0);
        }
        match claim {
            // A nimber differs from each option's.
            Claim::IsNot(_) => options.contains(&Ok(n)),
            // It is n when no option has the value n and the options have each smaller value.
            Claim::Is(_) => {
                let mut smaller: Vec<_> =
                    options.iter().flatten().copied().filter(|&value| value < n).collect();
                smaller.sort_unstable();
                smaller.dedup();
                let none_is_n =
                    options.iter().all(|option| option.map_or_else(|is_not| is_not, |value| value != n));
                options.len() <= MAX_MOVES && none_is_n && smaller.len() as u64 == n
            }
        }
    })
}

/// The least and the most that the ledger allows a position's score to be.
#[inline(never)]
fn score_range<G: ScoredGame>(
    game: &G,
    ledger: &mut Ledger<G::Position, ScoreClaim>,
    position: G::Position,
) -> (i128, i128) {
    const OPEN: i128 = 1 << 100;
    let position = game.canonical(position);
    if !game.has_moves(&position) {
        return (game.final_score(&position).into(), game.final_score(&position).into());
    }
    ledger.claims(&position).fold((-OPEN, OPEN), |(least, most), claim| {
        (
            claim.at_least.map_or(least, |score| least.max(score.into())),
            claim.at_most.map_or(most, |score| most.min(score.into())),
        )
    })
}

fn implies((least, most): (i128, i128), claim: ScoreClaim) -> bool {
    claim.at_least.is_none_or(|score| least >= score.into())
        && claim.at_most.is_none_or(|score| most <= score.into())
}

/// Checks that a certificate proves its claim about this position.
pub fn check_score<G: ScoredGame>(
    game: &G,
    position: &G::Position,
    certificate: &Certificate<G::Position, ScoreClaim>,
) -> Result<(), Flaw> {
    check_score_under(game, position, certificate, &Control::default())
}

/// [`check_score`], until the control's time is up or it is interrupted.
pub fn check_score_under<G: ScoredGame>(
    game: &G,
    position: &G::Position,
    certificate: &Certificate<G::Position, ScoreClaim>,
    control: &Control,
) -> Result<(), Flaw> {
    attempt(|| check_score_steps(game, position, certificate, control))
}

#[inline(never)]
fn check_score_steps<G: ScoredGame>(
    game: &G,
    position: &G::Position,
    certificate: &Certificate<G::Position, ScoreClaim>,
    control: &Control,
) -> Result<(), Flaw> {
    let mut ledger = Ledger::new(&certificate.steps);
    implies(score_range(game, &mut ledger, position.clone()), certificate.claim)
        .then_some(())
        .ok_or(Flaw::Unsupported)?;

    ledger.check_each(control, |ledger, position, claim| {
        // A score is the best, over the moves, of the move's points less the opponent's score after it.
        let gains = game.moves(position).map(|chosen| {
            let points = i128::from(game.points(position, &chosen));
            let (least, most) = score_range(game, ledger, game.play(position, chosen));
            (points - most, points - least)
        });
        gains
            .reduce(|best, gain| (best.0.max(gain.0), best.1.max(gain.1)))
            .is_some_and(|best| implies(best, claim))
    })
}
