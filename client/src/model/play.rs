//! What the play screen is given, and what it asks for.

use std::time::Duration;

use brink_protocol::{Deal, DecisionId, Frame, Report, SeatId, TableInfo, Time, Turn, Viewer};
use brink_rules::Position;

/// All that the screen shows. It changes none of it.
#[derive(Debug, Clone, Copy)]
pub struct PlayModel<'a> {
    pub table: &'a TableInfo,
    /// The step to show. Its view may be as it was received.
    pub frame: &'a Frame,
    /// The frames at hand, oldest first, for the running log. Any after `frame` are ignored.
    pub recent: &'a [Frame],
    /// The open decision, if the viewer has a seat.
    pub turn: Option<&'a Turn>,
    pub seat: Option<SeatId>,
    /// The viewer's sealed orders, a line each. The screen checks them against the view itself.
    pub draft: &'a [String],
    /// Whether the server has acknowledged the draft as it stands.
    pub saved: bool,
    /// Why the server refused the last thing that was sent, if it did.
    pub refusal: Option<&'a str>,
    pub ready: bool,
    /// The viewer's deals, which suggested orders heed.
    pub deals: &'a [Deal],
    pub time_left: Option<Duration>,
    /// Spectating, history or an exported game: nothing can be ordered.
    pub read_only: bool,
    /// Buttons for the end screen, such as `Rematch`. The first is the main one.
    pub end_buttons: &'a [&'static str],
}

impl<'a> PlayModel<'a> {
    /// A frame to look at, with no seat and nothing to order.
    pub fn watching(table: &'a TableInfo, frame: &'a Frame) -> Self {
        Self {
            table,
            frame,
            recent: &[],
            turn: None,
            seat: None,
            draft: &[],
            saved: true,
            refusal: None,
            ready: false,
            deals: &[],
            time_left: None,
            read_only: true,
            end_buttons: &[],
        }
    }

    /// A frame arrives a moment before its turn. Until then the frame before it stays on show, or
    /// every step would briefly take away the buttons and a half-given order.
    pub(crate) fn in_step(&self) -> Self {
        let lagging = self.turn.filter(|turn| turn.step < self.frame.step && !self.read_only);
        let earlier = lagging.and_then(|turn| self.recent.iter().rfind(|it| it.step == turn.step));
        Self { frame: earlier.unwrap_or(self.frame), ..*self }
    }

    /// Whether the viewer may give orders from this frame.
    pub fn can_order(&self) -> bool {
        let current = self.turn.is_some_and(|turn| turn.step == self.frame.step);
        current && !self.read_only && self.seat.is_some() && self.table.ending.is_none()
    }

    /// Whether the open decision waits for the viewer.
    pub fn awaited(&self) -> bool {
        let listed = |(turn, seat): (&Turn, SeatId)| turn.awaited.contains(&seat);
        self.can_order() && self.turn.zip(self.seat).is_some_and(listed)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum PlayCommand {
    /// Replaces the whole draft.
    SetDraft(Vec<String>),
    /// Sends one order that shows at once.
    ActNow(String),
    SetReady(bool),
    /// One of [`PlayModel::end_buttons`] was pressed.
    EndButton(&'static str),
    /// Shows the game as it stood at this step.
    ShowStep(u32),
    /// Asks for every frame so far in [`PlayModel::recent`]. It is repeated while any is missing.
    FetchHistory,
}

/// The open decision of a game that is played in the client, with no clock.
pub(crate) fn turn_at(position: &Position, step: u32) -> Turn {
    let decision = position.decision();
    Turn {
        decision: DecisionId(step.into()),
        step,
        clock: decision.clock,
        opened: Time(0),
        deadline: None,
        awaited: decision.awaited,
        ready: Vec::new(),
        votes: Vec::new(),
        pause_seconds_left: 0,
    }
}

/// A frame of such a game, in which every step counts as a phase.
pub(crate) fn frame_at(position: &Position, step: u32, viewer: Viewer, report: Report) -> Frame {
    let decision = position.decision();
    Frame {
        step,
        at: Time(0),
        viewer,
        phase: decision.phase,
        title: decision.title,
        phases_played: step,
        over: position.ending().is_some(),
        view: position.view(viewer),
        report,
    }
}
