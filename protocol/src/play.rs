//! A game in progress: frames, decisions and receipts.

use serde::{Deserialize, Serialize};

use crate::{DecisionId, Payload, Report, SeatId, Tally, Time};

/// Whose knowledge a view or a report is built from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Viewer {
    /// Only what every player knows.
    Public,
    Seat(SeatId),
    /// Every seat's secrets, but never a seed before the end, nor an unresolved order.
    Everything,
}

/// The game after one step: the start, a resolved phase, or an action that shows at once.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Frame {
    /// Counts from 0, the start.
    pub step: u32,
    pub at: Time,
    pub viewer: Viewer,
    /// The phase now to be played, for programs: `F1901M`.
    pub phase: String,
    /// The same for people: `Fall 1901 moves`.
    pub title: String,
    /// How many phases have been played to their end.
    pub phases_played: u32,
    /// The game has ended, so `phase` is not played.
    pub over: bool,
    pub view: Payload,
    /// What led here from the step before.
    pub report: Report,
}

impl Frame {
    /// What to call this moment: its phase's title, unless the game is over.
    pub fn heading(&self) -> &str {
        if self.over { "The end" } else { &self.title }
    }
}

/// Which of a table's clocks times a decision.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Clock {
    /// A movement phase, a turn or a go. Only silence here counts as a missed deadline.
    Moves,
    /// Retreats and prompts.
    Retreats,
    Builds,
    /// A window whose length the game's own options fix.
    Seconds(u32),
}

/// The decision now open. Only seated players and the game master get it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Turn {
    pub decision: DecisionId,
    /// The step of the frame that it belongs to.
    pub step: u32,
    pub clock: Clock,
    pub opened: Time,
    /// Absent with no clock, and during a pause.
    pub deadline: Option<Time>,
    /// The seats that have something to decide.
    pub awaited: Vec<SeatId>,
    /// Those of them that have said ready.
    pub ready: Vec<SeatId>,
    /// The motions that someone has voted for.
    pub votes: Vec<Tally>,
    pub pause_seconds_left: u64,
}

/// What became of one line of a set of orders.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It stands, or has been carried out. `order` is its canonical spelling.
    Accepted {
        order: String,
    },
    /// It was legal, but a later line takes its place.
    Replaced {
        order: String,
    },
    Refused {
        reason: String,
    },
}

/// The proof that a set of orders is stored.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Receipt {
    pub decision: DecisionId,
    /// Counts this seat's sets of orders for this decision, from 1.
    pub version: u32,
    /// One for each line sent, in the same order.
    pub verdicts: Vec<Verdict>,
    /// False if a line was refused, whatever was asked, so that a slip does not end the phase.
    pub ready: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum EndingKind {
    Victory,
    Draw,
    /// The last year or turn was reached.
    Limit,
    Nobody,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Ending {
    pub kind: EndingKind,
    /// Everyone who wins or shares the draw.
    pub winners: Vec<SeatId>,
    /// A sentence for the end screen: `France holds 18 centres.`
    pub reason: String,
}
