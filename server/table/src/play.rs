//! The game itself: orders in, decisions resolved, steps recorded.

use brink_protocol::{
    DecisionId, Ending, EndingKind, Motion, Receipt, Refused, SeatId, Stage, Verdict, Viewer,
    limits,
};
use brink_rules::{Decision, Position, Seeds, Setup, SetupError, Step, StoredOrder, Timing};

use crate::Table;
use crate::history::Played;
use crate::saved::{Cause, Draft, Open, Stamp, StepHead};

const LATE: &str = "That phase or prompt has passed, so these orders were not used";

impl Table {
    /// The latest step. Only a started game has one.
    pub(crate) fn latest(&self) -> &Played {
        self.steps.back().expect("a started game has a step")
    }

    pub(crate) fn step_count(&self) -> u32 {
        self.steps.back().map_or(0, |played| played.head.index + 1)
    }

    pub(crate) fn decision(&self) -> &Decision {
        &self.latest().decision
    }

    pub(crate) fn stamp(&self) -> Stamp {
        Stamp {
            at: self.now,
            season: self.steps.back().map_or(0, |played| played.head.stamp.season),
        }
    }

    pub(crate) fn in_play(&self) -> Result<&Open, Refused> {
        self.saved.open.as_ref().ok_or_else(|| Refused::new(Refused::LATE, "The game is over"))
    }

    fn is_open(&self, decision: DecisionId) -> bool {
        self.saved.open.as_ref().is_some_and(|open| open.id == decision)
    }

    pub(crate) fn draft(&self, seat: SeatId) -> Option<&Draft> {
        self.saved.open.as_ref()?.drafts.get(&seat)
    }

    pub(crate) fn draft_mut(&mut self, seat: SeatId) -> Option<&mut Draft> {
        self.touch();
        Some(self.saved.open.as_mut()?.drafts.entry(seat).or_default())
    }

    pub(crate) fn draft_lines(&self, seat: SeatId) -> Vec<String> {
        let orders = self.draft(seat).into_iter().flat_map(|draft| &draft.orders);
        orders.map(|order| order.text.clone()).collect()
    }

    pub(crate) fn is_ready(&self, seat: SeatId) -> bool {
        self.draft(seat).is_some_and(|draft| draft.ready)
    }

    pub(crate) fn opening(&self) -> Result<Position, SetupError> {
        let entropy = self.saved.entropy;
        self.rules.start(&Setup {
            options: self.saved.options.only(self.rules.info().options),
            players: self.saved.players,
            seeds: Seeds { dice: entropy.dice, draws: entropy.draws },
        })
    }

    pub(crate) fn begin(&mut self, position: Position) {
        self.saved.stage = Stage::Playing;
        self.record(Cause::Start, position, None);
        self.start_feed();
    }

    /// Adds a step to the record, and opens the next decision if the step closed one.
    pub(crate) fn record(&mut self, cause: Cause, position: Position, step: Option<Step>) {
        let decision = position.decision();
        let over = position.ending().is_some();
        let before = self.steps.back();
        let new_phase = before.is_some_and(|before| before.decision.phase != decision.phase);
        let new_season = before.is_some_and(|before| before.decision.season != decision.season);
        let goes_on = matches!(cause, Cause::Acted { .. })
            && !new_phase
            && before.is_some_and(|before| before.decision.serial == decision.serial);
        let played = before.map_or(0, |before| before.head.phases_played);
        let phases_played = match cause {
            Cause::Start | Cause::Ended => played,
            Cause::TakenBack => played.saturating_sub(new_phase.into()),
            Cause::Resolved { .. } | Cause::Acted { .. } => played + u32::from(new_phase || over),
        };

        if over {
            self.finish();
        } else if !goes_on {
            self.saved.decisions += 1;
            self.saved.open = Some(Open {
                id: DecisionId(self.saved.decisions),
                opened: self.now,
                deadline: self.settings.allowance(decision.clock).deadline(self.clock_time()),
                drafts: Default::default(),
                graced: false,
            });
            self.saved.votes.retain(|(motion, _)| !new_season && *motion != Motion::Extend);
        }
        let head = StepHead {
            index: self.step_count(),
            stamp: Stamp { at: self.now, season: self.stamp().season.max(decision.season) },
            phases_played,
            deadline: self.saved.open.as_ref().filter(|_| !goes_on).and_then(|open| open.deadline),
            cause,
        };
        self.steps.push_back(Played { head, position, decision, step });
        self.follow_deals();
        self.touch();
    }

    fn finish(&mut self) {
        let saved = &mut self.saved;
        saved.stage = Stage::Finished;
        (saved.open, saved.pause) = (None, None);
        saved.votes.clear();
    }

    /// Ends a game in play from outside its rules.
    pub(crate) fn end(&mut self, kind: EndingKind, winners: Vec<SeatId>, reason: String) {
        let step = self.latest().position.end(Ending { kind, winners, reason });
        self.record(Cause::Ended, step.after.clone(), Some(step));
    }

