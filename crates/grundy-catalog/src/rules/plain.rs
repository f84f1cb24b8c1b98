use std::{
    any::Any,
    fmt::{self, Display},
    hash::Hasher,
    str::FromStr,
    sync::Arc,
};

use grundy::{
    MAX_MOVES, ParseError, Value,
    erased::{AnyGame, Opaque},
    file::{Codec, Serde},
    text::{Layout, unpadded},
};

use super::{DynRules, Rules};
use crate::search::Searchable;

/// A game whose positions have `FromStr` and `Display`, and nothing more.
#[derive(Clone)]
pub(super) struct Plain {
    name: String,
    searchable: Arc<dyn Searchable>,
    game: AnyGame,
    parse: fn(&str) -> Result<Opaque, String>,
    show: fn(&Opaque) -> String,
}

impl Plain {
    pub(super) fn rules<P: Value + FromStr<Err: Display> + Display + 'static>(
        searchable: Arc<dyn Searchable>,
    ) -> Rules {
        Rules(Arc::new(Self {
            name: String::new(),
            game: searchable.game(),
            searchable,
            parse: |text| text.parse::<P>().map(Opaque::new).map_err(|cause| cause.to_string()),
            show: |position| position.get::<P>().to_string(),
        }))
    }

    pub(super) fn named(&self, name: &str) -> Self {
        Self { name: name.into(), ..self.clone() }
    }
}

/// What is left of a move when the spaces, brackets and quotes that `Debug` adds are left out, as people do.
fn words(text: &str) -> Vec<&str> {
    text.split(|mark: char| mark.is_whitespace() || ",()[]{}\"'".contains(mark))
        .flat_map(|word| word.split_terminator(':'))
        .filter(|word| !word.is_empty())
        .collect()
}

impl DynRules for Plain {
    fn parse(self: Arc<Self>, text: &str) -> Result<(Rules, Opaque), ParseError> {
        let refused = |cause| ParseError::expected(&format!("a position of {}: {cause}", self.name), text);
        let position = (self.parse)(text)
            .or_else(|cause| (self.parse)(unpadded(text)).map_err(|_| cause))
            .map_err(refused)?;
        Ok((Rules(self), position))
    }

    /// The game's own positions may hold a `+`.
    fn terms<'a>(&self, text: &'a str) -> Result<Vec<&'a str>, ParseError> {
        let terms = self.layout().terms(text);
        let is_as_printed = || (self.parse)(text).is_ok_and(|whole| (self.show)(&whole).contains('+'));
        if text.is_empty() || (text.contains('+') && is_as_printed()) { Ok(vec![text]) } else { terms }
    }

    fn show(&self, position: &Opaque) -> String {
        (self.show)(position)
    }

    /// The closest likeness counts, if only one move has it.
    fn parse_move(&self, position: &Opaque, text: &str) -> Result<Opaque, ParseError> {
        let likenesses: [&dyn Fn(&str) -> bool; 4] = [
            &|shown| shown == text.trim(),
            &|shown| words(shown) == words(text),
            &|shown| words(&shown.to_lowercase()) == words(&text.to_lowercase()),
            &|shown| {
                let values: Vec<_> = shown.split(' ').filter(|word| !word.ends_with(':')).collect();
                words(&values.join(" ").to_lowercase()) == words(&text.to_lowercase())
            },
        ];
        for is_like in likenesses {
            let mut alike =
                self.game.moves(position).take(MAX_MOVES).filter(|chosen| is_like(&format!("{chosen:?}")));
            if let Some(first) = alike.next() {
                return match alike.find(|other| *other != first) {
                    Some(other) => {
                        Err(ParseError::ambiguous(text, &format!("{first:?}"), &format!("{other:?}")))
                    }
                    None => Ok(first),
                };
            }
        }
        Err(ParseError::expected(&format!("among the moves of {}", self.show(position)), text))
    }

    fn show_move(&self, _: &Opaque, chosen: &Opaque) -> String {
        format!("{chosen:?}")
    }

    fn layout(&self) -> Layout {
        Layout::Line
    }

    fn reading(&self, _: &str) -> Option<String> {
        None
    }

    fn samples(&self) -> Vec<String> {
        Vec::new()
    }

    fn draw(&self, _: &Opaque) -> Vec<String> {
        Vec::new()
    }

    fn regions(&self, _: &Opaque) -> Vec<Opaque> {
        Vec::new()
    }

    fn moves_are_columns(&self) -> bool {
        false
    }

    fn is_built_in(&self) -> bool {
        false
    }

    /// The game has no `Eq`, so only the very same one is known to have the same rules.
    fn equals(&self, other: &dyn DynRules) -> bool {
        (other as &dyn Any).downcast_ref::<Self>().is_some_and(|other| std::ptr::eq(self, other))
    }

    fn feed(&self, state: &mut dyn Hasher) {
        state.write(self.name.as_bytes());
    }

    fn searchable(&self) -> Arc<dyn Searchable> {
        self.searchable.clone()
    }

    fn hurried(&self) -> Option<Arc<dyn Searchable>> {
        None
    }
}

impl Codec<Opaque> for Plain {
    /// A text that reads as another position would make a true fact false, so it is never stored.
    fn encode(&self, position: &Opaque, bytes: &mut Vec<u8>) -> Option<()> {
        Serde.encode(
            &Some(self.show(position)).filter(|text| (self.parse)(text).as_ref() == Ok(position))?,
            bytes,
        )
    }

    fn decode(&self, bytes: &mut &[u8]) -> Option<Opaque> {
        (self.parse)(&Codec::<String>::decode(&Serde, bytes)?).ok()
    }
}

impl Display for Plain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}
