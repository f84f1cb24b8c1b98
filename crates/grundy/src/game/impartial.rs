use super::{Hooks, MAX_MOVES, NormalPlay, Options, Value};
use crate::{control::Control, error::Error, nimber::Nimber};

/// A game in which both players have the same moves and the one who cannot move loses.
///
/// `self` holds the rules, so that positions stay small. Only [`moves`](Self::moves) and
/// [`play`](Self::play) are required. The rest are hooks that buy speed, each with a law that the
/// `grundy-testkit` crate checks. "The same game tree" ignores duplicate options.
///
/// Leave `Convention` as it is. It keeps [`Misere`](crate::Misere) games, whose values do not add, out of code
/// that is written for normal play.
pub trait ImpartialGame<Convention = NormalPlay>: Send + Sync {
    /// The state of play, or of one independent part of it.
    type Position: Value;
    /// One move.
    type Move: Value;

    /// Whether asking "is the value n?" beats computing every value. Turn it off for a game whose values are
    /// large and all needed, as Chomp's are. It affects speed alone.
    const PRUNES: bool = true;

    /// Every legal move.
    fn moves(&self, position: &Self::Position) -> impl Iterator<Item = Self::Move>;

    /// The independent parts that a legal move leaves: none, one or several.
    fn play(&self, position: &Self::Position, chosen: Self::Move)
    -> impl IntoIterator<Item = Self::Position>;

    /// Splits a position into independent parts.
    ///
    /// **Law:** the sum of the parts has the same game tree, so misere play may use it too.
    fn split(&self, position: Self::Position) -> impl IntoIterator<Item = Self::Position> {
        [position]
    }

    /// One representative of a position's symmetric images.
    ///
    /// **Law:** it has the same game tree, and is its own canonical form.
    fn canonical(&self, position: Self::Position) -> Self::Position {
        position
    }

    /// A closed form. **Law:** it is the position's nimber under normal play.
    fn known_value(&self, _position: &Self::Position) -> Option<Nimber> {
        None
    }

    /// Computes what [`known_value`](Self::known_value) needs in order to answer for this position and those
    /// that follow it, such as a [`Prepared`](crate::file::Prepared) table. The solver calls it before it begins.
    fn prepare(&self, _position: &Self::Position, _control: &Control) -> Result<(), Error> {
        Ok(())
    }

    /// A closed form for a whole sum. **Law:** it is the sum's misere value.
    fn known_misere_value(&self, _parts: &[Self::Position]) -> Option<Nimber> {
        None
    }

    /// The moves in `parts[place]` worth examining for one that wins the sum under misere play.
    ///
    /// **Law:** they are legal, and include each such move.
    fn misere_moves(&self, parts: &[Self::Position], place: usize) -> impl Iterator<Item = Self::Move> {
        self.moves(&parts[place])
    }

    /// A guess at how hard a position is to solve, such as its number of moves. Easy options are tried first.
    fn difficulty(&self, _position: &Self::Position) -> u32 {
        0
    }

    /// The moves worth examining for a winning one, for a game with too many to list.
    ///
    /// **Law:** they are legal, and include each move that leaves the nimber `value`.
    fn moves_toward(&self, position: &Self::Position, _value: Nimber) -> impl Iterator<Item = Self::Move> {
        self.moves(position)
    }

    /// Writes every option's split, canonical parts. Override it to handle many options at once.
    ///
    /// **Law:** it writes the same options as this default, in any order.
    fn expand(&self, position: &Self::Position, options: &mut Options<Self::Position>) {
        self.expand_plainly(position, Hooks::ALL, options);
    }

    // The rest are not hooks. They let a game behind `dyn` answer in one call what would otherwise take many.

    #[doc(hidden)]
    #[inline]
    fn prunes(&self) -> bool {
        Self::PRUNES
    }

    #[doc(hidden)]
    #[inline]
    fn has_moves(&self, position: &Self::Position) -> bool {
        self.moves(position).next().is_some()
    }

    /// The first of these places whose part has a known value, by its place among them.
    #[doc(hidden)]
    #[inline]
    fn first_known(&self, parts: &[Self::Position], places: &[u32]) -> Option<(usize, Nimber)> {
        first_known(parts, places, |part| self.known_value(part))
    }

    #[doc(hidden)]
    #[inline]
    fn expand_plainly(&self, position: &Self::Position, hooks: Hooks, options: &mut Options<Self::Position>) {
        self.moves(position).take(MAX_MOVES + 1).for_each(|chosen| {
            let option = options.open(1);
            for left in self.play(position, chosen) {
                for_each_part(self, left, hooks, |part| options.add_part(option, part));
            }
        });
    }
}

#[inline(always)]
pub(crate) fn first_known<P>(
    parts: &[P],
    places: &[u32],
    value: impl Fn(&P) -> Option<Nimber>,
) -> Option<(usize, Nimber)> {
    places.iter().enumerate().find_map(|(index, &place)| Some((index, value(&parts[place as usize])?)))
}

/// Visits a position's split, canonical parts.
#[inline]
pub(crate) fn for_each_part<C, G: ImpartialGame<C> + ?Sized>(
    game: &G,
    position: G::Position,
    hooks: Hooks,
    mut visit: impl FnMut(G::Position),
) {
    let mut visit = |part| visit(if hooks.symmetry { game.canonical(part) } else { part });
    if hooks.splitting { game.split(position).into_iter().for_each(visit) } else { visit(position) }
}
