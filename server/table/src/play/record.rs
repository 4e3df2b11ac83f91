//! The record of steps. Only the latest few are in memory, with those that spectators are about to
//! see, however long the game and its delay.

use std::collections::BTreeMap;
use std::ops::Range;

use brink_protocol::{Clock, Frame, Report, ReportLine, SeatId, Time, Tone, Viewer};
use brink_rules::{Decision, Position, Rules, Step, StoredOrder};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::LoadError;
use crate::stored::{Tracked, part, to_json};

/// How far a take-back can reach: over builds and retreats, to the moves.
pub(super) const TAKE_BACK_STEPS: u32 = 3;

/// When something happened, by both measures of the spectators' delay.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub at: Time,
    /// Never goes back, even at a take-back.
    pub season: u32,
}

/// What made a step.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cause {
    Start,
    Resolved { orders: Vec<StoredOrder> },
    Acted { seat: SeatId, order: String },
    Ended,
    TakenBack,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct StepHead {
    pub index: u32,
    pub stamp: Stamp,
    pub phases_played: u32,
    /// The deadline that it opened.
    pub deadline: Option<Time>,
    pub cause: Cause,
}

#[derive(Serialize, Deserialize)]
struct SavedStep {
    head: StepHead,
    state: Value,
    events: Value,
}

/// A step in memory.
pub(crate) struct Played {
    pub head: StepHead,
    pub position: Position,
    pub decision: Decision,
    pub survivors: Vec<SeatId>,
    /// Absent where the game took no step, or the step is not `whole`.
    pub step: Option<Step>,
    /// False if it was loaded without the step before, which its report needs.
    whole: bool,
}

impl Played {
    fn new(head: StepHead, position: Position, step: Option<Step>, whole: bool) -> Self {
        let (decision, survivors) = (position.decision(), position.survivors());
        Self { head, position, decision, survivors, step, whole }
    }

    pub fn to_json(&self) -> String {
        let events = self.step.as_ref().map(Step::events_json).unwrap_or_default();
        to_json(&SavedStep { head: self.head.clone(), state: self.position.to_json(), events })
    }

    pub fn frame(&self, viewer: Viewer) -> Frame {
        let news = |title: &str, kind: &str, text: String| Report {
            title: title.to_owned(),
            lines: vec![ReportLine {
                kind: kind.to_owned(),
                text,
                tone: Tone::Alarm,
                ..ReportLine::default()
            }],
        };
        let report = match (&self.head.cause, &self.step, self.position.ending()) {
            (Cause::Ended, _, Some(ending)) => news("The end", "end", ending.reason.clone()),
            (Cause::TakenBack, ..) => news(
                "Taken back",
                "take_back",
                format!("The game master took back {}.", self.decision.title),
            ),
            (_, Some(step), _) => step.report(viewer),
            (_, None, _) => Report::default(),
        };
        Frame {
            step: self.head.index,
            at: self.head.stamp.at,
            viewer,
            phase: self.decision.phase.clone(),
            title: self.decision.title.clone(),
            phases_played: self.head.phases_played,
            over: self.position.ending().is_some(),
            view: self.position.view(viewer),
            report,
        }
    }
}

