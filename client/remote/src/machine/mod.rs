//! When to dial, sign in, ping and give up. It does no I/O and reads no clock: a driver tells it
//! what happened with [`Machine::handle`], does what [`Machine::poll_transmit`] says until that
//! says nothing, and asks again by [`Machine::poll_timeout`].

#[cfg(test)]
pub(crate) mod rig;
#[cfg(test)]
mod tests;

use std::time::Duration;

use brink_protocol::{Call, Refused, Request, Time, Update, Uuid, limits};
use web_time::Instant;

use crate::profile::Credentials;
use crate::session::{Session, is_busy};
use crate::{Login, Status, Transport};

/// A ping goes out after this long with nothing sent.
pub const PING_AFTER: Duration = Duration::from_secs(12);
/// A connection is dead when a call has waited this long and nothing at all has arrived.
pub(crate) const ANSWER_WITHIN: Duration = Duration::from_secs(10);
/// The same, when there is already reason to doubt the connection.
const PROOF_WITHIN: Duration = Duration::from_secs(4);
/// Longer than a driver's own patience, which can name the cause.
const DIAL_WITHIN: Duration = Duration::from_secs(20);
const FIRST_BACKOFF: Duration = Duration::from_millis(250);
const LONGEST_BACKOFF: Duration = Duration::from_secs(10);
/// How long closing waits for the player's last edits to be stored.
const LAST_WORDS: Duration = Duration::from_secs(1);
/// An alarm that is missed by this much means that the computer or the tab slept.
const OVERSLEPT: Duration = Duration::from_secs(5);
/// After a sleep this long the server has hung up. A hidden tab's timers can be a minute late on
/// a connection that is sound, so it is well over that.
const SURELY_DEAD: Duration = Duration::from_secs(2 * limits::IDLE_SECONDS);

pub(crate) enum Event {
    /// The dial has ended in a greeting. With `credentials`, those stand in for the login's.
    Connected {
        by: Transport,
        version: u16,
        credentials: Option<Credentials>,
    },
    Update(Update),
    /// Whether the connection now goes by a relay.
    Relayed(bool),
    /// The dial failed or the connection ended, and trying again may help.
    Lost(String),
    /// The dial failed, and would fail again.
    TurnedAway(String),
    /// The player or the network has come back, so a wait is no longer worth its cost.
    #[allow(dead_code, reason = "only a browser says when")]
    Roused,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Transmit {
    /// Connect to the login's link, and say hello.
    Dial,
    Call(Call),
    /// Drop the connection or the dial, and report nothing more of it.
    HangUp,
    /// Close the connection politely. The driver's work is done.
    Close,
}

#[derive(Clone, Copy)]
enum State {
    Waiting {
        until: Instant,
    },
    Dialling {
        by: Instant,
    },
    SigningIn {
        id: Uuid,
        transport: Transport,
        version: u16,
        sent: Instant,
        by: Instant,
    },
    Online(Pulse),
    /// `unreached`: no server said no, so a network that comes back may help.
    Stopped {
        unreached: bool,
    },
}

#[derive(Clone, Copy)]
struct Pulse {
    began: Instant,
    spoke: Instant,
    heard: Instant,
    /// Set while the connection is in doubt.
    prove_by: Option<Instant>,
}

pub(crate) struct Machine {
    pub(crate) session: Session,
    state: State,
    /// Goes out before anything else.
    urgent: Option<Transmit>,
    backoff: Duration,
    /// The first loss before this time is followed by no wait.
    hurry_until: Option<Instant>,
    closing_by: Option<Instant>,
    changed: bool,
}

impl Machine {
    /// `wall` is a first guess at the server's time.
    pub(crate) fn new(login: Login, now: Instant, wall: Time) -> Self {
        Self {
            session: Session::new(login, now, wall),
            state: State::Waiting { until: now },
            urgent: None,
            backoff: FIRST_BACKOFF,
            hurry_until: None,
            closing_by: None,
            changed: false,
        }
    }

