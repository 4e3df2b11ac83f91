//! The files that a player saves and opens.

use std::path::PathBuf;

use anyhow::{Context, Result};
use brink_protocol::Record;

/// `save` gives the file's path, where it has one. `browse` gives the exported games for the
/// client's own dialog to offer and `read_record` to read, or else opens the platform's chooser.
/// `arrived` gives a game that was chosen there, or dropped on the window.
/// `Dialogs` are the system's own, which `open` and `save` show and `chosen` answers.
pub(crate) use super::this::files::{Dialogs, arrived, browse, read_record, save};

/// An exported game's extension. Windows and macOS go by the last one alone in choosing a program.
pub(crate) const RECORD: &str =
    if cfg!(any(windows, target_os = "macos")) { "brink" } else { "brink.json" };

/// What came of a dialog that was not cancelled.
#[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a browser has its own"))]
pub(crate) enum Chosen {
    Open(PathBuf),
    Saved(Result<PathBuf>),
    /// The desktop has none to show, for saving this or else for opening.
    NoDialog(Option<Download>),
}

/// Something to save, under a name made from any text.
pub(crate) struct Download {
    pub title: String,
    pub extension: &'static str,
    pub bytes: Vec<u8>,
}

impl Download {
    /// The file's name without its extension. It holds no separator, whatever the title says.
    pub(super) fn stem(&self) -> String {
        let words = self.title.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
        let stem = std::iter::once("brink").chain(words).collect::<Vec<_>>().join("-");
        stem.to_lowercase().chars().take(56).collect()
    }
}

/// An exported game, with its views decoded and its steps in order.
pub(super) fn record_from(bytes: &[u8]) -> Result<Record> {
    Ok(brink_rules::open_record(&decode(bytes)?)?)
}

/// UTF-8, or the UTF-16 that Windows tools write.
pub(super) fn decode(bytes: &[u8]) -> Result<String> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>()).ok()
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        _ => String::from_utf8(bytes.to_vec()).ok(),
    };
    text.context("it is not UTF-8 text, so it is not an exported game or was saved again wrongly")
}
