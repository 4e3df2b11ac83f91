//! The open decision's deadline, and pauses.

use std::time::Duration;

use brink_protocol::{DecisionId, Refused, SeatId, Time, limits};
use serde::{Deserialize, Serialize};

use super::schedule::DAY;
use crate::stored::{Tracked, part};

/// How often one decision can be extended.
const EXTENSIONS: u8 = 5;
/// How long a decision with no clock waits.
const WITHOUT_A_CLOCK: Duration = DAY.saturating_mul(30);

pub(crate) fn one_more_extension(so_far: u8) -> Result<(), Refused> {
    if so_far >= EXTENSIONS {
        let reason = format!("A deadline can be extended {EXTENSIONS} times");
        return Err(Refused::new(Refused::LIMIT, reason));
    }
    Ok(())
}

/// The decision that is open.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Open {
    pub id: DecisionId,
    pub opened: Time,
    /// During a pause, the deadline as it stood when the pause began.
    pub deadline: Option<Time>,
    /// The reading of the clock from which the deadline was last worked out.
    timed_from: Time,
    pub graced: bool,
    pub extensions: u8,
    /// Those of them that the game master gave.
    decreed: u8,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pause {
    since: Time,
    pub until: Time,
    pub reason: String,
    pub by: PausedBy,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum PausedBy {
    /// It spends the table's budget.
    Vote,
    /// No vote ends it.
    GameMaster,
    AbsentHost,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Clocks {
    open: Tracked<Option<Open>>,
    /// The last decision's id.
    decisions: Tracked<u64>,
    pause: Tracked<Option<Pause>>,
    paused_by_vote: Tracked<Duration>,
    /// A season, and the seats that have held a reaction window in it.
    #[serde(default)]
    aimed: Tracked<(u32, Vec<SeatId>)>,
}

part!(Clocks { open, decisions, pause, paused_by_vote, aimed });

impl Clocks {
    pub fn open(&self) -> Option<&Open> {
        self.open.as_ref()
    }

    pub fn in_play(&self) -> Result<&Open, Refused> {
        self.open().ok_or_else(|| Refused::new(Refused::LATE, "The game is over"))
    }

    pub fn is_open(&self, decision: DecisionId) -> bool {
        self.open().is_some_and(|open| open.id == decision)
    }

    pub fn pause(&self) -> Option<&Pause> {
        self.pause.as_ref()
    }

    /// Absent with no clock, and during a pause.
    pub fn deadline(&self) -> Option<Time> {
        self.open().filter(|_| self.pause.is_none())?.deadline
    }

    /// When a decision with no clock has waited too long.
    pub fn stale_at(&self) -> Option<Time> {
        let open = self.open().filter(|open| open.deadline.is_none() && self.pause.is_none())?;
        Some(open.timed_from + WITHOUT_A_CLOCK)
    }

    /// Now as deadlines count it: time stands still in a pause.
    pub fn reading(&self, now: Time) -> Time {
        self.pause().map_or(now, |pause| pause.since)
    }

    pub fn budget_left(&self, budget: Duration) -> Duration {
        budget.saturating_sub(*self.paused_by_vote)
    }

    pub fn open_next(&mut self, deadline: Option<Time>, now: Time) {
        *self.decisions.edit() += 1;
        self.open.set(Some(Open {
            id: DecisionId(*self.decisions),
            opened: now,
            deadline,
            timed_from: self.reading(now),
            graced: false,
            extensions: 0,
            decreed: 0,
        }));
    }

    /// The open decision waits for as long as it takes.
    pub fn lift_deadline(&mut self) {
        self.change(|open| open.deadline = None);
    }

    /// Gives a seat its time to aim, if it has not had that this season.
    pub fn wait_for_aim(&mut self, seat: SeatId, season: u32) -> Result<(), Refused> {
        let mut seats = if self.aimed.0 == season { self.aimed.1.clone() } else { Vec::new() };
        if seats.contains(&seat) {
            return Err(Refused::new(Refused::LIMIT, "A window waits for you once a season"));
        }
        seats.push(seat);
        self.aimed.set((season, seats));
        let more = Duration::from_secs(limits::AIM_SECONDS);
        self.change(|open| open.deadline = open.deadline.map(|deadline| deadline + more));
        Ok(())
    }

    pub fn stop(&mut self) {
        self.open.set(None);
        self.pause.set(None);
    }

    fn change(&mut self, change: impl FnOnce(&mut Open)) {
        let mut open = self.open.clone();
        open.as_mut().map(change);
        self.open.set(open);
    }

    /// Gives the open decision a new deadline, with no extensions.
    pub fn retime(&mut self, deadline: Option<Time>, now: Time) {
        let now = self.reading(now);
        self.change(|open| (open.deadline, open.timed_from, open.decreed) = (deadline, now, 0));
    }

    pub fn give_grace(&mut self, grace: Duration, now: Time) {
        self.retime(Some(now + grace), now);
        self.change(|open| open.graced = true);
    }

    pub fn begin_pause(&mut self, longest: Duration, reason: &str, by: PausedBy, now: Time) {
        self.end_pause(now);
        self.pause.set(Some(Pause { since: now, until: now + longest, reason: reason.into(), by }));
    }

    /// Gives the open decision back the time that the pause took. Says whether there was one.
    pub fn end_pause(&mut self, now: Time) -> bool {
        let Some(Pause { since, until, by, .. }) = self.pause.clone() else { return false };
        self.pause.set(None);
        if by == PausedBy::Vote {
            *self.paused_by_vote.edit() += now.min(until).since(since);
        }
        self.change(|open| {
            open.deadline = open.deadline.map(|deadline| deadline + now.since(since));
            open.timed_from = now;
        });
        true
    }

    pub fn can_extend(&self) -> Result<(), Refused> {
        match self.in_play()? {
            Open { deadline: None, .. } => Err(Refused::invalid("There is no deadline to extend")),
            Open { extensions, .. } => one_more_extension(*extensions),
        }
    }

    /// Says whether it could.
    pub fn extend(&mut self, more: Duration, decreed: bool) -> bool {
        let can = self.can_extend().is_ok();
        if can {
            self.change(|open| {
                open.deadline = open.deadline.map(|deadline| deadline + more);
                open.extensions += 1;
                open.decreed += u8::from(decreed);
            });
        }
        can
    }

    /// Takes back one of the game master's extensions, but leaves the players the `least` time that
    /// they had. Says whether there was one.
    pub fn undo_extension(&mut self, less: Duration, least: Duration, now: Time) -> bool {
        let can = self.open().is_some_and(|open| open.decreed > 0);
        let earliest = self.reading(now) + least;
        if can {
            self.change(|open| {
                open.deadline = open.deadline.map(|due| before(due, less).max(earliest).min(due));
                open.extensions -= 1;
                open.decreed -= 1;
            });
        }
        can
    }

    /// After the server was away, a deadline is at `least` this far off. A decision with no clock
    /// that went stale meanwhile gets a day.
    pub fn come_back(&mut self, least: Duration, now: Time) {
        let now = self.reading(now);
        let stale = self.stale_at().is_some_and(|stale| stale <= now);
        self.change(|open| match open.deadline {
            Some(deadline) if deadline < now + least => {
                (open.deadline, open.timed_from) = (Some(now + least), now);
            }
            None if stale => open.timed_from = before(now + DAY, WITHOUT_A_CLOCK),
            _ => {}
        });
    }

    /// The clock has been set back. Whatever was timed from the wrong reading keeps its length,
    /// except for a deadline that is `fixed` to a time of the week.
    pub fn set_back(&mut self, fixed: bool, now: Time) {
        if let Some(pause) = self.pause().filter(|pause| pause.since > now).cloned() {
            let until = now + pause.until.since(pause.since);
            self.pause.set(Some(Pause { since: now, until, ..pause }));
        }
        self.change(|open| {
            let ahead = if fixed { Duration::ZERO } else { open.timed_from.since(now) };
            open.deadline = open.deadline.map(|deadline| before(deadline, ahead));
            (open.opened, open.timed_from) = (open.opened.min(now), open.timed_from.min(now));
        });
    }
}

fn before(time: Time, span: Duration) -> Time {
    Time(0) + time.since(Time(0) + span)
}
