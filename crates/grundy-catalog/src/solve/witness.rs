//! Notices that a game's code has been edited since a checkpoint was written, whose results would then be false.
//!
//! Hooks with a law count too, since the edit may have mended one. The order of moves does not.

use std::{collections::BTreeMap, time::Duration};

use grundy::{
    Control, ImpartialGame, Score, ScoredGame, attempt,
    erased::{AnyGame, Opaque},
    file::{Checkpoint, Codec, Prepared, Resumable, Serde},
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
    /// This many are known to agree with today's rules, once a search has begun.
    heard: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Witness {
    /// The place of its rules in the setting.
    rules: u32,
    start: Vec<u8>,
    digest: u32,
    /// Closed forms may rest on what a search has prepared, so they count only before the first.
    has_closed_forms: bool,
}

impl Resumable for Witnesses {
    type Saved<'a> = Vec<Witness>;

    fn save(&self) -> Vec<Witness> {
        self.all.clone()
    }

    fn restore(&mut self, all: Vec<Witness>) -> bool {
        *self = Self { all, heard: None };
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
            let start = rules.text().decode(&mut &witness.start[..])?;
            let is_ready = !witness.has_closed_forms || prepare_at_once(rules, &start);
            Some(is_ready && digest(rules, &start, witness.has_closed_forms) == witness.digest)
        };
        if !self.all[self.heard.unwrap_or(0)..].iter().all(|witness| agrees(witness) == Some(true)) {
            return false;
        }
        for term @ (place, start) in &position.terms {
            let rules = position.rules_of(term);
            if self.all.len() < MOST_WITNESSES
                && !rules.text().is_built_in()
                && let Some(bytes) = stored(rules, start)
                && !self.all.iter().any(|old| (old.rules, &old.start) == (*place, &bytes))
            {
                let has_closed_forms = self.heard.is_none() && prepare_at_once(rules, start);
                let digest = digest(rules, start, has_closed_forms);
                self.all.push(Witness { rules: *place, start: bytes, digest, has_closed_forms });
            }
        }
        self.heard = Some(self.all.len());
        true
    }
}

fn stored(rules: &Rules, position: &Opaque) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    rules.text().encode(position, &mut bytes).map(|()| bytes)
}

/// Whether the game's closed forms can be asked from here on, with no long work first.
fn prepare_at_once(rules: &Rules, start: &Opaque) -> bool {
    let (game, control) = (rules.game(), Control::default().with_time_limit(Duration::ZERO));
    game.canonical_parts(start).iter().all(|part| match &game {
        AnyGame::Impartial(game) => game.prepare(part, &control).is_ok(),
        AnyGame::Scored(game) => game.prepare(part, &control).is_ok(),
    })
}

fn closed_forms(game: &AnyGame, key: &Opaque, bytes: &mut Vec<u8>) -> Option<()> {
    match game {
        AnyGame::Impartial(game) => {
            Serde.encode(&(game.known_value(key), game.known_misere_value(std::slice::from_ref(key))), bytes)
        }
        AnyGame::Scored(game) => Serde.encode(&game.bounds(key), bytes),
    }
}

/// A checksum of every option met in some games from `start`. The checksum so far picks each move. Files keep it, so
/// it must never be computed otherwise.
fn digest(rules: &Rules, start: &Opaque, has_closed_forms: bool) -> u32 {
    let (game, mut digest) = (rules.game(), crc32fast::Hasher::new());
    let (mut position, mut listed) = (start.clone(), 0);
    while listed < MOST_OPTIONS {
        let option = |chosen: Opaque| {
            let (points, parts) = (game.points(&position, &chosen), game.play(&position, chosen));
            let mut bytes = points.to_le_bytes().to_vec();
            for part in &parts {
                rules.text().encode(part, &mut bytes);
                for key in &game.canonical_parts(part) {
                    rules.text().encode(key, &mut bytes);
                    has_closed_forms.then(|| closed_forms(&game, key, &mut bytes));
                }
            }
            (bytes, parts)
        };
        let options: BTreeMap<_, _> = game.moves(&position).take(MOST_OPTIONS).map(option).collect();
        listed += 1 + options.len();
        digest.update(&(options.len() as u32).to_le_bytes());
        options.keys().for_each(|option| digest.update(option));
        if let AnyGame::Scored(game) = &game {
            let sensible = game.sensible_moves(&position).take(MOST_OPTIONS).count() as Score;
            digest.update(
                &if options.is_empty() { game.final_score(&position) } else { sensible }.to_le_bytes(),
            );
        }
        let (pick, choices) = (digest.clone().finalize() as usize, options.len().max(1));
        let parts = options.into_values().nth(pick % choices).unwrap_or_default();
        position = parts.get(pick / choices % parts.len().max(1)).unwrap_or(start).clone();
    }
    digest.finalize()
}
