//! A certificate names its game and position as they were typed. One of format 1 means what 0.1.0 read there.

use grundy::text::Layout;

use super::{case::Subject, catalog::find};

/// The same game and position, spelled so that they are read today as they were then: spaces meant nothing, a bar
/// always ended a row, one row was never a folded board, and a comma always divided a list.
pub fn respelled(subject: &Subject) -> Subject {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>().replace(',', ", ");
    let game = squeezed(&subject.game).replace('|', "/");
    let layout = find(&game).ok().map(|game| game.layout());
    let term = |term: &str| match layout {
        Some(Layout::Board(_)) if term.starts_with(['.', '#', 'x', 'X', 'o', 'O', '|', '/']) => {
            let rows = term.replace('|', "/").trim_matches('/').to_string();
            if rows.contains('/') { rows } else { rows + "/" }
        }
        _ => term.into(),
    };
    let position = squeezed(&subject.position).split('+').map(term).collect::<Vec<_>>().join("+");
    Subject { game, position, misere: subject.misere }
}
