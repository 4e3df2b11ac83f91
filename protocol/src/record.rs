//! A finished game as a file. `docs/records.md` describes it.

use serde::{Deserialize, Serialize};

use crate::codec::{self, CodecError};
use crate::{ChatMessage, Frame, TableInfo};

const KIND: &str = "brinkmanship-game";
const FORMAT: u64 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub table: TableInfo,
    /// Every step, with everything revealed. Unpack received views before writing them.
    pub frames: Vec<Frame>,
    /// What was said to the whole table.
    pub messages: Vec<ChatMessage>,
}

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("this is not an exported Brinkmanship game")]
    NotARecord,
    #[error("this game was exported in format {0}, by a newer version; update to open it")]
    Newer(u64),
    #[error("the exported game has no frames")]
    Empty,
    #[error("the exported game is damaged: {0}")]
    Damaged(#[from] CodecError),
}

#[derive(Serialize)]
struct File<'a> {
    kind: &'static str,
    format: u64,
    #[serde(flatten)]
    record: &'a Record,
}

impl Record {
    pub fn to_json(&self) -> Result<String, RecordError> {
        let file = File { kind: KIND, format: FORMAT, record: self };
        Ok(serde_json::to_string(&file).map_err(CodecError::from)?)
    }

    pub fn from_json(text: &str) -> Result<Self, RecordError> {
        let file = serde_json::from_str::<serde_json::Value>(text.trim_start_matches('\u{feff}'));
        let file = match file {
            Err(_) if !text.contains(KIND) => return Err(RecordError::NotARecord),
            file => file.map_err(CodecError::from)?,
        };
        match (file["kind"].as_str(), file["format"].as_u64()) {
            (Some(KIND), Some(FORMAT)) => {}
            (Some(KIND), Some(format)) if format > FORMAT => {
                return Err(RecordError::Newer(format));
            }
            _ => return Err(RecordError::NotARecord),
        }
        let record: Self = codec::from_json_value(&file)?;
        if record.frames.is_empty() { Err(RecordError::Empty) } else { Ok(record) }
    }
}
