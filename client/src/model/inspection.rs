//! The check on what a server sends, after which screens may index by any id in it.

use brink_protocol::Frame;
use brink_remote::OpenTable;

/// A [`brink_remote::Inspector`].
pub(crate) fn inspect(table: &OpenTable, frames: &[Frame]) -> Result<(), String> {
    let Some(info) = &table.info else { return Ok(()) };
    if let Some(frame) = frames.iter().find(|frame| frame.view.game() != info.game) {
        return Err(format!("step {} is of another game", frame.step));
    }
    // Nothing is shown of a game that this version lacks.
    let Ok(rules) = brink_rules::by_id(&info.game) else { return Ok(()) };
    if !table.pacts.is_empty() {
        rules.check_pacts(info, &table.pacts)?;
    }
    rules.check_received(info, table.you.as_ref(), table.turn.as_ref(), frames)
}
