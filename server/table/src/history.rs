//! The record of steps, and whose eyes each person may read it through.

use std::ops::Range;

use brink_protocol::{
    Frame, Refused, Reply, Report, ReportLine, Role, Stage, Tone, Viewer, limits,
};
use brink_rules::{Decision, Position, Rules, Step};

use crate::deals::BreachNews;
use crate::saved::{Cause, SavedStep, StepHead};
use crate::{LoadError, PlayerId, Table};

/// A step in memory.
pub(crate) struct Played {
    pub head: StepHead,
    pub position: Position,
    pub decision: Decision,
    /// Absent where the game took no step, and for the oldest step loaded, which is kept only as
    /// the next one's starting point.
    pub step: Option<Step>,
}

impl Played {
    pub fn to_json(&self) -> String {
        let events = self.step.as_ref().map(Step::events_json).unwrap_or_default();
        let saved = SavedStep { head: self.head.clone(), state: self.position.to_json(), events };
        serde_json::to_string(&saved).expect("a step's maps have text keys")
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
pub(crate) fn load(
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
        let step = before
            .map(|before| rules.load_step(&before.position, &position, &events))
            .transpose()?;
        steps.push(Played { head, decision: position.decision(), position, step });
    }
    Ok(steps)
}

/// Leave to read some steps through one viewer's eyes.
pub struct HistoryGrant {
    rules: &'static dyn Rules,
    viewer: Viewer,
    frames: Range<u32>,
    visible: u32,
    breaches: BreachNews,
}

impl HistoryGrant {
    /// The stored steps that [`HistoryGrant::render`] needs.
    pub fn steps(&self) -> Range<u32> {
        if self.frames.is_empty() {
            0..0
        } else {
            self.frames.start.saturating_sub(1)..self.frames.end
        }
    }

    pub fn render(&self, stored: &[String]) -> Result<Reply, LoadError> {
        let steps = load(self.rules, self.steps().start, stored)?;
        let granted = steps.iter().filter(|played| self.frames.contains(&played.head.index));
        let frames: Vec<Frame> =
            granted.map(|played| self.breaches.added_to(played.frame(self.viewer))).collect();
        if frames.len() != self.frames.len() {
            return Err(LoadError::MissingSteps);
        }
        Ok(Reply::History { frames, steps: self.visible })
    }
}

impl Table {
    pub(crate) fn played(&self, index: u32) -> Option<&Played> {
        self.steps.get(index.checked_sub(self.saved.first_step)? as usize)
    }

    /// How many steps this role may see.
    pub(crate) fn steps_for(&self, role: Role) -> u32 {
        if matches!(role, Role::Player(_)) { self.step_count() } else { self.saved.feed.steps }
    }

    /// The viewer that someone asked for, if they may have it; their own if they asked for none.
    pub(crate) fn eyes_for(&self, role: Role, asked: Option<Viewer>) -> Result<Viewer, Refused> {
        let own = if let Role::Player(seat) = role { Viewer::Seat(seat) } else { Viewer::Public };
        let asked = asked.unwrap_or(own);
        if let Viewer::Seat(seat) = asked {
            self.real_seat(seat)?;
        }
        let fed = role == Role::Spectator && self.settings.feed_everything;
        if asked == own || asked == Viewer::Public || fed || self.stage_for(role) == Stage::Finished
        {
            Ok(asked)
        } else {
            Err(Refused::forbidden("At this table secrets stay secret until the game ends"))
        }
    }

    pub(crate) fn grant_history(
        &self,
        player: PlayerId,
        from: u32,
        count: u32,
        eyes: Option<Viewer>,
    ) -> Result<HistoryGrant, Refused> {
        let role = self.role(player);
        let visible = self.steps_for(role);
        let end = from.saturating_add(count.min(limits::HISTORY_FRAMES)).min(visible);
        let viewer = self.eyes_for(role, eyes)?;
        Ok(HistoryGrant {
            rules: self.rules,
            viewer,
            breaches: self.breach_news(role, viewer),
            frames: from.min(end)..end,
            visible,
        })
    }

    /// Lets go of the steps that every audience has had, but for the last and the one before it.
    pub(crate) fn forget_old_steps(&mut self) {
        let first = self.saved.feed.steps.saturating_sub(2).max(self.saved.first_step);
        self.steps.drain(..(first - self.saved.first_step) as usize);
        self.saved.first_step = first;
    }
}
