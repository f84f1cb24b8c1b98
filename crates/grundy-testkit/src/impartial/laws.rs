use std::fmt::Debug;

use ahash::AHashMap;
use grundy::{
    Control, Error, ImpartialGame, Misere, Negamax, Nimber, Options, Outcome, Solver, Sum, Turns,
    erased::{AnyGame, AnyImpartial, Opaque},
};

use super::trees::{FINISHED, Tree, Trees};
use crate::{
    backends::{Backend, hash},
    checks::Rules,
    failure::{Broken, Check, Law},
    plain::{Answer, PLAIN_BUDGET, Plain, Show, Stop, same_set, sorted},
};

type MoveInSum = (usize, Opaque);

pub(crate) struct PlainImpartial {
    game: AnyImpartial,
    trees: Trees,
    /// Each position's tree and its size; `None` while it is being solved.
    solved: AHashMap<Opaque, Option<(Tree, u64)>>,
}

impl PlainImpartial {
    pub(crate) fn new(game: AnyImpartial) -> Self {
        Self { game, trees: Trees::new(), solved: AHashMap::new() }
    }

    /// Uses `moves` and `play`, and no hook.
    fn explore(&mut self, position: &Opaque, depth: usize) -> Result<(Tree, u64), Stop> {
        if let Some(&known) = self.solved.get(position) {
            return known.ok_or_else(Stop::cycle);
        }
        self.trees.spend(depth)?;
        self.solved.insert(position.clone(), None);
        let explored = self.explore_options(position, depth);
        match explored {
            Ok(found) => self.solved.insert(position.clone(), Some(found)),
            Err(_) => self.solved.remove(position),
        };
        explored
    }

    fn explore_options(&mut self, position: &Opaque, depth: usize) -> Result<(Tree, u64), Stop> {
        let (mut options, mut size) = (Vec::new(), 1u64);
        for chosen in self.game.moves(position).collect::<Vec<_>>() {
            let mut option = FINISHED;
            for part in self.game.play(position, chosen).into_iter().collect::<Vec<_>>() {
                let (tree, part_size) = self.explore(&part, depth + 1)?;
                (option, size) = (self.trees.add(option, tree, depth)?, size.saturating_add(part_size));
            }
            options.push(option);
        }
        Ok((self.trees.with_options(options), size))
    }

    fn tree(&mut self, sum: &[Opaque]) -> Result<Tree, Stop> {
        self.trees.budget = PLAIN_BUDGET;
        sum.iter().try_fold(FINISHED, |total, part| {
            let (tree, _) = self.explore(part, 0)?;
            self.trees.add(total, tree, 0)
        })
    }

    /// Each move of a sum, with the tree that it leaves.
    fn options(&mut self, sum: &[Opaque]) -> Result<Vec<(MoveInSum, Tree)>, Stop> {
        let sum: Sum<_> = sum.iter().cloned().collect();
        let moves: Vec<_> = sum.moves(&self.game).collect();
        moves
            .into_iter()
            .map(|chosen| Ok((chosen.clone(), self.tree(&sum.after(&self.game, chosen))?)))
            .collect()
    }

    fn require_same_tree(
        &mut self,
        law: Law,
        whole: &Opaque,
        parts: &[Opaque],
        show: Show,
    ) -> Result<(), Stop> {
        let (before, after) = (self.tree(std::slice::from_ref(whole))?, self.tree(parts)?);
        Ok(law.require(before == after, || {
            let (parts, before, after) = (
                parts.iter().map(show).collect::<Vec<_>>(),
                self.trees.describe(before),
                self.trees.describe(after),
            );
            format!(
                "{} ({before}) becomes [{}] ({after}), a different game tree",
                show(whole),
                parts.join(" + ")
            )
        })?)
    }

    fn check_closed_forms(&mut self, position: &Opaque, show: Show) -> Result<(), Stop> {
        let sum = std::slice::from_ref(position);
        let tree = self.tree(sum)?;
        self.game
            .prepare(position, &Control::default())
            .map_err(|error| Broken(Law::KnownValue, error.to_string()))?;
        if let Some(Nimber(value)) = self.game.known_value(position) {
            Law::KnownValue.expect(
                &format!("known_value of {}", show(position)),
                Ok(value),
                self.trees.nimber(tree),
            )?;
        }
        let options = self.options(sum)?;
        for value in (0..=self.trees.nimber(tree) + 2).map(Nimber) {
            let needed = |tree| self.trees.nimber(tree) == value.0;
            require_shortlist(
                "moves_toward",
                self.game.moves_toward(position, value).map(|chosen| (0, chosen)).collect(),
                &options,
                needed,
            )?;
        }
        self.check_misere_forms(sum)
    }

