//! The laws of the traits that a game may do without. `G` is the game's type, `P` its position's and `M` its move's.

use std::{any::Any, cell::RefCell};

use ahash::AHashMap;
use grundy::{
    DenseIndex, Notation, ParseError, Value,
    erased::{AnyIndex, Boxed, Opaque},
    memo::Packed,
};

use crate::{
    backends::{Backend, Words},
    checks::{Checks, Rules},
    failure::{Broken, Law},
    plain::same_set,
    playout::Printer,
};

type Parse = fn(&Rules, &str) -> Result<(Rules, Opaque), ParseError>;
type ParseMove = fn(&Rules, &Opaque, &str) -> Result<Opaque, ParseError>;

impl Checks {
    /// Checks the game's [`Notation`], and reports in it. With no start so far, play begins at its samples.
    pub fn notation<G: Notation<P, M> + Any + Send + Sync, P: Value + 'static, M: Value + 'static>(
        &mut self,
    ) {
        self.printer = Printer {
            position: |rules, position| rules.typed::<G>().show(position.get()),
            chosen: |rules, position, chosen| rules.typed::<G>().show_move(position.get(), chosen.get()),
        };
        self.add_notation(
            &self.rules.typed::<G>().samples(),
            |rules, text| {
                rules
                    .typed::<G>()
                    .parse(text)
                    .map(|(game, position)| (rules.like(game), Opaque::new(position)))
            },
            |rules, position, text| rules.typed::<G>().parse_move(position.get(), text).map(Opaque::new),
        );
    }

    fn add_notation(&mut self, samples: &[String], parse: Parse, parse_move: ParseMove) {
        if self.starts.is_empty() {
            let start = |text: &String| {
                parse(&self.rules, text)
                    .unwrap_or_else(|error| panic!("the sample {text} does not parse: {error}"))
            };
            self.starts = samples.iter().map(start).collect();
        }
        let Printer { position: show, chosen: show_move } = self.printer;
        self.add_law(move |rules, position| {
            let text = show(rules, position);
            let unreadable =
                |text: &str, error| Broken(Law::Notation, format!("{text} does not parse: {error}"));
            let (again, parsed) = parse(rules, &text).map_err(|error| unreadable(&text, error))?;
            Law::Notation.expect("printing it after parsing it", Ok(&show(&again, &parsed)), &text)?;
            let options = |rules: &Rules, position| {
                let left =
                    |chosen| rules.game.play(position, chosen).iter().map(|part| show(rules, part)).collect();
                rules.game.moves(position).map(left).collect()
            };
            let lists = [options(rules, position), options(&again, &parsed)];
            same_set(Law::Notation, ["the position", "its parsed text"], lists, |left: &Vec<String>| {
                format!("a move to {left:?}")
            })?;
            rules.game.moves(position).try_for_each(|chosen| {
                let text = show_move(rules, position, &chosen);
                let parsed = parse_move(rules, position, &text).map_err(|error| unreadable(&text, error))?;
                Law::Notation.expect(&format!("parsing the move {text}"), Ok(parsed), chosen)
            })
        });
    }

    /// Checks the game's [`DenseIndex`], and solves on a dense memo too.
    pub fn dense_index<G: DenseIndex<P> + Any + Send + Sync, P: Value + 'static>(&mut self) {
        self.add_index(|rules| AnyIndex::new::<Boxed, P>(rules.typed::<G>()));
    }

    fn add_index(&mut self, index: fn(&Rules) -> AnyIndex<Opaque>) {
        self.backends.push(Backend::Dense(index));
        // The rules stay at one address for a whole run, which tells them apart without asking for `Eq`.
        let owners = RefCell::new(AHashMap::new());
        self.add_law(move |rules, position| {
            let (game, index) = (&rules.game, index(rules));
            let Some(slots) = index.slots() else { return Ok(()) };
            let options =
                game.moves(position).flat_map(|chosen| game.play(position, chosen)).chain([position.clone()]);
            options.flat_map(|option| [game.canonical_parts(&option), vec![option]].concat()).try_for_each(
                |key| {
                    let (slot, mut owners) = (index.index(&key), owners.borrow_mut());
                    if slot >= slots {
                        return Ok(());
                    }
                    let owner =
                        owners.entry((std::ptr::from_ref(rules), slot)).or_insert_with(|| key.clone());
                    Law::DenseIndex.require(*owner == key, || {
                        format!("{key:?} and {owner:?} both have the index {slot}")
                    })
                },
            )
        });
    }

    /// Checks that positions are [`Packed`] rightly, and solves on bounded memos too.
    pub fn packing<P: Packed + Value + 'static>(&mut self) {
        let pack = |key: &Opaque| {
            const { assert!(8 * P::WORDS <= size_of::<Words>(), "a key in a bounded memo takes at most 16 words") };
            let mut words = Words::default();
            key.get::<P>().pack(&mut words[..P::WORDS]);
            words
        };
        self.add_packing(P::BITS, pack, |words| Opaque::new(P::unpack(&words[..P::WORDS])));
    }

    fn add_packing(&mut self, bits: usize, pack: fn(&Opaque) -> Words, unpack: fn(&Words) -> Opaque) {
        self.backends.extend([false, true].map(|is_tiny| Backend::Bounded { is_tiny, pack }));
        self.add_law(move |rules, position| {
            rules.game.canonical_parts(position).iter().chain([position]).try_for_each(|key| {
                let words = pack(key);
                let last = words.iter().rposition(|&word| word != 0);
                let used = last.map_or(0, |last| 64 * last + words[last].ilog2() as usize + 1);
                Law::Packing
                    .require(used <= bits, || format!("{key:?} takes {used} bits, more than BITS"))?;
                Law::Packing.expect("unpacking", Ok(&unpack(&words)), key)
            })
        });
    }
}
