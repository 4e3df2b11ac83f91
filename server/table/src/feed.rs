//! The spectators' delay. Everything that anyone without a seat learns of a started game, on any
//! route, is read from `saved.feed`, which only [`Table::advance_feed`] moves.

use brink_protocol::{Role, Stage, TableInfo, Time};

use crate::saved::{Feed, Stamp};
use crate::schedule::wall_clock;
use crate::settings::HOUR;
use crate::{Reminder, Table};

impl Table {
    /// That a game has started, and who sits where, is known at once.
    pub(crate) fn start_feed(&mut self) {
        self.saved.feed =
            Feed { info: Some(self.info()), messages: self.messages.len(), ..Feed::default() };
    }

    pub(crate) fn public_info(&self) -> TableInfo {
        self.saved.feed.info.clone().unwrap_or_else(|| self.info())
    }

    pub(crate) fn public_stage(&self) -> Stage {
        self.saved.feed.info.as_ref().map_or(self.saved.stage, |info| info.stage)
    }

    /// The stage as someone in this role may know it.
    pub(crate) fn stage_for(&self, role: Role) -> Stage {
        match role {
            Role::Guest(_) | Role::Player(_) => self.saved.stage,
            Role::Spectator | Role::GameMaster => self.public_stage(),
        }
    }

    fn is_ripe(&self, stamp: Stamp) -> bool {
        stamp.at + self.settings.delay <= self.now
    }

    fn ripe_steps(&self) -> usize {
        self.steps.partition_point(|played| self.is_ripe(played.head.stamp))
    }

    /// Holds back what has changed, and releases what has waited long enough.
    pub(crate) fn advance_feed(&mut self) {
        if !self.started() {
            self.saved.feed.messages = self.messages.len();
            return;
        }
        if self.pending.changed {
            let (stamp, info) = (self.stamp(), self.info());
            let feed = &mut self.saved.feed;
            if feed.held.back().map(|(_, held)| held).or(feed.info.as_ref()) != Some(&info) {
                feed.held.push_back((stamp, info));
            }
        }

        // Seasons are counted from the newest step whose seconds have passed. Counted from the
        // live game, the moment of a release would announce that a phase had just resolved.
        let Some(horizon) = self.ripe_steps().checked_sub(1).map(|last| &self.steps[last]) else {
            return;
        };
        let (season, over) = (horizon.head.stamp.season, horizon.position.ending().is_some());
        let is_out = |stamp: Stamp| {
            self.is_ripe(stamp) && (over || stamp.season + self.settings.delay_seasons <= season)
        };
        let feed = &self.saved.feed;
        let steps = self.saved.first_step
            + self.steps.partition_point(|played| is_out(played.head.stamp)) as u32;
        let messages = feed.messages
            + self.messages[feed.messages..].partition_point(|message| is_out(message.stamp));
        let infos = feed.held.partition_point(|(stamp, _)| is_out(*stamp));
        if (steps, messages, infos) == (feed.steps, feed.messages, 0) {
            return;
        }

        let (was_over, new_step) = (self.public_stage() == Stage::Finished, steps > feed.steps);
        let feed = &mut self.saved.feed;
        (feed.steps, feed.messages) = (steps.max(feed.steps), messages);
        if let Some((_, info)) = feed.held.drain(..infos).next_back() {
            feed.info = Some(info);
        }
        if !was_over && self.public_stage() == Stage::Finished {
            // Profiles are public, so they change when the feed shows the end.
            self.pending.credits = self.credits();
        }
        if new_step {
            self.pending.reminder = self.reminder();
        }
        self.touch();
    }

    /// When the next thing that is held back has waited its seconds.
    pub(crate) fn feed_wake(&self) -> Option<Time> {
        let feed = &self.saved.feed;
        let step = self.steps.get(self.ripe_steps()).map(|played| played.head.stamp);
        let message = self.messages[feed.messages..]
            .iter()
            .map(|message| message.stamp)
            .find(|&stamp| !self.is_ripe(stamp));
        let info = feed.held.iter().map(|&(stamp, _)| stamp).find(|&stamp| !self.is_ripe(stamp));
        [step, message, info]
            .into_iter()
            .flatten()
            .map(|stamp| stamp.at + self.settings.delay)
            .min()
    }

    /// The webhook's post for the step just released, if that opened a slow deadline.
    fn reminder(&self) -> Option<Reminder> {
        let url = self.saved.webhook.clone()?;
        let played = self.played(self.saved.feed.steps.checked_sub(1)?)?;
        let deadline = played
            .head
            .deadline
            .filter(|&due| due > self.now && due.since(played.head.stamp.at) >= HOUR)?;
        let due = wall_clock(deadline, &self.settings.zone);
        Some(Reminder {
            url,
            text: format!("{}: {} due {due}", self.saved.name, played.decision.title),
        })
    }
}
