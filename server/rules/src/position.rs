//! Any game's full state, and the steps from one to the next. These hold every secret.

use std::any::Any;
use std::collections::BTreeSet;
use std::ops::Deref;
use std::sync::Arc;

use brink_protocol::{Ending, Payload, Report, ReportLine, SeatId, Tone, Viewer};
use serde::de::Error as _;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::review::{Fate, fates, parse};
use crate::{Decision, Event, Game, Refusal, Sealed, Timing};

/// A sealed order as a table keeps it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct StoredOrder {
    pub seat: SeatId,
    pub text: String,
    /// Lower for an order that the table received earlier.
    pub received: u64,
}

/// A game's state. It never changes, and cloning is cheap. Its methods are [`AnyState`]'s.
#[derive(Clone)]
pub struct Position(Arc<dyn AnyState>);

impl Position {
    pub fn of<G: Game>(state: G::State) -> Self {
        Self(Arc::new(StateOf::<G>(state)))
    }

    /// The state, if it is that game's.
    pub fn state<G: Game>(&self) -> Option<&G::State> {
        (&*self.0 as &dyn Any).downcast_ref::<StateOf<G>>().map(|state| &state.0)
    }

    /// Closes the open decision. An order that does not pass its seat's check is left out, and
    /// that seat's report says so.
    pub fn resolve(&self, orders: &[StoredOrder]) -> Step {
        self.0.clone().resolved(orders)
    }

    /// Carries out an order that is not sealed. Also gives its canonical spelling.
    pub fn act(&self, seat: SeatId, line: &str) -> Result<(String, Step), Refusal> {
        self.0.clone().acted(seat, line)
    }

    /// Ends the game from outside its rules.
    pub fn end(&self, ending: Ending) -> Step {
        self.0.clone().ended(ending)
    }
}

impl Deref for Position {
    type Target = dyn AnyState;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

/// What can be asked of any game's state. See [`Game`] for each.
pub trait AnyState: Any + Send + Sync {
    fn decision(&self) -> Decision;
    fn survivors(&self) -> Vec<SeatId>;
    fn contenders(&self) -> Vec<SeatId>;
    fn ending(&self) -> Option<&Ending>;
    fn invariants(&self) -> Result<(), String>;
    fn view(&self, viewer: Viewer) -> Payload;
    /// For the store alone.
    fn to_json(&self) -> Value;

    #[doc(hidden)]
    fn resolved(self: Arc<Self>, orders: &[StoredOrder]) -> Step;
    #[doc(hidden)]
    fn acted(self: Arc<Self>, seat: SeatId, line: &str) -> Result<(String, Step), Refusal>;
    #[doc(hidden)]
    fn ended(self: Arc<Self>, ending: Ending) -> Step;
}

struct StateOf<G: Game>(G::State);

impl<G: Game> StateOf<G> {
    fn step(self: Arc<Self>, change: impl FnOnce(&mut G::State) -> Vec<G::Event>) -> Step {
        let mut state = self.0.clone();
        let events = change(&mut state);
        let after = Arc::new(Self(state));
        Step {
            after: Position(after.clone()),
            events: Arc::new(EventsOf { before: self, after, events }),
            dropped: Vec::new(),
        }
    }
}

impl<G: Game> AnyState for StateOf<G> {
    fn decision(&self) -> Decision {
        G::decision(&self.0)
    }

    fn survivors(&self) -> Vec<SeatId> {
        G::survivors(&self.0)
    }

    fn contenders(&self) -> Vec<SeatId> {
        G::contenders(&self.0)
    }

    fn ending(&self) -> Option<&Ending> {
        G::ending(&self.0)
    }

    fn invariants(&self) -> Result<(), String> {
        G::invariants(&self.0)
    }

    fn view(&self, viewer: Viewer) -> Payload {
        Payload::new(G::INFO.id, G::view(&self.0, viewer))
    }

    fn to_json(&self) -> Value {
        serde_json::to_value(&self.0).expect("a state's maps have text or number keys")
    }

    fn resolved(self: Arc<Self>, orders: &[StoredOrder]) -> Step {
        let (mut sealed, mut dropped) = (Vec::with_capacity(orders.len()), Vec::new());
        for seat in orders.iter().map(|order| order.seat).collect::<BTreeSet<_>>() {
            let view = G::view(&self.0, Viewer::Seat(seat));
            let own = orders.iter().filter(|order| order.seat == seat);
            let fates = fates::<G>(&view, own.clone().map(|stored| stored.text.as_str()));
            for (stored, fate) in own.zip(fates) {
                let reason = match fate {
                    Fate::Stands(order) if G::timing(&order) == Timing::Sealed => {
                        sealed.push(Sealed { seat, order, received: stored.received });
                        continue;
                    }
                    Fate::Stands(_) => "That order acts at once, and cannot wait".into(),
                    Fate::Replaced(_) => "A later order took its place".into(),
                    Fate::Refused(Refusal(reason)) => reason,
                };
                dropped.push(Dropped { seat, order: stored.text.clone(), reason });
            }
        }
        Step { dropped, ..self.step(|state| G::resolve(state, &sealed)) }
    }

