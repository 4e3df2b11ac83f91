//! How a map game ends.

use brink_protocol::{Ending, EndingKind, SeatId};

use super::{Board, count};

/// Years in which no centre is taken or destroyed that make a draw.
const QUIET_YEARS: u16 = 10;

impl Board {
    /// The centres that win the standard game.
    pub(crate) fn centres_to_win(&self) -> usize {
        if self.seating.is_duel() { 24 } else { 18 }
    }

    /// A seat's powers add up.
    fn score(&self, seat: SeatId) -> usize {
        self.seating.powers(seat).iter().map(|&power| self.centres(power).count()).sum()
    }

    /// The first ending stands.
    pub(crate) fn finish(&mut self, kind: EndingKind, winners: Vec<SeatId>, reason: String) {
        let kind = if winners.is_empty() { EndingKind::Nobody } else { kind };
        self.ending.get_or_insert(Ending { kind, winners, reason });
    }

    pub(crate) fn end_if_won(&mut self, contenders: &[SeatId], needed: usize) {
        if let Some(&seat) = contenders.iter().find(|&&seat| self.score(seat) >= needed) {
            let (name, held) = (self.seating.name(self.map(), seat), self.score(seat));
            let reason = format!("{name} holds {}.", count(held, "centre"));
            self.finish(EndingKind::Victory, vec![seat], reason);
        }
    }

    /// Ends the game if this was its last year, or the tenth quiet one.
    pub(crate) fn end_if_out_of_time(&mut self, mut contenders: Vec<SeatId>) {
        let year = self.phase.year();
        if self.last_year.is_some_and(|last| year >= last) {
            let most = contenders.iter().map(|&seat| self.score(seat)).max();
            contenders.retain(|&seat| Some(self.score(seat)) == most);
            let reason = match most {
                Some(most) => {
                    format!("{year} was the last year, and the most centres held is {most}.")
                }
                None => format!("{year} was the last year, and nobody has an army or a fleet."),
            };
            self.finish(EndingKind::Limit, contenders, reason);
        } else if year.saturating_sub(self.last_upheaval) >= QUIET_YEARS {
            let reason = "No centre has been taken or destroyed for ten years.";
            self.finish(EndingKind::Draw, contenders, reason.into());
        }
    }

    /// The endings of the standard game, checked once centres have changed hands.
    pub(crate) fn end_as_standard(&mut self) {
        let contenders = self.survivors();
        self.end_if_won(&contenders, self.centres_to_win());
        self.end_if_out_of_time(contenders);
    }

    pub(super) fn end_if_deserted(&mut self) {
        if self.powers().all(|p| self.eliminated.contains(&p) || self.seating.seat_of(p).is_none())
        {
            self.finish(EndingKind::Nobody, Vec::new(), "No player survives.".into());
        }
    }
}
