//! Events as lines that a player can read.

use brink_judge::{Order, Outcome, Piece, Verdict};
use brink_maps::{Map, PowerId, ProvinceId};
use brink_protocol::{Mark, Report, ReportLine, Tone};

use super::event::verdict_kind;
use super::present::unit_name;
use super::{Board, BoardEvent, Sight, fog, marks};
use crate::Event;

/// An order, its outcome and the reason, with nothing hidden.
pub(crate) fn verdict_line(map: &Map, verdict: &Verdict) -> ReportLine {
    let Verdict { power, order, outcome, .. } = *verdict;
    let mut marks = if matches!(outcome, Outcome::Illegal(_)) { vec![] } else { marks(map, order) };
    if let (Some(Mark::Move { by_convoy, .. }), true) = (marks.first_mut(), outcome.succeeded()) {
        *by_convoy = outcome == Outcome::MovedByConvoy;
    }
    let tone = match order {
        _ if !outcome.succeeded() || verdict.dislodged_by.is_some() => Tone::Failure,
        Order::Hold(_) | Order::Disband(_) | Order::Waive => Tone::Plain,
        _ => Tone::Success,
    };
    let unordered = if verdict.by_default { " (no order)" } else { "" };
    let involved = order.provinces().chain(outcome.cause()).chain(verdict.dislodged_by);
    ReportLine {
        kind: verdict_kind(verdict).into(),
        power,
        order: order.to_string(),
        text: verdict.reason(map) + unordered,
        tone,
        marks,
        involved: involved.filter(|&id| map.province(id).is_some()).collect(),
    }
}

/// A plain line that answers no order.
pub(crate) fn news(
    kind: &str,
    power: impl Into<Option<PowerId>>,
    text: String,
    at: impl Into<Option<ProvinceId>>,
) -> ReportLine {
    let involved = at.into().into_iter().collect();
    ReportLine { kind: kind.into(), power: power.into(), text, involved, ..ReportLine::default() }
}

/// Collects the lines of one step that one viewer may read.
pub(crate) struct Reporter<'a> {
    board: &'a Board,
    /// What was in sight before the step, or is after it.
    pub sight: Sight,
    pub lines: Vec<ReportLine>,
}

impl<'a> Reporter<'a> {
    /// `board` is the one that the step began from.
    pub fn new(board: &'a Board, before: Sight, after: Sight) -> Self {
        Self { board, sight: before.and_then(after), lines: Vec::new() }
    }

    pub fn tell(&mut self, event: &BoardEvent) {
        let (map, sight, kind) = (self.board.map(), &self.sight, event.kind());
        let loss = |Piece { owner, unit }, fate: &str| ReportLine {
            tone: Tone::Failure,
            marks: vec![Mark::Remove { at: unit.place }],
            ..news(kind, owner, format!("{} {fate}", unit_name(map, unit)), unit.province())
        };
        let alarm = |power, text| ReportLine { tone: Tone::Alarm, ..news(kind, power, text, None) };
        self.lines.push(match *event {
            BoardEvent::Movement(ref verdict)
            | BoardEvent::Retreat(ref verdict)
            | BoardEvent::Adjustment(ref verdict) => match sight.provinces {
                None => verdict_line(map, verdict),
                Some(_) if sight.knows(verdict.power) => fog::own_line(map, sight, verdict),
                Some(_) => return self.lines.extend(fog::foreign_lines(map, sight, event)),
            },
            BoardEvent::Refused { power, ref order, ref reason } if sight.knows(power) => {
                let line = news(kind, power, reason.clone(), None);
                ReportLine { order: order.clone(), tone: Tone::Failure, ..line }
            }
            BoardEvent::Trapped(piece) if sight.knows(piece.owner) => {
                loss(piece, "could not retreat, and was disbanded")
            }
            BoardEvent::Destroyed(piece)
                if sight.knows(piece.owner) || sight.sees(piece.province()) =>
            {
                loss(piece, "was destroyed")
            }
            BoardEvent::Captured { centre, by, from } if sight.sees(centre) => {
                let from = from.map(|from| format!(" from {}", map[from].name)).unwrap_or_default();
                let text = format!("{} takes {}{from}", map[by].name, map[centre].name);
                ReportLine { tone: Tone::Success, ..news(kind, by, text, centre) }
            }
            BoardEvent::Eliminated(power) => {
                alarm(power, format!("{} is eliminated", map[power].name))
            }
            BoardEvent::Joined { power, seat } => {
                let side = self.board.seating.name(map, seat);
                alarm(power, format!("The coin gives {} to {side}", map[power].name))
            }
            _ => return,
        });
    }

    /// A missile's launch. Under fog, others learn its target only if they see both ends.
    pub fn flight(
        &self,
        power: PowerId,
        from: ProvinceId,
        to: ProvinceId,
        order: impl ToString,
    ) -> Option<ReportLine> {
        let (map, sight) = (self.board.map(), &self.sight);
        if sight.knows(power) || sight.sees(from) && sight.sees(to) {
            return Some(ReportLine {
                order: order.to_string(),
                tone: Tone::Success,
                marks: vec![Mark::Flight { from, to }],
                involved: vec![from, to],
                ..news("launch", power, format!("Fired at {}", map[to].name), None)
            });
        }
        let text = format!("A missile was fired from {}", map[from].name);
        sight.sees(from).then(|| news("launch", power, text, from))
    }

    pub fn finish(self, title: String) -> Report {
        sorted_report(title, self.lines)
    }
}

/// Alarms first, then each power's orders and news. The lines are sorted by their own words, so
/// that their sequence tells nothing more.
pub(crate) fn sorted_report(title: String, mut lines: Vec<ReportLine>) -> Report {
    lines.sort_by_cached_key(|line| {
        let rank = (line.tone != Tone::Alarm, line.power, line.order.is_empty());
        (rank, line.order.clone(), line.text.clone())
    });
    Report { title, lines }
}
