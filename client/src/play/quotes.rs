//! Finds the orders in a message. Only an order that is legal in the message's position counts, so
//! whatever merely looks like one stays text.

use std::collections::{BTreeMap, HashMap};

use brink_protocol::{Frame, Payload, SeatId, TableInfo, TableSettings, Viewer};
use brink_rules::{Position, Rules};

use super::pass::OpenGame;
use crate::model::Quote;

/// Bounds on the work for one message.
const MOST_PHRASES: usize = 60;
const MOST_SPEAKERS: usize = 4;
const LONGEST_ORDER: usize = 12;
/// Within a sentence, anything shorter could be ordinary words.
const SHORTEST_IN_PROSE: usize = 3;

/// A position, as every seat would see it.
pub(crate) struct Reader {
    rules: &'static dyn Rules,
    position: Position,
    names: Vec<String>,
    seats: BTreeMap<SeatId, Speaker>,
}

struct Speaker {
    view: Payload,
    /// Its legal orders, by their tokens.
    orders: HashMap<Vec<String>, String>,
}

/// Words in lower case, and the signs of the notation however they are typed.
fn tokens(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace("->", "-").replace(['→', '–', '—'], "-");
    let spaced = text.replace('-', " - ").replace(" ! ", " fires ");
    let words = spaced.split(|it: char| !(it.is_alphanumeric() || it == '-'));
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

impl Reader {
    pub fn of(table: &TableInfo, frame: &Frame) -> Option<Self> {
        Some(Self {
            rules: brink_rules::by_id(&table.game).ok()?,
            position: OpenGame::imagine(table, frame)?,
            names: table.seats.iter().map(|seat| seat.title.name.clone()).collect(),
            seats: BTreeMap::new(),
        })
    }

    /// `likely` are the seats whose orders they most probably are, the likeliest first. A line that
    /// starts with a seat's name and a colon has that seat's.
    pub fn read(&mut self, text: &str, likely: &[SeatId]) -> Vec<Quote> {
        let mut usual: Vec<SeatId> = likely.iter().copied().take(MOST_SPEAKERS).collect();
        if self.names.len() <= TableSettings::SMALL_TABLE {
            usual.extend(SeatId::all(self.names.len()).filter(|it| !likely.contains(it)));
        }
        let phrases = text.lines().flat_map(|line| {
            let named = line.split_once(':').and_then(|(name, rest)| {
                let seat = self.names.iter().position(|it| it.eq_ignore_ascii_case(name.trim()))?;
                Some((vec![SeatId(seat as u8)], rest))
            });
            let (seats, line) = named.unwrap_or_else(|| (usual.clone(), line));
            line.split([';', '.', '?', ':']).map(move |phrase| (seats.clone(), phrase.trim()))
        });
        let phrases: Vec<_> = phrases.filter(|it| !it.1.is_empty()).take(MOST_PHRASES).collect();
        let mut quotes: Vec<Quote> = Vec::new();
        for (seats, phrase) in phrases {
            let whole = seats.iter().find_map(|&seat| self.whole(seat, phrase));
            for quote in whole.map_or_else(|| self.within(&seats, phrase), |it| vec![it]) {
                quotes.extend((!quotes.contains(&quote)).then_some(quote));
            }
        }
        quotes
    }

    fn speaker(&mut self, seat: SeatId) -> &Speaker {
        self.seats.entry(seat).or_insert_with(|| {
            let view = self.position.view(Viewer::Seat(seat));
            let choices = self.rules.choices(&view, &[]).unwrap_or_default().into_iter();
            Speaker { orders: choices.map(|it| (tokens(&it.order), it.order)).collect(), view }
        })
    }

    fn quote(&mut self, seat: SeatId, order: String) -> Option<Quote> {
        let rules = self.rules;
        let described = rules.describe(&self.speaker(seat).view, &order)?;
        Some(Quote { seat, order, words: described.words, marks: described.marks })
    }

    /// A phrase that is one order, typed as loosely as the order box allows. `No`, `Pass` and a
    /// unit's name alone are orders there, but not in talk.
    fn whole(&mut self, seat: SeatId, phrase: &str) -> Option<Quote> {
        let typed = Some(tokens(phrase)).filter(|it| (2..=LONGEST_ORDER).contains(&it.len()))?;
        let rules = self.rules;
        let order =
            rules.review(&self.speaker(seat).view, &[phrase.into()]).ok()?.standing.pop()?;
        let exact = tokens(&order) == typed;
        self.quote(seat, order).filter(|_| exact || typed.len() >= SHORTEST_IN_PROSE)
    }

    /// Orders in the usual notation, among other words.
    fn within(&mut self, seats: &[SeatId], phrase: &str) -> Vec<Quote> {
        let (words, mut quotes, mut start) = (tokens(phrase), Vec::new(), 0);
        while start < words.len() {
            // The move in a support or a convoy that is not legal is no order of its own.
            let helped = start > 0 && ["s", "c"].contains(&words[start - 1].as_str());
            let longest = if helped { 0 } else { LONGEST_ORDER.min(words.len() - start) };
            let found = (SHORTEST_IN_PROSE..=longest).rev().find_map(|length| {
                seats.iter().find_map(|&seat| {
                    let order = self.speaker(seat).orders.get(&words[start..start + length])?;
                    Some((seat, order.clone(), length))
                })
            });
            start += found.as_ref().map_or(1, |it| it.2);
            quotes.extend(found.and_then(|(seat, order, _)| self.quote(seat, order)));
        }
        quotes
    }
}
