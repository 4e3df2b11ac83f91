//! Time passing: what falls due, the server's absences, and a clock that is set back.

use std::time::Duration;

use brink_protocol::{Clock, DecisionId, Motion, Pace, Refused, SeatId, Stage, Time, TimeAllowed};

use super::Table;
use crate::play::PausedBy;
use crate::play::schedule::{DAY, Follows, HOUR};

/// Time enough for every client's backoff to bring it back.
const LEAST_AFTER_DOWNTIME: Duration = Duration::from_secs(30);
/// A clock that steps back by no more than this is taken to stand still.
const JITTER: Duration = Duration::from_secs(5);

impl Table {
    /// Does whatever is due.
    pub fn tick(&mut self, now: Time) {
        self.read_clock(now);
        if self.parts.seating.is_gathering() {
            self.tick_gathering();
        }
        if self.stage() == Stage::Playing {
            self.tick_playing();
        }
        self.advance_feed();
        self.call_standbys();
    }

    /// When [`Table::tick`] next has something to do.
    pub fn next_wake(&self) -> Option<Time> {
        let (clocks, feed) = (&self.parts.clocks, &self.parts.feed);
        let own = match clocks.pause() {
            _ if self.parts.seating.is_gathering() => Some(self.gathering_wake()),
            Some(pause) => Some(pause.until),
            None => clocks.deadline().or_else(|| self.stale_at()),
        };
        let feed = feed.next_wake(self.parts.talk.messages(), &self.settings, self.now);
        own.into_iter().chain(feed).min()
    }

    /// When a decision with no clock has waited too long. A game on a player's own machine is in
    /// nobody's way, so it waits for ever.
    pub(super) fn stale_at(&self) -> Option<Time> {
        self.parts.clocks.stale_at().filter(|_| !self.house.player_hosted)
    }

    fn read_clock(&mut self, now: Time) {
        if self.now.since(now) > JITTER {
            self.set_back_from = self.set_back_from.max(Some(self.now));
            self.now = now;
            let weekly = matches!(self.time_allowed(), TimeAllowed::Weekly(_));
            self.parts.clocks.set_back(weekly, now);
            self.parts.waiting_room.set_back(now);
            self.parts.feed.set_back(now);
        } else if self.set_back_from.take_if(|from| *from <= now).is_some()
            && self.next_wake().is_some_and(|wake| now.since(wake) > JITTER)
        {
            // It was the earlier reading that was wrong, and nobody has had the time in between.
            self.come_back(now);
        }
        self.now = self.now.max(now);
    }

    /// Nobody misses a turn because the server was away until `serving_since`, whether it was down
    /// or stalled. Call this before the table is given any later time.
    pub fn come_back(&mut self, serving_since: Time) {
        if *self.parts.updated >= serving_since {
            return;
        }
        self.now = self.now.max(serving_since);
        let least = self.least_notice();
        self.parts.waiting_room.come_back(self.settings.pace, serving_since);
        self.parts.clocks.come_back(least, serving_since);
        if self.house.player_hosted
            && self.parts.clocks.open().is_some_and(|it| it.deadline.is_some())
        {
            self.pause(DAY, "The game is paused because its host was away.", PausedBy::AbsentHost);
        }
    }

    /// The open decision's time.
    fn time_allowed(&self) -> TimeAllowed {
        let latest = self.parts.record.last();
        latest.map_or(TimeAllowed::Unlimited, |it| self.settings.time_allowed(it.decision.clock))
    }

    /// What people need to act on news of a deadline: a live decision's whole time, and a fifth of a
    /// slow one's or an hour.
    pub(super) fn least_notice(&self) -> Duration {
        let length = self.time_allowed().usual_length();
        length.min(HOUR).max(length / 5).max(LEAST_AFTER_DOWNTIME)
    }

    /// What an extension adds: the decision's whole time again or, on a weekly schedule, a day.
    pub(super) fn extension(&self) -> Duration {
        match self.time_allowed() {
            TimeAllowed::Weekly(_) => DAY,
            other => other.usual_length(),
        }
    }

