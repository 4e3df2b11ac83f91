//! A table's game, ready to be shown.

use brink_protocol::codec::CodecError;
use brink_protocol::{Frame, TableId, TableInfo};

use brink_rules::Position;

use super::reading::Reading;
use crate::games;
use crate::model::{GamePanel, PlayModel};
use crate::ui::theme;

pub(in crate::play) struct OpenGame {
    pub table: TableId,
    pub panel: Box<dyn GamePanel>,
    pub reading: Reading,
}

/// Why a frame cannot be shown.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ShowError {
    #[error("This version cannot show the game {0:?}. Update to play it.")]
    UnknownGame(String),
    #[error("This position cannot be read: {0}. An update may help.")]
    View(#[from] CodecError),
}

impl OpenGame {
    pub fn new(model: &PlayModel) -> Result<Self, ShowError> {
        let id = &model.table.game;
        let known = brink_rules::by_id(id).ok().zip(games::panel(id));
        let (rules, panel) = known.ok_or_else(|| ShowError::UnknownGame(id.clone()))?;
        Ok(Self { table: model.table.id, panel, reading: Reading::new(rules, model)? })
    }

    /// A whole position that holds what a frame shows, and nothing more.
    pub fn imagine(table: &TableInfo, frame: &Frame) -> Option<Position> {
        let model = &PlayModel::watching(table, frame);
        let game = Self::new(model).ok()?;
        let now = game.reading.situation(model, &theme::DARK);
        now.rules.imagine(&game.panel.as_if_whole(&now)?, frame.step.into()).ok()
    }
}
