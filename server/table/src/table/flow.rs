//! From one decision to the next: when it closes, who missed it, and what each step sets going.

use brink_protocol::{Clock, Ending, EndingKind, Motion, Pace, SeatId, Stage, Time, Viewer};
use brink_rules::{Position, Step};

use super::Table;
use crate::feed::Held;
use crate::play::{Cause, Electorate, Open, PausedBy, Played};
use crate::seating::Presence;

impl Table {
    /// The latest step. Only a started game has one.
    pub(super) fn latest(&self) -> &Played {
        self.parts.record.latest()
    }

    pub(super) fn electorate(&self) -> Electorate<'_> {
        Electorate { seating: &self.parts.seating, latest: self.latest() }
    }

    pub(super) fn is_attended(&self, seat: SeatId) -> bool {
        self.parts.seating.seat(seat).attendant().is_some()
    }

    /// Whether a replacement may have the seat.
    pub(super) fn is_offered(&self, seat: SeatId) -> bool {
        self.stage() == Stage::Playing
            && self.parts.seating.seat(seat).presence != Presence::Here
            && self.latest().survivors.contains(&seat)
    }

    /// In a slow game a seat that is on offer waits for the deadline, whatever its bot has ordered,
    /// so that a replacement has time to come.
    pub(super) fn is_ready(&self, seat: SeatId) -> bool {
        let timed = self.parts.clocks.open().is_some_and(|open| open.deadline.is_some());
        self.parts.drafts.is_ready(seat)
            && !(timed && self.settings.pace == Pace::Slow && self.is_offered(seat))
    }

    pub(super) fn tick_playing(&mut self) {
        if self.parts.clocks.pause().is_some_and(|pause| pause.until <= self.now) {
            self.resume("The pause has run out.");
        }
        self.carry_votes();
        let (Some(&Open { deadline, .. }), None) =
            (self.parts.clocks.open(), self.parts.clocks.pause())
        else {
            return;
        };
        let awaited = &self.latest().decision.awaited;
        let all_ready = awaited.iter().all(|&seat| self.is_ready(seat) && !self.needs_bot(seat));
        let early = all_ready && (deadline.is_none() || !self.waits_for_its_people());
        if early || (deadline.is_some_and(|due| due <= self.now) && !self.give_grace()) {
            self.resolve();
        } else if self.stale_at().is_some_and(|stale| stale <= self.now) {
            self.stop_waiting();
        }
    }

    /// With every surviving person away, bots would finish the game in a blink. It keeps to its
    /// deadlines instead, so that there is a game to come back to.
    fn waits_for_its_people(&self) -> bool {
        let mut seats = self.latest().survivors.iter().map(|&seat| self.parts.seating.seat(seat));
        seats.clone().any(|seat| seat.presence == Presence::Away)
            && seats.all(|seat| seat.attendant().is_none())
    }

    /// The people who owe moves. Silence in retreats and builds is never a miss: the defaults are
    /// often what a player wants, and whether there was anything to order can be a secret.
    fn expected(&self) -> Vec<SeatId> {
        let decision = &self.latest().decision;
        let expected = |&seat: &SeatId| decision.clock == Clock::Moves && self.is_attended(seat);
        decision.awaited.iter().copied().filter(expected).collect()
    }

    /// Holds a deadline for someone's first miss. Says whether it did.
    fn give_grace(&mut self) -> bool {
        let (attendance, phase) = (&self.parts.attendance, &self.latest().decision.phase);
        let mut late = self.expected();
        late.retain(|&seat| attendance.is_silent(seat, phase) && !attendance.has_had_grace(seat));
        let graced = self.parts.clocks.open().is_none_or(|open| open.graced);
        if graced || late.is_empty() || self.settings.grace.is_zero() {
            return false;
        }
        self.parts.clocks.give_grace(self.settings.grace, self.now);
        late.iter().for_each(|&seat| self.parts.attendance.give_grace(seat));
        let names: Vec<&str> = late.iter().map(|&seat| self.parts.charter.title(seat)).collect();
        self.notice(&format!("The deadline is held once for {}.", names.join(", ")));
        true
    }

    fn mind(&mut self, seat: SeatId) {
        self.parts.seating.set_presence(seat, Presence::Away);
        let title = self.parts.charter.title(seat);
        self.notice(&format!("A bot is minding {title}, and the seat is open to a replacement."));
    }

    /// A decision with no clock has gone stale. Those who held it up have vanished, and the game
    /// goes on only if someone else is left to play it.
    fn stop_waiting(&mut self) {
        let mut vanished = self.latest().decision.awaited.clone();
        vanished.retain(|&seat| self.is_attended(seat) && !self.is_ready(seat));
        vanished.into_iter().for_each(|seat| self.mind(seat));
        if self.latest().survivors.iter().any(|&seat| self.is_attended(seat)) {
            self.resolve();
        } else {
            self.close("The table has closed, because nobody had played for 30 days.");
        }
    }

    fn resolve(&mut self) {
        let phase = self.latest().decision.phase.clone();
        for seat in self.expected() {
            let misses = self.parts.attendance.count_deadline(seat, &phase);
            if self.settings.misses.is_some_and(|allowed| misses >= allowed) {
                self.mind(seat);
            }
        }
        let orders = self.parts.drafts.all();
        let step = self.latest().position.resolve(&orders);
        self.take_step(Cause::Resolved { orders }, step);
        let stamp = self.latest().head.stamp;
        if self.stage() == Stage::Playing && self.parts.attendance.is_deserted(stamp) {
            self.close("The table has closed, because its people had long stopped playing.");
        }
    }

    pub(super) fn begin(&mut self, opening: Position) {
        let deadline = self.open_decision(opening.decision().clock);
        self.parts.record.begin(opening, deadline, self.now);
        self.parts.feed.start(self.standing(), self.parts.talk.messages().len());
        self.hold_latest();
        self.let_bots_speak(true);
    }

    /// Records a step that the game took, and opens the next decision if the step closed one.
    pub(super) fn take_step(&mut self, cause: Cause, step: Step) {
        let next = step.after.decision();
        let ends_opening =
            self.latest().head.index == 0 && self.latest().decision.clock != Clock::Moves;
        let (new_season, mut deadline) = (self.latest().decision.season != next.season, None);
        if step.after.ending().is_some() {
            self.parts.seating.finish();
            self.parts.clocks.stop();
            self.parts.drafts.clear();
            self.parts.votes.drop_motions(|_| true);
        } else if !self.parts.record.goes_on(&cause, &next) {
            self.parts.votes.drop_motions(|_| new_season);
            deadline = self.open_decision(next.clock);
        }
        let record = &mut self.parts.record;
        record.add(cause, step, deadline, self.now);
        if let Some(before) = record.get(record.count() - 2) {
            self.parts.deals.follow(self.rules, &self.parts.charter, before, record.latest());
        }
        self.hold_latest();
        // An opening phase that is not of moves can share its season with the first moves.
        self.let_bots_speak(new_season || ends_opening);
    }

    /// Gives its deadline.
    pub(super) fn open_decision(&mut self, clock: Clock) -> Option<Time> {
        let deadline = self.next_deadline(clock);
        self.parts.clocks.open_next(deadline, self.now);
        self.parts.drafts.clear();
        self.parts.votes.drop_motions(|motion| motion == Motion::Extend);
        deadline
    }

    pub(super) fn hold_latest(&mut self) {
        self.parts.feed.hold(self.held_step(self.latest()));
    }

    pub(super) fn held_step(&self, played: &Played) -> Held {
        let reopens =
            || self.parts.record.reopens(played.head.index, |seat| self.is_attended(seat));
        Held::step(played, self.parts.seating.has_game_master().then(reopens).flatten())
    }

    /// Ends a game in play from outside its rules.
    fn end(&mut self, kind: EndingKind, winners: Vec<SeatId>, reason: String) {
        let step = self.latest().position.end(Ending { kind, winners, reason });
        self.take_step(Cause::Ended, step);
    }

    /// Ends the game with no winner, or closes the table before its start.
    pub(super) fn close(&mut self, reason: &str) {
        if self.stage() == Stage::Playing {
            self.end(EndingKind::Nobody, Vec::new(), reason.to_owned());
        } else if self.parts.seating.is_gathering() {
            self.parts.seating.cancel();
            self.notice(reason);
        }
    }

    /// The operator ends the game, or closes the table before its start.
    pub fn shut(&mut self, now: Time) {
        self.tick(now);
        self.close("The server's operator has ended this table.");
        self.tick(now);
    }

    /// As at a last year: whoever has the most wins, and ties share.
    fn end_on_standings(&mut self) {
        let position = &self.latest().position;
        let scores = self.rules.scores_in(&position.view(Viewer::Everything));
        let mut winners = position.contenders();
        let most = winners.iter().filter_map(|seat| scores.get(seat.index())).max();
        winners.retain(|seat| scores.get(seat.index()) == most);
        let reason = "The players called it a night, so the game ends on the standings.";
        self.end(EndingKind::Limit, winners, reason.to_owned());
    }

    /// Also runs when a voter drops out, since that can carry a motion.
    fn carry_votes(&mut self) {
        loop {
            let electorate =
                Electorate { seating: &self.parts.seating, latest: self.parts.record.latest() };
            match self.parts.votes.take_carried(electorate) {
                None if self.parts.votes.only_bots_play_on(electorate) => self.end_on_standings(),
                None => return,
                Some(Motion::Pause) => {
                    let budget = self.parts.clocks.budget_left(self.settings.pause_budget);
                    self.pause(budget, "The players have voted to pause.", PausedBy::Vote);
                }
                Some(Motion::Resume) => self.resume("The players have ended the pause."),
                Some(Motion::Extend) => {
                    self.extend("The players have voted to extend the deadline.", false);
                }
                Some(Motion::Slow) => {
                    self.turn_slow("The players have voted to make this a slow game.");
                }
                Some(Motion::Draw) => {
                    let sharers = self.latest().position.contenders();
                    self.end(EndingKind::Draw, sharers, "The players agreed to a draw.".to_owned());
                }
                Some(Motion::Concede(to)) => {
                    let reason =
                        format!("The players conceded to {}.", self.parts.charter.title(to));
                    self.end(EndingKind::Victory, vec![to], reason);
                }
            }
        }
    }
}
