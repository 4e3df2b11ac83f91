//! Deadlines, pauses, and coming back after the server was away.

use std::time::Duration;

use brink_protocol::{Motion, Pace, Stage, Time};

use crate::Table;
use crate::saved::{Pause, PausedBy};
use crate::settings::{Allowance, DAY, HOUR, Settings};

/// Time enough for every client's backoff to bring it back.
const LEAST_AFTER_DOWNTIME: Duration = Duration::from_secs(30);

impl Table {
    /// Does whatever is due. A clock that steps back is taken to stand still.
    pub fn tick(&mut self, now: Time) {
        self.now = self.now.max(now);
        if self.gathering() {
            self.tick_gathering();
        }
        if self.saved.stage == Stage::Playing {
            self.tick_playing();
        }
        self.advance_feed();
    }

    fn tick_playing(&mut self) {
        if self.saved.pause.as_ref().is_some_and(|pause| pause.until <= self.now) {
            self.resume("The pause has run out.");
        }
        self.carry_votes();
        let (Some(open), None) = (&self.saved.open, &self.saved.pause) else { return };
        let due = open.deadline.is_some_and(|deadline| deadline <= self.now);
        let all_ready = self
            .decision()
            .awaited
            .iter()
            .all(|&seat| self.is_ready(seat) && !self.needs_bot(seat));
        let early = all_ready && (open.deadline.is_none() || !self.waits_for_its_people());
        if early || (due && !self.give_grace()) {
            self.resolve();
        }
    }

    /// When [`Table::tick`] next has something to do.
    pub fn next_wake(&self) -> Option<Time> {
        let own = match (&self.saved.pause, &self.saved.open) {
            _ if self.gathering() => Some(self.gathering_wake()),
            (Some(pause), _) => Some(pause.until),
            (None, open) => open.as_ref().and_then(|open| open.deadline),
        };
        own.into_iter().chain(self.feed_wake()).min()
    }

    /// Now as deadlines count it: time stands still in a pause.
    pub(crate) fn clock_time(&self) -> Time {
        self.saved.pause.as_ref().map_or(self.now, |pause| pause.since)
    }

    pub(crate) fn deadline(&self) -> Option<Time> {
        self.saved.open.as_ref().filter(|_| self.saved.pause.is_none())?.deadline
    }

    fn allowance(&self) -> Allowance {
        self.settings.allowance(self.decision().clock)
    }

    pub(crate) fn move_deadline(&mut self, to: impl FnOnce(Time) -> Time) {
        if let Some(open) = &mut self.saved.open {
            open.deadline = open.deadline.map(to);
        }
        self.touch();
    }

    pub(crate) fn pause_budget_left(&self) -> Duration {
        self.settings.pause_budget.saturating_sub(self.saved.paused_by_vote)
    }

    pub(crate) fn pause(&mut self, longest: Duration, reason: &str, by: PausedBy) {
        self.stop_pause();
        let (since, until) = (self.now, self.now + longest);
        self.saved.pause = Some(Pause { since, until, reason: reason.to_owned(), by });
        self.notice(reason);
    }

    pub(crate) fn resume(&mut self, reason: &str) {
        if self.stop_pause() {
            self.notice(reason);
        }
    }

    /// Gives the open decision back the time that the pause took.
    fn stop_pause(&mut self) -> bool {
        self.saved.votes.retain(|(motion, _)| !matches!(motion, Motion::Pause | Motion::Resume));
        let Some(pause) = self.saved.pause.take() else { return false };
        if pause.by == PausedBy::Vote {
            self.saved.paused_by_vote += self.now.min(pause.until).since(pause.since);
        }
        let paused_for = self.now.since(pause.since);
        self.move_deadline(|deadline| deadline + paused_for);
        true
    }

    /// Adds the decision's whole time again or, on a weekly schedule, a day.
    pub(crate) fn extend(&mut self, reason: &str) {
        let more = match self.allowance() {
            Allowance::Weekly(_) => DAY,
            other => other.usual_length(),
        };
        self.move_deadline(|deadline| deadline + more);
        self.notice(reason);
    }

    pub(crate) fn turn_slow(&mut self, reason: &str) {
        if self.settings.pace == Pace::Slow {
            return;
        }
        let (day, half) = (DAY.as_secs(), DAY.as_secs() / 2);
        let options = self.saved.options.clone().with("move_seconds", day);
        let options = options.with("retreat_seconds", half).with("build_seconds", half);
        if let Ok(settings) = Settings::read(&options, self.saved.titles.len()) {
            (self.saved.options, self.settings) = (options, settings);
            let deadline = self.allowance().deadline(self.clock_time());
            if let Some(open) = &mut self.saved.open {
                open.deadline = deadline;
            }
            self.notice(reason);
        }
    }

    /// Nobody misses a turn because the server was away: a live decision gets its whole time
    /// again, and a slow one at least a fifth of it or an hour.
    pub fn come_back(&mut self, serving_since: Time) {
        if self.saved.updated >= serving_since
            || self.saved.open.as_ref().is_none_or(|open| open.deadline.is_none())
        {
            return;
        }
        self.now = serving_since;
        let length = self.allowance().usual_length();
        let least = length.min(HOUR).max(length / 5).max(LEAST_AFTER_DOWNTIME);
        let earliest = self.clock_time() + least;
        self.move_deadline(|deadline| deadline.max(earliest));
        if self.house.player_hosted {
            self.pause(DAY, "The game is paused because its host was away.", PausedBy::AbsentHost);
        }
    }
}
