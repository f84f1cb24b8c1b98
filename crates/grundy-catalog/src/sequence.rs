use std::sync::OnceLock;

use grundy::{Control, Knowledge, Nimber, file::Prepared, heap::Sequence, memo::Fact};
use serde::{Serialize, Serializer, ser::SerializeStruct};

use crate::{error::Error, game::Game, solve::Settings};

/// With no last heap asked for, this many values are listed.
const LISTED: u64 = 100;
const MAX_LISTED: u64 = 1_000_000_000;
const VALUES_PER_CHECK: u64 = 1 << 16;

/// A heap game's nimbers, as far as they were found.
pub struct Listing {
    /// The game's name.
    pub game: String,
    /// The nimbers, and their period if one is proved.
    pub sequence: Sequence,
    /// The last heap that was asked for, or else the last that was reached.
    pub computed_to: u64,
    /// The last heap in [`values`](Self::values).
    pub listed_to: u64,
    /// The largest value up to `computed_to`.
    pub max_value: Nimber,
    control: Control,
    stop: OnceLock<grundy::Error>,
}

impl Game {
    /// Computes a heap game's nimbers up to the heap `last`, or with none until they prove a period. If a limit stops
    /// it, the listing has those so far, and says [why](Listing::finish).
    pub fn sequence(&self, last: Option<u64>, settings: &Settings) -> Result<Listing, Error> {
        let rules = self.readers().and_then(|readers| readers.heap.as_ref()).ok_or_else(|| {
            let cause = match self.name().eq_ignore_ascii_case("nim") {
                true => "a Nim heap is its own value".into(),
                false => format!("{} is not a take-and-break game", self.name()),
            };
            Error::NotApplicable(format!(
                "{cause}; sequence is for the built-in kayles, grundys-game, octal:CODE and subtraction:SET"
            ))
        })?;
        if last > Some(MAX_LISTED) {
            let cause = format!(
                "--to lists every value, and has a limit of {MAX_LISTED}; solve gives the value of one heap"
            );
            return Err(Error::NotApplicable(cause));
        }
        let mut control = settings.control.clone();
        if let Some(file) = &settings.checkpoint {
            // The same file serves a solver, whose results are kept too.
            control = control.with_checkpoint(file.open(&rules.to_string(), Knowledge::NAME)?);
        }
        let prepared = Prepared::new(Sequence::new(rules.clone()));
        let reached = prepared.build(rules, &control, |sequence| match last {
            Some(last) => sequence.step_to(last),
            None => sequence.step_to_period(),
        });
        let mut sequence = prepared.read().clone();
        sequence.seek_period();
        let computed_to = last.filter(|_| reached.is_ok()).unwrap_or(sequence.computed_to());
        // A checkpoint may hold more than was asked for.
        let values = sequence.computed().iter().take(computed_to as usize + 1);
        Ok(Listing {
            game: self.name().into(),
            max_value: Nimber(values.copied().max().unwrap_or(0).into()),
            listed_to: computed_to.min(last.unwrap_or(LISTED - 1)),
            stop: reached.err().map_or_else(OnceLock::new, OnceLock::from),
            sequence,
            computed_to,
            control,
        })
    }
}

impl Listing {
    /// The nimbers from the empty heap on. A period gives any number of them, so the time limit may cut them short,
    /// but never before the end of those that were computed.
    pub fn values(&self) -> impl Iterator<Item = Nimber> {
        let goes_on = |&heap: &u64| {
            heap % VALUES_PER_CHECK != 0 || self.control.check().map_err(|error| self.stop.set(error)).is_ok()
        };
        let computed = self.sequence.computed();
        let repeated = (computed.len() as u64..=self.listed_to).take_while(goes_on);
        let listed = computed.iter().take(self.listed_to as usize + 1).map(|&value| Nimber(value.into()));
        listed.chain(repeated.map_while(|heap| self.sequence.get(heap)))
    }

    /// Fails if the computing or the listing was cut short.
    pub fn finish(self) -> Result<(), Error> {
        self.stop.into_inner().map_or(Ok(()), |error| Err(error.into()))
    }
}

impl Serialize for Listing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        /// They are written as they are read.
        struct Values<'a>(&'a Listing);
        impl Serialize for Values<'_> {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq(self.0.values())
            }
        }
        let (mut fields, period) = (serializer.serialize_struct("Listing", 6)?, self.sequence.period());
        fields.serialize_field("game", &self.game)?;
        fields.serialize_field("period", &period.map(|period| period.length))?;
        fields.serialize_field("preperiod", &period.map(|period| period.start))?;
        fields.serialize_field("max_value", &self.max_value)?;
        fields.serialize_field("computed_to", &self.computed_to)?;
        fields.serialize_field("values", &Values(self))?;
        fields.end()
    }
}
