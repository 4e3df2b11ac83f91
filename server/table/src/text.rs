//! What people type: names and messages.

use brink_protocol::Refused;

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

/// A message with control and direction-changing characters stripped. It keeps its lines.
pub fn message(text: &str, most: usize) -> Result<String, Refused> {
    let shown = |c: &char| (*c == '\n' || !c.is_control()) && !misleads(*c);
    let text: String = text.replace('\t', " ").chars().filter(shown).collect();
    within("message", text.trim().to_owned(), most)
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