/// Opens consecutive stored steps.
pub(crate) fn load_steps(
    rules: &dyn Rules,
    first: u32,
    stored: &[String],
) -> Result<Vec<Played>, LoadError> {
    let mut steps: Vec<Played> = Vec::with_capacity(stored.len());
    for (index, json) in (first..).zip(stored) {
        let SavedStep { head, state, events } = serde_json::from_str(json)?;
        if head.index != index {
            return Err(LoadError::MissingSteps);
        }
        let position = rules.load(&state)?;
        let before = steps.last().filter(|_| !events.is_null());
        let step =
            before.map(|it| rules.load_step(&it.position, &position, &events)).transpose()?;
        let whole = step.is_some() || events.is_null();
        steps.push(Played::new(head, position, step, whole));
    }
    Ok(steps)
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Record {
    count: Tracked<u32>,
    #[serde(skip)]
    steps: BTreeMap<u32, Played>,
    /// How many of the latest steps are not yet stored.
    #[serde(skip)]
    unstored: u32,
}

part!(Record { count } beside { steps, unstored });

impl Record {
    /// The first of the steps that a running table always has in memory.
    pub fn first_recent(count: u32, can_take_back: bool) -> u32 {
        count.saturating_sub(1 + if can_take_back { TAKE_BACK_STEPS } else { 1 })
    }

    pub fn count(&self) -> u32 {
        *self.count
    }

    pub fn get(&self, index: u32) -> Option<&Played> {
        self.steps.get(&index)
    }

    pub fn last(&self) -> Option<&Played> {
        self.get(self.count.checked_sub(1)?)
    }

    /// The latest step. Only a started game has one.
    pub fn latest(&self) -> &Played {
        self.last().expect("a started game has a step")
    }

    pub fn stamp(&self, now: Time) -> Stamp {
        Stamp { at: now, season: self.last().map_or(0, |played| played.head.stamp.season) }
    }

    /// Whether a step to this decision leaves the open one open, as most that act at once do.
    pub fn goes_on(&self, cause: &Cause, next: &Decision) -> bool {
        let same = |was: &Decision| (&was.phase, was.serial) == (&next.phase, next.serial);
        matches!(cause, Cause::Acted { .. }) && self.last().is_some_and(|it| same(&it.decision))
    }

    /// Adds a step that the game took.
    pub fn add(&mut self, cause: Cause, step: Step, deadline: Option<Time>, now: Time) {
        let (before, after) = (self.latest(), &step.after);
        let ends_phase = !matches!(cause, Cause::Ended)
            && (after.ending().is_some() || after.decision().phase != before.decision.phase);
        let phases_played = before.head.phases_played + u32::from(ends_phase);
        self.push(cause, step.after.clone(), Some(step), phases_played, deadline, now);
    }

    pub fn begin(&mut self, opening: Position, deadline: Option<Time>, now: Time) {
        self.push(Cause::Start, opening, None, 0, deadline, now);
    }

    /// Adds a step that has an earlier one's position.
    pub fn return_to(&mut self, index: u32, deadline: Option<Time>, now: Time) {
        let Played { head, position, .. } = &self.steps[&index];
        self.push(Cause::TakenBack, position.clone(), None, head.phases_played, deadline, now);
    }

    fn push(
        &mut self,
        cause: Cause,
        position: Position,
        step: Option<Step>,
        phases_played: u32,
        deadline: Option<Time>,
        now: Time,
    ) {
        let (index, stamp) = (*self.count, self.stamp(now));
        let head = StepHead { index, stamp, phases_played, deadline, cause };
        let mut played = Played::new(head, position, step, true);
        played.head.stamp.season = stamp.season.max(played.decision.season);
        self.steps.insert(index, played);
        *self.count.edit() += 1;
        self.unstored += 1;
    }

    /// The step that taking this one back returns to, if it is an adjudication. Retreats and builds
    /// that only bots had to order are passed over, since they would resolve again at once.
    pub fn reopens(&self, index: u32, is_attended: impl Fn(SeatId) -> bool) -> Option<u32> {
        let mut target = None;
        for earlier in (index.saturating_sub(TAKE_BACK_STEPS)..index).rev() {
            let cause = self.get(earlier + 1).map(|played| &played.head.cause);
            let (Some(Cause::Resolved { .. }), Some(played)) = (cause, self.get(earlier)) else {
                break;
            };
            target = Some(earlier);
            let Decision { clock, awaited, .. } = &played.decision;
            if *clock == Clock::Moves || awaited.iter().any(|&seat| is_attended(seat)) {
                break;
            }
        }
        target
    }

    /// The stored steps to supply before these can all be shown.
    pub fn lacks(&self, mut shown: Range<u32>) -> Option<Range<u32>> {
        let lacking = |index: &u32| self.get(*index).is_none_or(|played| !played.whole);
        let first = shown.find(lacking)?;
        Some(first.saturating_sub(1)..shown.rfind(lacking).unwrap_or(first) + 1)
    }

    /// Takes steps from the store.
    pub fn supply(&mut self, steps: Vec<Played>) {
        for played in steps {
            let index = played.head.index;
            if self.get(index).is_none_or(|known| !known.whole) {
                self.steps.insert(index, played);
            }
            self.count.set(self.count().max(index + 1));
        }
    }

    pub fn take_unstored(&mut self) -> Vec<(u32, String)> {
        let first = *self.count - std::mem::take(&mut self.unstored);
        self.steps.range(first..).map(|(&index, played)| (index, played.to_json())).collect()
    }

    /// Lets go of all but the recent steps and these.
    pub fn keep_only(&mut self, others: Range<u32>, can_take_back: bool) {
        let recent = Self::first_recent(*self.count, can_take_back);
        self.steps.retain(|index, _| *index >= recent || others.contains(index));
    }
}
