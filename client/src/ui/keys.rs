//! Shortcuts.

use egui::{Key, Modifiers, Ui};

/// Whether a bare key was pressed while no text field or dialog had the keyboard.
pub(crate) fn shortcut(ui: &Ui, key: Key) -> bool {
    !ui.text_edit_focused()
        && ui.memory(|memory| memory.top_modal_layer().is_none())
        && ui
            .input_mut(|input| input.modifiers.is_none() && input.consume_key(Modifiers::NONE, key))
}
