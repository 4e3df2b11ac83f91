//! What people type: names and messages.

use brink_protocol::{Refused, limits};
use unicode_normalization::char::is_combining_mark;

/// Characters that reorder the text round them, or break its lines unseen.
fn misleads(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}' | '\u{feff}')
}

/// Characters that draw nothing, by which two names could differ unseen.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{180b}'..='\u{180f}'
        | '\u{200b}'..='\u{200d}' | '\u{2060}'..='\u{2065}' | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}'
        | '\u{ffa0}' | '\u{fff9}'..='\u{fffb}' | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}

fn within(what: &str, text: String, most: usize) -> Result<String, Refused> {
    match text.chars().count() {
        0 => Err(Refused::invalid(format!("A {what} cannot be empty"))),
        count if count > most => Err(Refused::new(
            Refused::LIMIT,
            format!("A {what} is at most {most} characters, and this one has {count}"),
        )),
        _ => Ok(text),
    }
}

/// A name on one line, with control, direction-changing and invisible characters stripped.
pub fn name(text: &str, most: usize) -> Result<String, Refused> {
    let shown =
        |c: &char| (c.is_whitespace() || !c.is_control()) && !misleads(*c) && !is_invisible(*c);
    let text: String = text.chars().filter(shown).collect();
    within("name", text.split_whitespace().collect::<Vec<_>>().join(" "), most)
}

/// Brackets set a name apart from a title, as in `Game master (Ada)`.
fn is_bracket(c: char) -> bool {
    unicode_security::skeleton(c.encode_utf8(&mut [0; 4])).any(|like| "()[]{}".contains(like))
        || matches!(c, '\u{207d}' | '\u{207e}' | '\u{208d}' | '\u{208e}' | '\u{2768}'..='\u{2775}'
            | '\u{27e6}'..='\u{27ef}' | '\u{2983}'..='\u{2998}' | '\u{2e26}'..='\u{2e29}'
            | '\u{fe59}'..='\u{fe5e}' | '\u{ff08}' | '\u{ff09}' | '\u{ff5f}' | '\u{ff60}')
}

/// A name that an earlier release accepted, so written that it cannot pass for a title.
pub(crate) fn without_brackets(name: &str) -> String {
    name.replace(is_bracket, "\"")
}

/// What the table itself calls people, but for the powers.
fn is_a_title(name: &str) -> bool {
    let numbered = name.trim_end_matches(|c: char| c.is_ascii_digit());
    likeness(name).starts_with(&likeness("Game master"))
        || (numbered != name && likeness(numbered) == likeness("Guest"))
}

/// A [`name`] for a person: one that shows, and that cannot pass for a title at a table.
pub fn player_name(text: &str, most: usize) -> Result<String, Refused> {
    let name = name(text, most)?;
    let fault = if name.contains(is_bracket) {
        "A name cannot have brackets, which set a player apart from a title"
    } else if is_a_title(&name) {
        "That name looks like a title that tables give; choose another"
    } else if name.starts_with(is_combining_mark) || !name.contains(char::is_alphanumeric) {
        "A name needs a letter or a digit, and cannot start with an accent alone"
    } else {
        return Ok(name);
    };
    Err(Refused::invalid(fault))
}

/// A message with control and direction-changing characters stripped. It keeps its lines.
pub fn message(text: &str, most: usize) -> Result<String, Refused> {
    within("message", lines(text), most)
}

/// As a [`message`], but it may be empty.
pub(crate) fn note(text: &str) -> Result<String, Refused> {
    let text = lines(text);
    if text.is_empty() { Ok(text) } else { within("note", text, limits::NOTE_CHARS) }
}

fn lines(text: &str) -> String {
    let shown = |c: &char| (*c == '\n' || !c.is_control()) && !misleads(*c);
    let text: String = text.replace('\t', " ").chars().filter(shown).collect();
    text.trim().to_owned()
}

/// The same for names that differ only by case, spacing or look-alike letters (Unicode UTS 39).
pub fn likeness(name: &str) -> String {
    // Case is folded on both sides of the skeleton, because `I` looks like `l` and is also `i`,
    // and a Greek capital looks Latin where its small letter does not.
    let skeleton = |text: &str| unicode_security::skeleton(text).collect::<String>();
    let folded =
        skeleton(&skeleton(&name.to_lowercase().to_uppercase()).to_lowercase().to_uppercase());
    skeleton(&folded.to_lowercase()).replace('i', "l").replace(' ', "")
}

/// A short text that may be empty: a description, an announcement or a reason.
pub fn remark(text: &str) -> Result<String, Refused> {
    let text = lines(text);
    if text.is_empty() { Ok(text) } else { within("remark", text, limits::LINE_CHARS) }
}