    pub(crate) fn handle(&mut self, event: Event, now: Instant) {
        self.notice_sleep(now);
        match (event, self.state) {
            (Event::Roused, _) => self.rouse(now),
            (Event::Relayed(relayed), _) => {
                (self.session.model_mut().relayed, self.changed) = (relayed, true);
            }
            // The last words of a connection that has been given up.
            (_, State::Waiting { .. } | State::Stopped { .. }) => {}
            (Event::Connected { by: transport, version, credentials }, _) => {
                let call = self.session.sign_in(credentials);
                let (id, by) = (call.id, now + ANSWER_WITHIN);
                self.state = State::SigningIn { id, transport, version, sent: now, by };
                self.urgent = Some(Transmit::Call(call));
            }
            (Event::Update(update), _) => self.hear(update, now),
            (Event::Lost(reason), _) => self.lose(reason, now),
            (Event::TurnedAway(reason), _) => self.stop(unavailable(reason), false),
        }
    }

    /// The next thing to do. It also acts on any alarm that has come due.
    pub(crate) fn poll_transmit(&mut self, now: Instant) -> Option<Transmit> {
        let online = matches!(self.state, State::Online(_));
        if self.closing_by.is_some_and(|by| !online || self.session.settled() || now >= by) {
            return Some(Transmit::Close);
        }
        self.notice_sleep(now);
        if self.dead_at().is_some_and(|dead_at| now >= dead_at) {
            let reason = match self.state {
                State::Dialling { .. } => {
                    format!("{} does not answer", self.session.login.link.authority())
                }
                _ => "the server stopped answering".to_owned(),
            };
            self.lose(reason, now);
        }
        if let Some(urgent) = self.urgent.take() {
            return Some(urgent);
        }
        match &mut self.state {
            State::Waiting { until } if now >= *until => {
                self.state = State::Dialling { by: now + DIAL_WITHIN };
                Some(Transmit::Dial)
            }
            State::Online(pulse) => {
                if now >= pulse.spoke + PING_AFTER {
                    self.session.upkeep(None, Request::Ping {});
                    pulse.spoke = now;
                }
                let call = self.session.next_call(now)?;
                pulse.spoke = now;
                Some(Transmit::Call(call))
            }
            _ => None,
        }
    }

    /// When to poll again if nothing happens meanwhile.
    pub(crate) fn poll_timeout(&self) -> Option<Instant> {
        let sending = matches!(self.state, State::Online(_)) && self.session.has_unsent();
        let paced = sending.then(|| self.session.outbox.next_turn());
        [self.alarm(), paced, self.closing_by].into_iter().flatten().min()
    }