    fn acted(self: Arc<Self>, seat: SeatId, line: &str) -> Result<(String, Step), Refusal> {
        let view = G::view(&self.0, Viewer::Seat(seat));
        let order = parse::<G>(&view, line)?;
        if G::timing(&order) == Timing::Sealed {
            return Err(Refusal("That order is sealed: it waits for the phase to resolve".into()));
        }
        G::check(&view, &[], &order)?;
        Ok((order.to_string(), self.step(|state| G::act(state, seat, &order))))
    }

    fn ended(self: Arc<Self>, ending: Ending) -> Step {
        self.step(|state| {
            G::end(state, ending);
            Vec::new()
        })
    }
}

/// A change of state, with the events that made it.
#[derive(Clone)]
pub struct Step {
    pub after: Position,
    events: Arc<dyn AnyEvents>,
    dropped: Vec<Dropped>,
}

/// An order that was acknowledged, but that a later release's rules refuse.
#[derive(Clone, Serialize, Deserialize)]
struct Dropped {
    seat: SeatId,
    order: String,
    reason: String,
}

impl Dropped {
    fn line(&self) -> ReportLine {
        ReportLine {
            kind: "order_dropped".into(),
            order: self.order.clone(),
            text: format!("Not carried out, as the server's rules have changed. {}", self.reason),
            tone: Tone::Alarm,
            ..ReportLine::default()
        }
    }
}

impl Step {
    pub fn report(&self, viewer: Viewer) -> Report {
        let mut report = self.events.report(viewer);
        let own = self.dropped.iter().filter(|dropped| viewer == Viewer::Seat(dropped.seat));
        report.lines.splice(..0, own.map(Dropped::line));
        report
    }

    /// What must hold of the new position, and of the way there. See [`Game::step_invariants`].
    pub fn invariants(&self) -> Result<(), String> {
        self.after.invariants().and_then(|()| self.events.invariants())
    }

    /// The kind of each event.
    pub fn kinds(&self) -> Vec<&'static str> {
        self.events.kinds()
    }

    /// For the store alone: the list of events, wrapped only if an order was dropped.
    pub fn events_json(&self) -> Value {
        match self.dropped.is_empty() {
            true => self.events.to_json(),
            false => json!({ "events": self.events.to_json(), "dropped": self.dropped }),
        }
    }
}

trait AnyEvents: Send + Sync {
    fn report(&self, viewer: Viewer) -> Report;
    fn invariants(&self) -> Result<(), String>;
    fn kinds(&self) -> Vec<&'static str>;
    fn to_json(&self) -> Value;
}

struct EventsOf<G: Game> {
    before: Arc<StateOf<G>>,
    after: Arc<StateOf<G>>,
    events: Vec<G::Event>,
}

impl<G: Game> AnyEvents for EventsOf<G> {
    fn report(&self, viewer: Viewer) -> Report {
        G::report(&self.before.0, &self.after.0, &self.events, viewer)
    }

    fn invariants(&self) -> Result<(), String> {
        G::step_invariants(&self.before.0, &self.after.0, &self.events)
    }

    fn kinds(&self) -> Vec<&'static str> {
        self.events.iter().map(Event::kind).collect()
    }

    fn to_json(&self) -> Value {
        serde_json::to_value(&self.events).expect("an event's maps have text or number keys")
    }
}

pub(crate) fn load_step<G: Game>(
    before: &Position,
    after: &Position,
    events: &Value,
) -> serde_json::Result<Step> {
    let typed = |position: &Position| {
        (position.0.clone() as Arc<dyn Any + Send + Sync>)
            .downcast::<StateOf<G>>()
            .map_err(|_| serde_json::Error::custom("the position is another game's"))
    };
    let dropped = events.get("dropped").map_or(Ok(Vec::new()), Vec::deserialize)?;
    let events = EventsOf {
        before: typed(before)?,
        after: typed(after)?,
        events: Vec::deserialize(events.get("events").unwrap_or(events))?,
    };
    Ok(Step { after: after.clone(), events: Arc::new(events), dropped })
}
