//! Reads orders as people type and paste them.

mod grammar;
mod headings;
mod lines;
mod names;
mod readings;
mod tokens;
mod words;

pub use grammar::read_order;
pub use lines::{Pasted, order_lines, own_lines, pasted};
pub use readings::Readings;
pub use words::Words;

/// The longest list of names that an error spells out.
const MOST_LISTED: usize = 5;

/// Why a typed line is not an order that can be given.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    #[error("Expected {expected}, but {}", found_text(.found))]
    Expected { expected: &'static str, found: Option<String> },
    #[error("There is no {what} called \"{word}\"{}", hint(.near))]
    UnknownName { what: &'static str, word: String, near: Vec<String> },
    #[error("\"{word}\" could mean {}: say which", one_of(.candidates))]
    Ambiguous { word: String, candidates: Vec<String> },
    /// The line was understood, and this is why it cannot be ordered.
    #[error("{0}")]
    Refused(String),
}

fn found_text(found: &Option<String>) -> String {
    found.as_ref().map_or("the order ends there".into(), |word| format!("found \"{word}\""))
}

fn hint(near: &[String]) -> String {
    if near.is_empty() { String::new() } else { format!(". Did you mean {}?", one_of(near)) }
}

fn one_of(names: &[String]) -> String {
    match names {
        _ if names.len() > MOST_LISTED => {
            let (listed, rest) = names.split_at(MOST_LISTED - 2);
            format!("{} or {} others", listed.join(", "), rest.len())
        }
        [most @ .., last] if !most.is_empty() => format!("{} or {last}", most.join(", ")),
        _ => names.concat(),
    }
}