    /// Whether the model or a ticket has changed by itself since the last time of asking.
    pub(crate) fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed)
    }

    pub(crate) fn retry(&mut self, change: impl FnOnce(&mut Login), now: Instant) {
        let link = self.session.login.link.clone();
        change(&mut self.session.login);
        match self.state {
            State::Online(_) => return,
            // A secret must not go down a connection that was made for another link.
            State::Dialling { .. } | State::SigningIn { .. } if link != self.session.login.link => {
                self.hang_up(State::Waiting { until: now });
            }
            State::Dialling { .. } | State::SigningIn { .. } => {}
            State::Waiting { .. } | State::Stopped { .. } => {
                self.state = State::Waiting { until: now };
            }
        }
        self.session.set_status(Status::Connecting);
    }

    pub(crate) fn close(&mut self, now: Instant) {
        self.closing_by.get_or_insert(now + LAST_WORDS);
    }

    fn hear(&mut self, update: Update, now: Instant) {
        if let State::Online(pulse) = &mut self.state {
            (pulse.heard, pulse.prove_by) = (now, None);
        }
        // An idle window must not be woken to draw nothing new.
        self.changed |= !self.session.is_heartbeat(&update);
        match (update, self.state) {
            (Update::Goodbye { reason, retry: true }, _) => self.lose(reason, now),
            (Update::Goodbye { reason, retry: false }, _) => self.stop(unavailable(reason), false),
            (
                Update::Done { id, reply },
                State::SigningIn { id: ours, transport, version, sent, .. },
            ) if id == ours => {
                self.session.signed_in(reply, transport, version, sent, now);
                self.state =
                    State::Online(Pulse { began: now, spoke: now, heard: now, prove_by: None });
            }
            (Update::Refused { id, refused }, State::SigningIn { id: ours, .. }) if id == ours => {
                if is_busy(&refused) {
                    self.lose(refused.reason, now);
                } else {
                    self.stop(refused, false);
                }
            }
            (update, _) => self.session.hear(update, now),
        }
    }

    /// When the connection is given up if nothing arrives.
    fn dead_at(&self) -> Option<Instant> {
        match self.state {
            State::Dialling { by } | State::SigningIn { by, .. } => Some(by),
            State::Online(Pulse { heard, prove_by, .. }) => prove_by.or_else(|| {
                let oldest = self.session.outbox.iter().filter_map(|waiting| waiting.sent).min()?;
                Some(oldest.max(heard) + ANSWER_WITHIN)
            }),
            State::Waiting { .. } | State::Stopped { .. } => None,
        }
    }

    fn alarm(&self) -> Option<Instant> {
        let next = match self.state {
            State::Waiting { until } => Some(until),
            State::Online(pulse) => Some(pulse.spoke + PING_AFTER),
            _ => None,
        };
        next.into_iter().chain(self.dead_at()).min()
    }

    /// Time that was slept through is not the server's silence: its answer may be next to be read.
    fn notice_sleep(&mut self, now: Instant) {
        let late = self.alarm().map_or(Duration::ZERO, |at| now.saturating_duration_since(at));
        if late <= OVERSLEPT {
            return;
        }
        match &mut self.state {
            State::Dialling { by } | State::SigningIn { by, .. } => *by = now + PROOF_WITHIN,
            State::Online(pulse) => pulse.prove_by = None,
            State::Waiting { .. } | State::Stopped { .. } => {}
        }
        self.rouse(now);
        if late > SURELY_DEAD && self.dead_at().is_some() {
            self.lose("the connection ended while this device slept".to_owned(), now);
        }
    }

    fn rouse(&mut self, now: Instant) {
        self.backoff = FIRST_BACKOFF;
        match &mut self.state {
            State::Stopped { unreached: false } => return,
            State::Stopped { unreached: true } => {
                self.changed = true;
                return self.retry(|_| (), now);
            }
            State::Waiting { until } => return *until = now,
            State::Dialling { by } | State::SigningIn { by, .. } => {
                *by = (*by).min(now + PROOF_WITHIN);
            }
            State::Online(pulse) if pulse.prove_by.is_none() => {
                (pulse.prove_by, pulse.spoke) = (Some(now + PROOF_WITHIN), now);
                self.session.upkeep(None, Request::Ping {});
            }
            State::Online(_) => {}
        }
        self.hurry_until = Some(now + ANSWER_WITHIN);
    }

    fn lose(&mut self, reason: String, now: Instant) {
        let hurried = self.hurry_until.take().is_some_and(|until| now <= until);
        // A host behind a relay is a laptop, and may well open after its guests.
        if self.session.model.server.is_none() && self.session.login.link.relay().is_none() {
            // A link that never worked is more likely wrong than unlucky, so the player is told.
            if hurried {
                return self.hang_up(State::Waiting { until: now });
            }
            return self.stop(unavailable(reason), true);
        }
        if matches!(self.state, State::Online(pulse) if now - pulse.began > LONGEST_BACKOFF) {
            self.backoff = FIRST_BACKOFF;
        }
        let mut until = now;
        if !hurried {
            // Jitter keeps a restarted server's clients from all coming back at once.
            until += self.backoff.mul_f64(rand::random_range(0.5..1.0));
            self.backoff = (self.backoff * 2).min(LONGEST_BACKOFF);
        }
        tracing::info!(?reason, "reconnecting");
        self.hang_up(State::Waiting { until });
        self.session.set_status(Status::Reconnecting(reason));
    }

    pub(crate) fn stop(&mut self, refused: Refused, unreached: bool) {
        self.hang_up(State::Stopped { unreached });
        self.session.set_status(Status::Stopped(refused));
    }

    fn hang_up(&mut self, next: State) {
        (self.state, self.urgent, self.changed) = (next, Some(Transmit::HangUp), true);
    }
}

pub(crate) fn unavailable(reason: impl ToString) -> Refused {
    Refused::new(Refused::UNAVAILABLE, reason)
}
