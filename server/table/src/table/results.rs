//! What a finished game is worth.

use brink_league::{GameResult, Placing};
use brink_protocol::{EndingKind, SeatId, Time, Viewer};

use super::Table;
use crate::{Credit, PlayerId};

impl Table {
    /// By seat. Empty until the end.
    pub(super) fn points(&self) -> Vec<f64> {
        let Some(latest) = self.parts.record.last() else { return Vec::new() };
        let Some(ending) = latest.position.ending() else { return Vec::new() };
        let counts = self.rules.scores_in(&latest.position.view(Viewer::Everything));
        let count = |seat: SeatId| {
            counts.get(seat.index()).copied().filter(|_| latest.survivors.contains(&seat))
        };
        let counts: Vec<_> = self.parts.charter.seats().map(count).collect();
        brink_league::points(self.settings.scoring, ending, &counts)
    }

    pub(super) fn result(&self) -> Option<GameResult> {
        let (latest, attendance) = (self.parts.record.last()?, &self.parts.attendance);
        let ending = latest.position.ending()?;
        let credits = attendance.credits(&self.parts.seating, ending, &latest.survivors);
        let person = |player: Option<PlayerId>| Placing {
            player: player.map(|it| it.0),
            left: credits.iter().any(|it| Some(it.player) == player && it.abandoned),
            replacement: player.is_some_and(|it| attendance.is_replacement(it)),
            ..Placing::default()
        };
        let seated = self.parts.seating.seats().zip(self.points()).map(|((id, seat), points)| {
            let placing = person(seat.holder.person());
            let points = if placing.left { 0.0 } else { points };
            let (seat, won) =
                (self.parts.charter.title(id).to_owned(), ending.winners.contains(&id));
            Placing { seat, points, won, ..placing }
        });
        let was_replaced = |it: &&Credit| attendance.was_replaced(it.player);
        let replaced = credits.iter().filter(was_replaced).map(|it| person(Some(it.player)));
        Some(GameResult {
            game: self.parts.charter.game().to_owned(),
            ended: latest.head.stamp.at,
            rated: self.settings.rated && ending.kind != EndingKind::Nobody,
            placings: seated.chain(replaced).collect(),
        })
    }

    /// Has the next write hold the result, if the feed shows the end. It is for a game that ended
    /// before results were kept.
    pub fn report_result(&mut self, now: Time) {
        self.tick(now);
        if self.parts.feed.shows_the_end() {
            self.outbox.result = self.result();
        }
    }
}
