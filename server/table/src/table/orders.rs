//! Orders in, receipts out.

use brink_protocol::{DecisionId, Payload, Receipt, Refused, SeatId, Verdict, Viewer, limits};
use brink_rules::{ACTS, Timing};

use super::Table;
use crate::play::Cause;

const LATE: &str = "That phase or prompt has passed, so these orders were not used";

/// A set of orders that can be taken.
pub(super) struct OrderSet<'a> {
    seat: SeatId,
    decision: DecisionId,
    lines: &'a [String],
    /// When each line would take effect.
    timings: Vec<Timing>,
    /// The seat's view when the set came.
    view: Payload,
}

impl Table {
    pub(super) fn legal_orders(&self, seat: SeatId) -> Result<Vec<String>, Refused> {
        self.parts.clocks.in_play()?;
        let (view, draft) =
            (self.latest().position.view(Viewer::Seat(seat)), self.parts.drafts.lines(seat));
        let choices = self.rules.choices(&view, &draft).map_err(Refused::invalid)?;
        Ok(choices.into_iter().map(|choice| choice.order).collect())
    }

    /// A player's orders. Sending any shows that the player is there.
    pub(super) fn submit(
        &mut self,
        seat: SeatId,
        decision: DecisionId,
        lines: &[String],
        ready: bool,
    ) -> Result<Receipt, Refused> {
        let set = self.order_set(seat, decision, lines)?;
        self.come_home(seat)?;
        let latest = self.parts.record.latest();
        self.parts.attendance.hear(seat, &latest.decision.phase);
        self.take_orders(set, ready)
    }

    pub(super) fn order_set<'a>(
        &self,
        seat: SeatId,
        decision: DecisionId,
        lines: &'a [String],
    ) -> Result<OrderSet<'a>, Refused> {
        self.parts.clocks.in_play()?;
        if lines.len() > limits::ORDER_LINES {
            let reason = format!("A set of orders is at most {} lines", limits::ORDER_LINES);
            return Err(Refused::new(Refused::LIMIT, reason));
        }
        let view = self.latest().position.view(Viewer::Seat(seat));
        let timings = self.rules.timings(&view, lines);
        if !self.parts.clocks.is_open(decision) && !timings.contains(&Timing::AnyTime) {
            return Err(Refused::new(Refused::LATE, LATE));
        }
        Ok(OrderSet { seat, decision, lines, timings, view })
    }

    /// Carries out the lines that act at once and seals the rest.
    pub(super) fn take_orders(
        &mut self,
        set: OrderSet<'_>,
        ready: bool,
    ) -> Result<Receipt, Refused> {
        let OrderSet { seat, decision, lines, timings, view } = set;
        let mut verdicts = vec![Verdict::Refused { reason: LATE.to_owned() }; lines.len()];
        let (sealed, at_once): (Vec<usize>, Vec<usize>) =
            (0..lines.len()).partition(|&i| timings[i] == Timing::Sealed);
        for (count, &i) in at_once.iter().enumerate() {
            if count >= ACTS {
                let reason = format!("A set holds at most {ACTS} orders that act at once");
                verdicts[i] = Verdict::Refused { reason };
            } else if self.parts.clocks.is_open(decision) || timings[i] == Timing::AnyTime {
                verdicts[i] = self.act(seat, &lines[i]);
            }
        }
        if !self.parts.clocks.is_open(decision) {
            return Ok(Receipt { decision, version: 0, verdicts, ready: false });
        }
        if at_once.is_empty() || !sealed.is_empty() {
            let sealed_lines: Vec<String> = sealed.iter().map(|&i| lines[i].clone()).collect();
            let review = self.rules.review(&view, &sealed_lines).map_err(Refused::invalid)?;
            for (i, verdict) in sealed.into_iter().zip(review.verdicts) {
                verdicts[i] = verdict;
            }
            self.parts.drafts.seal(seat, review.standing);
        }
        let ready = ready && !verdicts.iter().any(|it| matches!(it, Verdict::Refused { .. }));
        Ok(Receipt {
            decision,
            version: self.parts.drafts.acknowledge(seat, ready),
            verdicts,
            ready,
        })
    }

    fn act(&mut self, seat: SeatId, line: &str) -> Verdict {
        let acted = match (self.parts.clocks.in_play(), self.parts.clocks.pause()) {
            (Err(over), _) => Err(over.reason),
            (_, Some(_)) => Err("The game is paused".to_owned()),
            _ => self.latest().position.act(seat, line).map_err(|refusal| refusal.0),
        };
        match acted {
            Ok((order, step)) => {
                self.take_step(Cause::Acted { seat, order: order.clone() }, step);
                Verdict::Accepted { order }
            }
            Err(reason) => Verdict::Refused { reason },
        }
    }
}
