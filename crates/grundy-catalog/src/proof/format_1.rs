//! A certificate names its game and position as they were typed. One of format 1 means what 0.1.0 read there.

use grundy::text::Layout;

use super::Topic;
use crate::catalog::Catalog;

impl Catalog {
    /// The same game and position, spelled so that they are read today as they were then: spaces meant nothing, a bar
    /// always ended a row, one row was never a folded board, and a comma always divided a list.
    pub(super) fn respelled(&self, topic: Topic) -> Topic {
        let squeezed = |text: &str| text.split_whitespace().collect::<String>().replace(',', ", ");
        let game = squeezed(&topic.game).replace('|', "/");
        let layout = self.find(&game).ok().map(|game| game.layout());
        let term = |term: &str| match layout {
            Some(Layout::Board(_)) if term.starts_with(['.', '#', 'x', 'X', 'o', 'O', '|', '/']) => {
                let rows = term.replace('|', "/").trim_matches('/').to_string();
                if rows.contains('/') { rows } else { rows + "/" }
            }
            _ => term.into(),
        };
        let position = squeezed(&topic.position).split('+').map(term).collect::<Vec<_>>().join("+");
        let respelled = Topic { game, position, misere: topic.misere };
        let meaning = |topic: &Topic| self.read(topic).ok().map(|position| format!("{position:?}"));
        if meaning(&respelled).is_some_and(|meant| Some(meant) != meaning(&topic)) {
            respelled
        } else {
            topic
        }
    }
}