    fn check_misere_forms(&mut self, sum: &[Opaque]) -> Result<(), Stop> {
        let (tree, options) = (self.tree(sum)?, self.options(sum)?);
        if let Some(Nimber(value)) = self.game.known_misere_value(sum) {
            Law::KnownValue.expect(
                &format!("known_misere_value of {sum:?}"),
                Ok(value),
                self.trees.misere_value(tree),
            )?;
        }
        let listed = (0..sum.len())
            .flat_map(|place| self.game.misere_moves(sum, place).map(move |chosen| (place, chosen)));
        Ok(require_shortlist("misere_moves", listed.collect(), &options, |tree| {
            self.trees.misere_value(tree) == 0
        })?)
    }
}

fn require_shortlist<M: Debug + Eq>(
    hook: &str,
    listed: Vec<M>,
    options: &[(M, Tree)],
    needed: impl Fn(Tree) -> bool,
) -> Check {
    let illegal = listed.iter().find(|&chosen| options.iter().all(|(legal, _)| legal != chosen));
    Law::CandidateMoves
        .require(illegal.is_none(), || format!("{hook} lists {illegal:?}, which is not legal"))?;
    let missed = options
        .iter()
        .find(|(chosen, tree)| needed(*tree) && !listed.contains(chosen))
        .map(|(chosen, _)| chosen);
    Law::CandidateMoves.require(missed.is_none(), || format!("{hook} leaves out {missed:?}"))
}

impl Plain for PlainImpartial {
    fn solve(&mut self, position: &Opaque) -> Result<(Answer, u64), Stop> {
        self.trees.budget = PLAIN_BUDGET;
        self.explore(position, 0).map(|(tree, size)| (self.trees.nimber(tree).into(), size))
    }

    fn search(&self, backend: &Backend, rules: &Rules, position: &Opaque) -> Option<Result<Answer, Error>> {
        Some(
            Solver::with_memo(self.game.clone(), backend.make(rules)?)
                .nimber(position)
                .map(|value| value.0.into()),
        )
    }

    fn check_moves(&self, position: &Opaque, show: Show) -> Check {
        let (game, mut options) = (AnyGame::Impartial(self.game.clone()), Options::default());
        self.game.expand(position, &mut options);
        let parts =
            |chosen| sorted(game.play(position, chosen).iter().flat_map(|left| game.canonical_parts(left)));
        let lists = [
            options.into_lists().into_iter().map(sorted).collect(),
            game.moves(position).map(parts).collect(),
        ];
        let show_option = |parts: &Vec<_>| {
            format!("the option [{}]", parts.iter().map(show).collect::<Vec<_>>().join(" + "))
        };
        same_set(Law::Expand, ["expand", "the default"], lists, show_option)
    }

    fn check_hooks(&mut self, position: &Opaque, show: Show) -> Result<(), Stop> {
        let parts: Vec<_> = self.game.split(position.clone()).into_iter().collect();
        self.require_same_tree(Law::Split, position, &parts, show)?;
        for part in parts.iter().chain([position]) {
            let canonical = self.game.canonical(part.clone());
            self.require_same_tree(Law::Canonical, part, std::slice::from_ref(&canonical), show)?;
            let again = self.game.canonical(canonical.clone());
            Law::Canonical.require(again == canonical, || {
                format!("{} becomes {} in its turn", show(&canonical), show(&again))
            })?;
            self.check_closed_forms(part, show)?;
            self.check_closed_forms(&canonical, show)?;
        }
        Ok(())
    }

    fn check_engines(&mut self, position: &Opaque, other: &Opaque) -> Result<(), Stop> {
        for sum in [vec![position.clone()], vec![position.clone(), other.clone()]] {
            let (tree, options) = (self.tree(&sum)?, self.options(&sum)?);
            let (nimber, misere_value) = (self.trees.nimber(tree), self.trees.misere_value(tree));
            let mut solver = Solver::with_memo(self.game.clone(), hash());
            let outcome = |value| if value == 0 { Outcome::Loss } else { Outcome::Win };
            Law::Engines.expect("the solver", solver.outcome(&sum), outcome(nimber))?;
            let winning = sorted(
                options
                    .iter()
                    .filter(|&&(_, tree)| self.trees.nimber(tree) == 0)
                    .map(|(chosen, _)| chosen.clone()),
            );
            let wins = solver.winning_move(&sum).map(|found| found.map(|chosen| winning.contains(&chosen)));
            Law::WinningMoves.expect(
                "winning_move's being among the winning moves",
                wins,
                (nimber != 0).then_some(true),
            )?;
            Law::WinningMoves.expect("winning_moves", solver.winning_moves(&sum).map(sorted), winning)?;
            Law::Sums.expect(
                &format!("the solver on {sum:?}"),
                solver.nimber_of_sum(&sum),
                Nimber(nimber),
            )?;

            self.check_misere_forms(&sum)?;
            let whole: Sum<_> = sum.into_iter().collect();
            Law::Engines.expect(
                "the misere solver",
                Solver::new(Misere(self.game.clone())).nimber(&whole),
                Nimber(misere_value),
            )?;
            for (turns, value) in
                [(Turns::normal(self.game.clone()), nimber), (Turns::misere(self.game.clone()), misere_value)]
            {
                Law::Engines.expect("negamax", Negamax::new(turns).outcome(&whole), outcome(value))?;
            }
        }
        Ok(())
    }
}