    /// The deadline of a decision that opens now.
    pub(super) fn next_deadline(&self, clock: Clock) -> Option<Time> {
        let unhurried = self.settings.moves == TimeAllowed::Unlimited && self.has_one_person();
        if unhurried && matches!(clock, Clock::Seconds(_)) {
            return None;
        }
        let clocks = &self.parts.clocks;
        let follows = clocks.open().map_or(Follows::Nothing, |it| Follows::Decision(it.deadline));
        let allowed = self.settings.time_allowed(clock);
        self.settings.schedule.deadline(&allowed, clock, follows, clocks.reading(self.now))
    }

    fn has_one_person(&self) -> bool {
        self.parts.seating.seats().filter(|(_, seat)| seat.owner().is_some()).count() == 1
    }

    /// Holds a reaction window for a player who is aiming.
    pub(super) fn take_aim(&mut self, seat: SeatId, decision: DecisionId) -> Result<(), Refused> {
        let open = &self.parts.record.latest().decision;
        let waits = matches!(open.clock, Clock::Seconds(_)) && open.awaited.contains(&seat);
        if !(waits && self.parts.clocks.is_open(decision)) || self.is_ready(seat) {
            return Err(Refused::new(Refused::LATE, "No reaction window is waiting for you"));
        }
        if self.has_one_person() {
            self.parts.clocks.lift_deadline();
            return Ok(());
        }
        self.parts.clocks.wait_for_aim(seat, open.season)
    }

    pub(super) fn pause(&mut self, longest: Duration, reason: &str, by: PausedBy) {
        self.parts.votes.drop_motions(|motion| matches!(motion, Motion::Pause | Motion::Resume));
        self.parts.clocks.begin_pause(longest, reason, by, self.now);
        self.notice(reason);
    }

    pub(super) fn resume(&mut self, reason: &str) {
        self.parts.votes.drop_motions(|motion| matches!(motion, Motion::Pause | Motion::Resume));
        if self.parts.clocks.end_pause(self.now) {
            self.notice(reason);
        }
    }

    pub(super) fn extend(&mut self, reason: &str, decreed: bool) {
        if self.parts.clocks.extend(self.extension(), decreed) {
            self.notice(reason);
        }
    }

    pub(super) fn turn_slow(&mut self, reason: &str) {
        if self.settings.pace == Pace::Slow {
            return;
        }
        self.parts.charter.slow_down();
        if let Ok(settings) = self.parts.charter.settings() {
            self.settings = settings;
        }
        let deadline = self.next_deadline(self.parts.record.latest().decision.clock);
        self.parts.clocks.retime(deadline, self.now);
        self.notice(reason);
    }

    /// Holds back what has changed, and releases what has waited long enough.
    pub(super) fn advance_feed(&mut self) {
        if !self.parts.seating.has_started() {
            return;
        }
        if self.affairs_have_changed() {
            self.parts.feed.hold_standing(self.standing(), self.parts.record.stamp(self.now));
        }
        let (heard, feed) = (self.released_messages(), &mut self.parts.feed);
        let title =
            feed.step().filter(|_| self.settings.posts_results).map(|step| step.title.clone());
        let (was_over, steps) = (feed.shows_the_end(), feed.steps());
        feed.advance(self.parts.talk.messages(), &self.settings, self.now);
        let (ended, stepped) = (feed.shows_the_end() && !was_over, feed.steps() > steps);

        // Profiles are public, so they change when the feed shows the end.
        let latest = self.parts.record.latest();
        if let Some(ending) = latest.position.ending().filter(|_| ended) {
            let attendance = &self.parts.attendance;
            self.outbox.credits =
                attendance.credits(&self.parts.seating, ending, &latest.survivors);
            self.outbox.result = self.result();
        }
        let feed = &self.parts.feed;
        let new_phase = stepped && feed.step().map(|step| &step.title) != title.as_ref();
        self.post_news(stepped, new_phase, ended, heard..self.released_messages());
    }
}
