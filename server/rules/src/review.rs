//! Which lines of a seat's draft stand.

use brink_protocol::{Verdict, limits};

use crate::{Game, Refusal};

/// A line that makes no sense is the slowest to read, since every way of taking it is tried.
const REFUSED_LINES: usize = 40;

/// What became of one line.
pub(crate) enum Fate<O> {
    Stands(O),
    Replaced(O),
    Refused(Refusal),
}

pub(crate) fn parse<G: Game>(view: &G::View, line: &str) -> Result<G::Order, Refusal> {
    if line.len() > limits::ORDER_CHARS && line.chars().nth(limits::ORDER_CHARS).is_some() {
        return Err(Refusal(format!("An order is at most {} characters", limits::ORDER_CHARS)));
    }
    G::parse(view, line)
}

/// A verdict for each line, and the orders that stand.
pub(crate) fn review<G: Game>(view: &G::View, lines: &[String]) -> (Vec<Verdict>, Vec<G::Order>) {
    let mut standing = Vec::new();
    let verdict = |fate: Fate<G::Order>| match fate {
        Fate::Stands(order) => {
            let verdict = Verdict::Accepted { order: order.to_string() };
            standing.push(order);
            verdict
        }
        Fate::Replaced(order) => Verdict::Replaced { order: order.to_string() },
        Fate::Refused(Refusal(reason)) => Verdict::Refused { reason },
    };
    let verdicts = fates::<G>(view, lines.iter().map(String::as_str)).into_iter().map(verdict);
    (verdicts.collect(), standing)
}

/// Lines are taken in the order written. One that does not fit beside those above it is tried
/// once more at the end, since a later line may pay for it, as `bank` does for `extend range`.
pub(crate) fn fates<'a, G: Game>(
    view: &G::View,
    lines: impl Iterator<Item = &'a str>,
) -> Vec<Fate<G::Order>> {
    let mut sieve = Sieve::<G> { view, fates: Vec::new(), lines: Vec::new(), standing: Vec::new() };
    let mut misfits = Vec::new();
    let mut refused = 0;
    for (line, text) in lines.enumerate() {
        let order = match refused {
            REFUSED_LINES.. => {
                Err(Refusal(format!("Not read: {REFUSED_LINES} lines above were refused")))
            }
            _ => parse::<G>(view, text),
        };
        let fate = match order {
            Ok(order) => match sieve.admit(line, &order) {
                Ok(()) => Fate::Stands(order),
                Err(refusal) => {
                    misfits.push((line, order));
                    Fate::Refused(refusal)
                }
            },
            Err(refusal) => Fate::Refused(refusal),
        };
        refused += usize::from(matches!(fate, Fate::Refused(_)));
        sieve.fates.push(fate);
    }
    for (line, order) in misfits {
        let below = &sieve.standing[sieve.place_of(line)..];
        let may_fit = !below.is_empty() && !below.iter().any(|later| G::replaces(later, &order));
        if may_fit && sieve.admit(line, &order).is_ok() {
            sieve.fates[line] = Fate::Stands(order);
        }
    }
    sieve.fates
}

struct Sieve<'a, G: Game> {
    view: &'a G::View,
    fates: Vec<Fate<G::Order>>,
    /// In the order written, and in step with `lines`.
    standing: Vec<G::Order>,
    lines: Vec<usize>,
}

impl<G: Game> Sieve<'_, G> {
    fn place_of(&self, line: usize) -> usize {
        self.lines.partition_point(|&other| other < line)
    }

    fn admit(&mut self, line: usize, order: &G::Order) -> Result<(), Refusal> {
        let yields = |old: &G::Order| G::replaces(order, old);
        if self.standing.iter().any(yields) {
            let kept: Vec<_> = self.standing.iter().filter(|old| !yields(old)).cloned().collect();
            G::check(self.view, &kept, order)?;
            while let Some(index) = self.standing.iter().position(yields) {
                self.fates[self.lines.remove(index)] = Fate::Replaced(self.standing.remove(index));
            }
        } else {
            G::check(self.view, &self.standing, order)?;
        }
        let place = self.place_of(line);
        self.lines.insert(place, line);
        self.standing.insert(place, order.clone());
        Ok(())
    }
}
