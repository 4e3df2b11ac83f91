//! Whose eyes each person may read the record through.

use std::ops::Range;

use brink_protocol::{Frame, Refused, Reply, Role, Stage, Viewer, limits};
use brink_rules::Rules;

use super::Table;
use crate::play::{BreachNews, load_steps};
use crate::{LoadError, PlayerId};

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
        let steps = load_steps(self.rules, self.steps().start, stored)?;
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
    /// The viewer that someone asked for, if they may have it; their own if they asked for none.
    pub(super) fn eyes_for(&self, role: Role, asked: Option<Viewer>) -> Result<Viewer, Refused> {
        let own = if let Role::Player(seat) = role { Viewer::Seat(seat) } else { Viewer::Public };
        let asked = asked.unwrap_or(own);
        if let Viewer::Seat(seat) = asked {
            self.parts.charter.real_seat(seat)?;
        }
        let fed = role == Role::Spectator && self.settings.feed_everything;
        if asked == own || asked == Viewer::Public || fed || self.stage_for(role) == Stage::Finished
        {
            Ok(asked)
        } else {
            Err(Refused::forbidden("At this table secrets stay secret until the game ends"))
        }
    }

    pub(super) fn grant_history(
        &self,
        player: PlayerId,
        from: u32,
        count: u32,
        eyes: Option<Viewer>,
    ) -> Result<HistoryGrant, Refused> {
        let role = self.role(player);
        let seated = matches!(role, Role::Player(_));
        let visible = if seated { self.parts.record.count() } else { self.parts.feed.steps() };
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

    /// The lines that a player's own reports gain. Nobody who borrows a seat's eyes gets them.
    pub(super) fn breach_news(&self, role: Role, viewer: Viewer) -> BreachNews {
        match role {
            Role::Player(seat) if viewer == Viewer::Seat(seat) => {
                self.parts.deals.breach_news(seat, &self.parts.charter)
            }
            _ => BreachNews::default(),
        }
    }
}
