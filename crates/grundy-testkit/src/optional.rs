//! The laws of the traits that a game may do without.

use std::{cell::RefCell, collections::HashMap};

use grundy::{
    DenseIndex, Notation,
    memo::{BoundedMemo, DenseMemo, Packed},
};

use crate::{
    backends::Backend,
    failure::{Broken, Law},
    playout::Printer,
    subject::{Subject, same_set},
    suite::Suite,
};

const MAX_DENSE_BYTES: usize = 32 << 20;

impl<S: Subject> Suite<S> {
    pub(crate) fn with_notation(mut self) -> Self
    where
        S::Game: Notation<S::Position, S::Move>,
    {
        self.printer = Printer { position: S::Game::show, chosen: S::Game::show_move };
        if self.starts.is_empty() {
            let parse = |text: &String| {
                self.game
                    .parse(text)
                    .unwrap_or_else(|error| panic!("the sample {text} does not parse: {error}"))
            };
            self.starts = self.game.samples().iter().map(parse).collect();
        }
        self.with_law(|game, position| {
            let text = game.show(position);
            let unreadable =
                |text: &str, error| Broken(Law::Notation, format!("{text} does not parse: {error}"));
            let (rules, parsed) = game.parse(&text).map_err(|error| unreadable(&text, error))?;
            Law::Notation.expect("printing it after parsing it", Ok(&rules.show(&parsed)), &text)?;
            let options = |game: &S::Game, position| {
                let show = |chosen| {
                    S::play(game, position, chosen).iter().map(|part| game.show(part)).collect::<Vec<_>>()
                };
                S::moves(game, position).into_iter().map(show).collect()
            };
            let lists = [options(game, position), options(&rules, &parsed)];
            same_set(Law::Notation, ["the position", "its parsed text"], lists, |left: &Vec<_>| {
                format!("a move to {left:?}")
            })?;
            S::moves(game, position).into_iter().try_for_each(|chosen| {
                let text = game.show_move(position, &chosen);
                let parsed = game.parse_move(position, &text).map_err(|error| unreadable(&text, error))?;
                Law::Notation.expect(&format!("parsing the move {text}"), Ok(parsed), chosen)
            })
        })
    }

    pub(crate) fn with_dense_index(mut self) -> Self
    where
        S::Game: DenseIndex<S::Position> + Send + Sync,
    {
        self.backends.push(Backend::new("dense", false, |game: &S::Game| {
            DenseMemo::new(game.clone(), Some(MAX_DENSE_BYTES)).ok()
        }));
        // The rules stay at one address for a whole run, which tells them apart without asking for `Eq`.
        let owners = RefCell::new(HashMap::new());
        self.with_law(move |game, position| {
            let Some(slots) = game.slots() else { return Ok(()) };
            let options =
                S::moves(game, position).into_iter().flat_map(|chosen| S::play(game, position, chosen));
            options
                .chain([position.clone()])
                .flat_map(|option| [S::keys(game, &option), vec![option]].concat())
                .try_for_each(|key| {
                    let index = game.index(&key);
                    if index >= slots {
                        return Ok(());
                    }
                    let mut owners = owners.borrow_mut();
                    let owner =
                        owners.entry((std::ptr::from_ref(game), index)).or_insert_with(|| key.clone());
                    Law::DenseIndex.require(*owner == key, || {
                        format!("{key:?} and {owner:?} both have the index {index}")
                    })
                })
        })
    }

    pub(crate) fn with_packing(mut self) -> Self
    where
        S::Position: Packed,
    {
        self.backends.push(Backend::new("bounded", false, |_| BoundedMemo::new(Some(4 << 20)).ok()));
        self.backends.push(Backend::new("tiny bounded", true, |_| BoundedMemo::new(Some(512)).ok()));
        self.with_law(|game, position| {
            S::keys(game, position).iter().chain([position]).try_for_each(|key| {
                let mut words = vec![0; S::Position::WORDS];
                key.pack(&mut words);
                let used = words
                    .iter()
                    .rposition(|&word| word != 0)
                    .map_or(0, |last| 64 * last + words[last].ilog2() as usize + 1);
                Law::Packing.require(used <= S::Position::BITS, || {
                    format!("{key:?} takes {used} bits, more than BITS")
                })?;
                Law::Packing.expect("unpacking", Ok(&S::Position::unpack(&words)), key)
            })
        })
    }
}
