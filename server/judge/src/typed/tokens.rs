//! Splits a line into the words that [`super::Words`] describes.

/// Longer words are cut to this, so that an error never echoes a whole paste.
const LONGEST_WORD: usize = 32;

/// The words end to end in one string, so that a line of many costs no more to hold than one.
#[derive(Debug)]
pub(super) struct Tokens {
    text: String,
    /// Where each word starts, and then where the last one ends.
    bounds: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Letter,
    Digit,
    Dash,
    Bang,
    Gap,
}

fn class(c: char) -> Class {
    match c {
        '-' | '‐'..='―' | '−' | '>' | '=' | '→' | '⇒' | '⟶' | '➔' | '➜' => {
            Class::Dash
        }
        '!' => Class::Bang,
        c if c.is_ascii_digit() => Class::Digit,
        c if c.is_alphabetic() => Class::Letter,
        _ => Class::Gap,
    }
}

/// Apostrophes, and accents that were typed apart from their letters, do not end a word.
fn is_silent(c: char) -> bool {
    matches!(c, '\'' | '’' | '\u{300}'..='\u{36f}')
}

impl Tokens {
    pub fn split(line: &str) -> Self {
        let line = line.to_lowercase();
        let mut letters = line.chars().filter(|&c| !is_silent(c)).map(|c| (c, class(c))).peekable();
        let mut text = String::with_capacity(line.len());
        let mut bounds = Vec::with_capacity(line.len() / 2 + 2);
        bounds.push(0);
        let mut after_coast_mark = false;
        while let Some((first, kind)) = letters.next() {
            let (start, spelled) = (text.len(), matches!(kind, Class::Letter | Class::Digit));
            match kind {
                Class::Gap => {}
                Class::Dash => text.push('-'),
                _ => text.push(first),
            }
            let (mut last, mut length) = (first, 1);
            while let Some((letter, _)) = letters.next_if(|&(_, next)| next == kind) {
                (last, length) = (letter, length + 1);
                if spelled && length <= LONGEST_WORD {
                    text.push(letter);
                }
            }
            // `spa/s` is a coast, where a bare `s` would be a support.
            if after_coast_mark && matches!(&text[start..], "n" | "s" | "e" | "w") {
                text.push('c');
            }
            if kind != Class::Gap {
                bounds.push(text.len());
            }
            after_coast_mark = matches!(last, '/' | '(');
        }
        Self { text, bounds }
    }

    pub fn get(&self, index: usize) -> Option<&str> {
        let end = *self.bounds.get(index + 1)?;
        Some(&self.text[self.bounds[index]..end])
    }
}
