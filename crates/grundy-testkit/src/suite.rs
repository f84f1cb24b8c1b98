use std::{fmt::Debug, marker::PhantomData, sync::Arc};

use grundy::{
    Algorithm, AlphaBeta, ImpartialGame, Notation, Score, ScoredGame, SpragueGrundy,
    erased::{AnyGame, Opaque},
    memo::Memo,
};

use crate::{
    backends::{AnyMemo, Backend},
    checks::Checks,
    failure::{Failure, Law, Summary},
    plain::{Answer, same_set, sorted},
};

/// What a [`Suite`] for an [`ImpartialGame`] is of.
pub type Impartial<G> = SpragueGrundy<G>;
/// What a [`Suite`] for a [`ScoredGame`] is of.
pub type Scored<G> = AlphaBeta<G>;

/// The tests for one game. Make it with [`suite!`](crate::suite!).
#[must_use = "a suite does nothing until `assert` or `run`"]
pub struct Suite<A>(pub(crate) Checks, PhantomData<A>);

impl<A: Algorithm<Game: 'static, Position: 'static>> Suite<A> {
    pub(crate) fn new(game: A::Game, erase: fn(Arc<A::Game>) -> AnyGame, starts: Vec<A::Position>) -> Self {
        let mut checks = Checks::new(game, erase);
        checks.starts = starts.into_iter().map(|start| (checks.rules.clone(), Opaque::new(start))).collect();
        Self(checks, PhantomData)
    }

    /// Plays other games. The default seed is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.0.seed = seed;
        self
    }

    /// Plays this many games. The default is 96.
    pub fn cases(mut self, cases: u32) -> Self {
        self.0.cases = cases;
        self
    }

    /// Also solves with a memo of your own.
    pub fn memo<M: Memo<A::Position, A::Fact> + 'static>(
        mut self,
        name: &str,
        make: impl Fn(&A::Game) -> M + 'static,
    ) -> Self {
        let key = |key: &Opaque| key.get::<A::Position>().clone();
        self.0.backends.push(Backend::Own(
            name.into(),
            Box::new(move |rules| Box::new(AnyMemo::new(make(&rules.typed()), key))),
        ));
        self
    }

    /// Runs the suite, and panics with the report if a law is broken.
    #[track_caller]
    pub fn assert(self) {
        if let Err(failure) = self.run() {
            panic!("{failure}");
        }
    }

    /// Runs the suite.
    pub fn run(self) -> Result<Summary, Box<Failure>> {
        self.0.run()
    }

    fn with_known(mut self, position: A::Position, value: Answer) -> Self {
        self.0.known.push((self.0.rules.clone(), Opaque::new(position), value));
        self
    }

    fn with_known_text(mut self, text: &str, value: Answer) -> Self
    where
        A::Game: Notation<A::Position, A::Move>,
    {
        let parsed = self.0.rules.typed::<A::Game>().parse(text);
        let (game, position) = parsed.unwrap_or_else(|error| panic!("{text} does not parse: {error}"));
        self.0.known.push((self.0.rules.like(game), Opaque::new(position), value));
        self
    }
}

impl<G: ImpartialGame + 'static> Suite<Impartial<G>> {
    /// Requires a position to have this nimber, known from elsewhere.
    pub fn known(self, position: G::Position, nimber: u64) -> Self {
        self.with_known(position, nimber.into())
    }

    /// Like [`known`](Self::known), for a position in the game's notation. It panics if that does not parse.
    pub fn known_text(self, text: &str, nimber: u64) -> Self
    where
        G: Notation<G::Position, G::Move>,
    {
        self.with_known_text(text, nimber.into())
    }

    /// Plays a naive model in step with the game. `view` turns a position into the model's state, and
    /// `options` lists what each move leaves of a state: none, one or several states.
    pub fn reference<S: Ord + Debug>(
        mut self,
        view: impl Fn(&G, &G::Position) -> S + 'static,
        options: impl Fn(&S) -> Vec<Vec<S>> + 'static,
    ) -> Self {
        self.0.add_law(move |rules, position| {
            let (game, position) = (&*rules.typed::<G>(), position.get::<G::Position>());
            let live = |parts: Vec<S>| sorted(parts.into_iter().filter(|part| !options(part).is_empty()));
            let seen = |chosen| {
                live(game.play(position, chosen).into_iter().map(|part| view(game, &part)).collect())
            };
            let lists = [
                game.moves(position).map(seen).collect(),
                options(&view(game, position)).into_iter().map(live).collect(),
            ];
            same_set(Law::Reference, ["the game", "the reference"], lists, |left| {
                format!("a move that leaves {left:?}")
            })
        });
        self
    }
}

impl<G: ScoredGame + 'static> Suite<Scored<G>> {
    /// Requires a position to have this score, known from elsewhere.
    pub fn known(self, position: G::Position, score: i64) -> Self {
        self.with_known(position, score.into())
    }

    /// Like [`known`](Self::known), for a position in the game's notation. It panics if that does not parse.
    pub fn known_text(self, text: &str, score: i64) -> Self
    where
        G: Notation<G::Position, G::Move>,
    {
        self.with_known_text(text, score.into())
    }

    /// Plays a naive model in step with the game. `view` turns a position into the model's state; `options`
    /// lists the state after each move, with the move's points; `final_score` scores a finished state for
    /// the player who would move next.
    pub fn reference<S: Ord + Debug>(
        mut self,
        view: impl Fn(&G, &G::Position) -> S + 'static,
        options: impl Fn(&S) -> Vec<(S, Score)> + 'static,
        final_score: impl Fn(&S) -> Score + 'static,
    ) -> Self {
        self.0.add_law(move |rules, position| {
            let (game, position) = (&*rules.typed::<G>(), position.get::<G::Position>());
            let state = view(game, position);
            let seen = |chosen: G::Move| {
                (view(game, &game.play(position, chosen.clone())), game.points(position, &chosen))
            };
            let lists = [game.moves(position).map(seen).collect::<Vec<_>>(), options(&state)];
            if lists.iter().all(Vec::is_empty) {
                return Law::Reference.expect(
                    "final_score",
                    Ok(game.final_score(position)),
                    final_score(&state),
                );
            }
            same_set(Law::Reference, ["the game", "the reference"], lists, |(state, points)| {
                format!("a move to {state:?} for {points} points")
            })
        });
        self
    }
}
