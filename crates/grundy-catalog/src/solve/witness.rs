//! Notices that a game's code has been edited since a checkpoint was written, whose results would then be false.
//!
//! It looks only at `moves`, `play` and the scores, so a change to a hook or to the order of moves keeps the file.

use std::collections::BTreeMap;

use grundy::{
    Control, ScoredGame, attempt,
    erased::{AnyGame, Opaque},
    file::{Checkpoint, Prepared, Resumable},
};
use serde::{Deserialize, Serialize};

use crate::{error::Error, position::Position, rules::Rules};

const MOST_WITNESSES: usize = 32;
/// How many options the games from one start list in all, and in one position.
const MOST_OPTIONS: usize = 1 << 13;

/// Starts from which searches have begun, and what play from them was like.
#[derive(Debug, Default)]
pub(super) struct Witnesses {
    all: Vec<Witness>,
    /// This many are known to agree with today's rules.
    heard: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Witness {
    /// The place of its rules in the setting.
    rules: u32,
    start: Vec<u8>,
    digest: u32,
}

impl Resumable for Witnesses {
    type Saved<'a> = Vec<Witness>;

    fn save(&self) -> Vec<Witness> {
        self.all.clone()
    }

    fn restore(&mut self, all: Vec<Witness>) -> bool {
        *self = Self { all, heard: 0 };
        true
    }
}

/// Whether the checkpoint's witnesses agree with this position's rules. If so, its terms join them.
pub(super) fn agree(
    witnesses: &Prepared<Witnesses>,
    checkpoint: &Checkpoint,
    position: &Position,
) -> Result<bool, Error> {
    let mut agrees = true;
    // Built-in rules never change, though the form of their positions may.
    if !position.setting.rules.iter().all(|rules| rules.text().is_built_in()) {
        witnesses.build("witnesses", &Control::default().with_checkpoint(checkpoint), |witnesses| {
            attempt(|| {
                agrees = witnesses.hear(position);
                Ok(None)
            })
        })?;
    }
    Ok(agrees)
}

impl Witnesses {
    fn hear(&mut self, position: &Position) -> bool {
        let agrees = |witness: &Witness| {
            let rules = position.setting.rules.get(witness.rules as usize)?;
            Some(digest(rules, &rules.text().decode(&mut &witness.start[..])?) == witness.digest)
        };
        if !self.all[self.heard..].iter().all(|witness| agrees(witness) == Some(true)) {
            return false;
        }
        for term @ (place, start) in &position.terms {
            let rules = position.rules_of(term);
            if self.all.len() < MOST_WITNESSES
                && !rules.text().is_built_in()
                && let Some(bytes) = stored(rules, start)
                && !self.all.iter().any(|old| (old.rules, &old.start) == (*place, &bytes))
            {
                self.all.push(Witness { rules: *place, start: bytes, digest: digest(rules, start) });
            }
        }
        self.heard = self.all.len();
        true
    }
}

fn stored(rules: &Rules, position: &Opaque) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    rules.text().encode(position, &mut bytes).map(|()| bytes)
}

/// A checksum of every option met in some games from `start`. The checksum so far picks each move. Files keep it, so
/// it must never be computed otherwise.
fn digest(rules: &Rules, start: &Opaque) -> u32 {
    let (game, mut digest) = (rules.game(), crc32fast::Hasher::new());
    let (mut position, mut listed) = (start.clone(), 0);
    while listed < MOST_OPTIONS {
        let option = |chosen: Opaque| {
            let (points, parts) = (game.points(&position, &chosen), game.play(&position, chosen));
            let bytes = parts.iter().filter_map(|part| stored(rules, part)).flatten();
            (points.to_le_bytes().into_iter().chain(bytes).collect::<Vec<_>>(), parts)
        };
        let options: BTreeMap<_, _> = game.moves(&position).take(MOST_OPTIONS).map(option).collect();
        listed += 1 + options.len();
        digest.update(&(options.len() as u32).to_le_bytes());
        options.keys().for_each(|option| digest.update(option));
        if let (AnyGame::Scored(game), true) = (&game, options.is_empty()) {
            digest.update(&game.final_score(&position).to_le_bytes());
        }
        let (pick, choices) = (digest.clone().finalize() as usize, options.len().max(1));
        let parts = options.into_values().nth(pick % choices).unwrap_or_default();
        position = parts.get(pick / choices % parts.len().max(1)).unwrap_or(start).clone();
    }
    digest.finalize()
}