    /// The operator ends the game, or closes the table before its start.
    pub fn shut(&mut self, now: brink_protocol::Time) {
        self.tick(now);
        let reason = "The server's operator has ended this table.";
        if self.saved.stage == Stage::Playing {
            self.end(EndingKind::Nobody, Vec::new(), reason.to_owned());
        }
        self.cancel(reason);
        self.tick(now);
    }

    pub(crate) fn resolve(&mut self) {
        self.count_misses();
        let drafts = self.saved.open.iter().flat_map(|open| open.drafts.values());
        let orders: Vec<StoredOrder> = drafts.flat_map(|draft| draft.orders.clone()).collect();
        let step = self.latest().position.resolve(&orders);
        self.record(Cause::Resolved { orders }, step.after.clone(), Some(step));
    }

    pub(crate) fn legal_orders(&self, seat: SeatId) -> Result<Vec<String>, Refused> {
        self.in_play()?;
        let view = self.latest().position.view(Viewer::Seat(seat));
        let choices =
            self.rules.choices(&view, &self.draft_lines(seat)).map_err(Refused::invalid)?;
        Ok(choices.into_iter().map(|choice| choice.order).collect())
    }

    /// A player's orders. Sending any shows that the player is there.
    pub(crate) fn submit(
        &mut self,
        seat: SeatId,
        decision: DecisionId,
        lines: &[String],
        ready: bool,
    ) -> Result<Receipt, Refused> {
        let phase = self.decision().phase.clone();
        let (receipt, _) = self.take_orders(seat, decision, lines, ready)?;
        self.saved.seats[seat.index()].heard_in = phase;
        self.stop_minding(seat);
        Ok(receipt)
    }

    /// Carries out the lines that act at once and seals the rest. Also says whether any acted.
    pub(crate) fn take_orders(
        &mut self,
        seat: SeatId,
        decision: DecisionId,
        lines: &[String],
        ready: bool,
    ) -> Result<(Receipt, bool), Refused> {
        self.in_play()?;
        if lines.len() > limits::ORDER_LINES {
            let reason = format!("A set of orders is at most {} lines", limits::ORDER_LINES);
            return Err(Refused::new(Refused::LIMIT, reason));
        }
        let view = self.latest().position.view(Viewer::Seat(seat));
        let timing = |line: &String| self.rules.timing(&view, line).unwrap_or(Timing::Sealed);
        let timings: Vec<Timing> = lines.iter().map(timing).collect();
        if !self.is_open(decision) && !timings.contains(&Timing::AnyTime) {
            return Err(Refused::new(Refused::LATE, LATE));
        }

        let mut verdicts = vec![Verdict::Refused { reason: LATE.to_owned() }; lines.len()];
        let (sealed, at_once): (Vec<usize>, Vec<usize>) =
            (0..lines.len()).partition(|&i| timings[i] == Timing::Sealed);
        let steps = self.step_count();
        for &i in &at_once {
            if self.is_open(decision) || timings[i] == Timing::AnyTime {
                verdicts[i] = self.act(seat, &lines[i]);
            }
        }
        let mut receipt = Receipt { decision, version: 0, verdicts, ready: false };
        if self.is_open(decision) {
            if at_once.is_empty() || !sealed.is_empty() {
                let sealed_lines: Vec<String> = sealed.iter().map(|&i| lines[i].clone()).collect();
                let review = self.rules.review(&view, &sealed_lines).map_err(Refused::invalid)?;
                for (i, verdict) in sealed.into_iter().zip(review.verdicts) {
                    receipt.verdicts[i] = verdict;
                }
                self.seal(seat, review.standing);
            }
            receipt.ready = ready
                && !receipt
                    .verdicts
                    .iter()
                    .any(|verdict| matches!(verdict, Verdict::Refused { .. }));
            if let Some(draft) = self.draft_mut(seat) {
                draft.version += 1;
                draft.ready = receipt.ready;
                receipt.version = draft.version;
            }
        }
        Ok((receipt, self.step_count() > steps))
    }

    fn act(&mut self, seat: SeatId, line: &str) -> Verdict {
        let acted = match (self.in_play(), &self.saved.pause) {
            (Err(over), _) => Err(over.reason),
            (_, Some(_)) => Err("The game is paused".to_owned()),
            _ => self.latest().position.act(seat, line).map_err(|refusal| refusal.0),
        };
        match acted {
            Ok((order, step)) => {
                self.record(
                    Cause::Acted { seat, order: order.clone() },
                    step.after.clone(),
                    Some(step),
                );
                Verdict::Accepted { order }
            }
            Err(reason) => Verdict::Refused { reason },
        }
    }

    /// An order that was already in the draft keeps its place in the order of receipt.
    fn seal(&mut self, seat: SeatId, standing: Vec<String>) {
        self.saved.orders_received += 1;
        let received = self.saved.orders_received;
        if let Some(draft) = self.draft_mut(seat) {
            let stored = |text: String| {
                let earlier = draft.orders.iter().find(|order| order.text == text);
                StoredOrder {
                    seat,
                    received: earlier.map_or(received, |order| order.received),
                    text,
                }
            };
            draft.orders = standing.into_iter().map(stored).collect();
        }
    }
}
