//! What passes between the play screen and the talk and deals round it.

use std::collections::BTreeSet;

use brink_maps::ProvinceId;
use brink_protocol::{Mark, Pact, Score, SeatId};

/// What the play screen is told. The default is a game with nobody to talk to.
#[derive(Clone, Copy, Default)]
pub(crate) struct Company<'a> {
    pub pacts: &'a [Pact],
    /// An offer that is being put together.
    pub sketch: Option<&'a Pact>,
    pub scores: &'a [Score],
    /// A tab that opens beside the board, in place of in the sidebar.
    pub aside: Option<&'static str>,
    /// The orders of the message that is pointed at.
    pub pointed: &'a [Quote],
    pub picking: Option<&'a Picking>,
    /// An unread message, while the talk is out of sight.
    pub unread: Option<&'a str>,
    /// Whether a plan can be sent to anyone.
    pub listening: bool,
    /// What [`Word::Keep`] last gave.
    pub kept: &'a str,
}

/// Clicks on the map are wanted for something other than an order.
#[derive(Clone, Default)]
pub(crate) struct Picking {
    pub wanted: &'static str,
    pub chosen: BTreeSet<ProvinceId>,
    pub targets: BTreeSet<ProvinceId>,
}

/// An order that was found in a message, in canonical notation.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Quote {
    pub seat: SeatId,
    pub order: String,
    pub words: String,
    pub marks: Vec<Mark>,
}

/// The sandbox's first orders, each with whether it is to be sent.
pub(crate) struct Plan {
    pub title: String,
    pub orders: Vec<(Quote, bool)>,
}

/// What the play screen says back.
pub(crate) enum Word {
    /// [`Company::aside`] or [`Company::unread`] was pressed.
    OpenTalk,
    /// One of the targets, or none to give up.
    Picked(Option<ProvinceId>),
    Share(Plan),
    /// The sandbox has changed, and this text would bring it back.
    Keep(String),
    /// A strike is being aimed during a reaction window.
    Aiming,
}
