use grundy::{
    Control, Misere,
    erased::AnyGame,
    file::{FileError, StoredFile},
    proof::{Certificate, Flaw, check_nimber_under, check_score_under},
};

use super::Claim;
use crate::{
    position::{Play, Position},
    search::{One, Summary, Whole},
};

/// Reads a certificate about this position, and checks it.
pub(super) fn steps(
    position: &Position,
    file: &StoredFile,
    control: &Control,
) -> Result<(Summary, Result<(), Flaw>), FileError> {
    let (setting, keys) = (position.setting.clone(), position.keys());
    let rules = setting.to_string();
    Ok(match setting.searchable().game() {
        AnyGame::Impartial(game) if setting.play == Play::Misere => {
            let proof = Certificate::load_with(file, &rules, &Whole(setting))?;
            let verdict = check_nimber_under(&Misere(game), &[keys.into_iter().collect()], &proof, control);
            ((Claim::Misere(proof.claim), proof.steps.len()), verdict)
        }
        AnyGame::Impartial(game) => {
            let proof = Certificate::load_with(file, &rules, &One(setting))?;
            (
                (Claim::Nimber(proof.claim), proof.steps.len()),
                check_nimber_under(&game, &keys, &proof, control),
            )
        }
        AnyGame::Scored(game) => {
            let proof = Certificate::load_with(file, &rules, &One(setting))?;
            (
                (Claim::Score(proof.claim), proof.steps.len()),
                check_score_under(&game, &keys[0], &proof, control),
            )
        }
    })
}
