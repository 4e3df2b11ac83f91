//! Snapshots and steps are most of what is written and kept, so they are deflated.
//!
//! Each has a `packed` column beside its text. The text is used if there is any, so what the first
//! release stored is read as it lies.

use miniz_oxide::{deflate, inflate};
use rusqlite::Row;

/// The quickest, since a player is waiting.
const LEVEL: u8 = 1;
/// Far more than any table writes, so that damage cannot fill the memory.
const MOST_BYTES: usize = 64 << 20;

pub(super) fn pack(text: &str) -> Vec<u8> {
    deflate::compress_to_vec_zlib(text.as_bytes(), LEVEL)
}

/// Reads a row that starts with the text and the packed form. Damage gives an empty text, which
/// the table then reports as damaged.
pub(super) fn unpack(row: &Row) -> rusqlite::Result<String> {
    let text: String = row.get(0)?;
    let Some(packed) = row.get_ref(1)?.as_blob_or_null()?.filter(|_| text.is_empty()) else {
        return Ok(text);
    };
    let bytes = inflate::decompress_to_vec_zlib_with_limit(packed, MOST_BYTES).unwrap_or_default();
    Ok(String::from_utf8(bytes).unwrap_or_default())
}
